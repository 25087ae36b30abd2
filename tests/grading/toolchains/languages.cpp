#include "grading/toolchains/languages.h"

#include <map>

#include "grading/util/files.h"

namespace grading {
namespace {

// Of `files`, which are all in `language`, returns those that may start a program.
vector<string> select_main_files(Language language, const fs::path& directory,
                                 const vector<string>& files) {
  const bool is_linked = language == Language::kC || language == Language::kCxx;
  if (!is_linked && language != Language::kJava) return files;
  vector<string> main_files = files;
  std::erase_if(main_files,
                [&](const string& file) { return !read_file(directory / file).contains("main"); });
  if (main_files.empty()) return {files[0]};  // its build reports the error
  if (is_linked) main_files.resize(1);
  return main_files;
}

}  // namespace

string get_language_name(Language language) {
  constexpr std::array kNames = {"C", "C++", "Java", "JavaScript", "Python", "R"};
  return kNames.at(std::to_underlying(language));
}

optional<Language> find_language(const fs::path& file) {
  static const std::map<string, Language> kLanguagesBySuffix = {
      {".c", Language::kC},       {".cpp", Language::kCxx},   {".C", Language::kCxx},
      {".cc", Language::kCxx},    {".java", Language::kJava}, {".js", Language::kJavaScript},
      {".py", Language::kPython}, {".r", Language::kR},       {".R", Language::kR}};
  const auto entry = kLanguagesBySuffix.find(file.extension());
  if (entry == kLanguagesBySuffix.end() || file.filename() == kPythonLibrary) return std::nullopt;
  return entry->second;
}

bool is_unsupported_source(const fs::path& file) {
  static const vector<string> kSuffixes = split_arguments(
      ".ada .adb .asm .clj .cob .cs .d .dart .erl .f .f90 .for .fs .go .groovy .hs .jl .kt .lisp "
      ".lua .m .p .pas .perl .php .pl .pro .rb .rs .ruby .s .scala .scm .sh .swift .ts .vb");
  return ranges::contains(kSuffixes, file.extension().string());
}

bool is_makefile(const fs::path& file) { return file == "Makefile" || file == "makefile"; }

vector<string> find_candidates(const fs::path& directory, const vector<string>& files) {
  std::map<Language, vector<string>> files_by_language;
  for (const string& file : files)
    if (const optional<Language> language = find_language(file))
      files_by_language[*language].push_back(file);
  vector<string> candidates;
  for (const auto& [language, language_files] : files_by_language)
    candidates.append_range(select_main_files(language, directory, language_files));
  ranges::stable_sort(candidates, std::greater(),
                      [&](const string& file) { return fs::file_size(directory / file); });
  return candidates;
}

}  // namespace grading
