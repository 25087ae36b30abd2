#include "grading/submissions/discovery.h"

#include <stdexcept>

#include "grading/toolchains/languages.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

bool has_dated_directory(const fs::path& path) {
  return ranges::any_of(try_list_directory(path), is_dated_directory);
}

// The course's morph.hpp includes other headers.
bool is_library(const fs::path& path) {
  constexpr std::array kHeaderSuffixes = {".h", ".hh", ".hpp", ".hxx"};
  return fs::is_regular_file(path) &&
         (path.filename() == kPythonLibrary || ranges::contains(kHeaderSuffixes, path.extension()));
}

// Whether `path` is a case file, a table of grades, a log or a report, or a directory of them.
bool is_grader_file(const fs::path& path) {
  constexpr std::array kSuffixes = {".cases", ".csv", ".log", ".txt"};
  if (!fs::is_directory(path)) return ranges::contains(kSuffixes, path.extension());
  const Paths entries = try_list_directory(path);
  return !entries.empty() && ranges::all_of(entries, [](const fs::path& entry) {
    return is_ignored_path(entry) || (!fs::is_directory(entry) && is_grader_file(entry));
  });
}

}  // namespace

ClassDirectory find_submissions(const fs::path& directory, const Paths& own_paths) {
  const string display_name = escape_text(directory);
  if (!fs::is_directory(directory))
    throw std::runtime_error(display_name + " is not a directory; unzip Moodle's download first");
  if (has_dated_directory(directory))
    throw std::runtime_error(display_name +
                             " is one student's directory; give the whole download, and "
                             "--student with part of the name");

  const Paths entries = list_directory(fs::absolute(directory));
  const bool is_download = ranges::any_of(entries, has_dated_directory);
  ClassDirectory result;
  for (const fs::path& entry : entries) {
    const string name = entry.filename();
    const bool is_moodle_log = is_download && (name == "Report.txt" || name == "Errors.txt");
    if (!has_dated_directory(entry) &&
        (is_moodle_log || is_ignored_path(entry) || is_any_same_file(entry, own_paths)))
      continue;
    if (is_library(entry)) {
      result.libraries.push_back(entry);
    } else if (fs::is_directory(entry) == is_download && !is_grader_file(entry)) {
      result.submissions.push_back(read_submission(entry));
    } else {
      result.skipped_names.push_back(name);
    }
  }
  const auto is_source_file = [](const Submission& submission) {
    return find_language(submission.student) || is_unsupported_source(submission.student);
  };
  if (!is_download && ranges::none_of(result.submissions, is_source_file))
    throw std::runtime_error(display_name +
                             " has no submissions; it must hold Moodle's directory for each "
                             "student, or one source file for each");
  return result;
}

}  // namespace grading
