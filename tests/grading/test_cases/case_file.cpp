#include "grading/test_cases/case_file.h"

#include <ranges>
#include <stdexcept>

#include "grading/util/escape.h"
#include "grading/util/files.h"

namespace grading {
namespace {

// Returns the letters before the first `=` of `line`, in lowercase. Moodle ignores all else there.
string parse_tag(const string& line) {
  const size_t equals_offset =
      line.find_first_of(std::string_view("=\n\0", 3));  // NUL is in UTF-16 text
  if (equals_offset == string::npos || line[equals_offset] != '=') return "";
  string tag = to_lowercase(line.substr(0, equals_offset));
  std::erase_if(tag, [](char byte) { return byte < 'a' || byte > 'z'; });
  return tag;
}

bool is_case_tag(const string& line) { return parse_tag(line) == "case"; }

// Splits `text` at each byte-order mark that precedes a case tag, which is where a concatenated
// file began. Any other mark is part of an input.
vector<string> split_concatenated_files(const string& text) {
  constexpr size_t kLookAheadBytes = 200;
  const string mark = kByteOrderMark;
  vector<string> files;
  size_t start = 0;
  for (size_t offset = text.find(mark); offset != string::npos;
       offset = text.find(mark, offset + 1)) {
    if (!is_case_tag(trim_whitespace(text.substr(offset + mark.size(), kLookAheadBytes)))) continue;
    files.push_back(text.substr(start, offset - start));
    start = offset + mark.size();
  }
  files.push_back(text.substr(start));
  return files;
}

// Returns the one of `names` that parses to `tag`.
optional<string> find_tag_name(std::initializer_list<string> names, const string& tag) {
  for (const string& name : names)
    if (tag == parse_tag(name + '=')) return name;
  return std::nullopt;
}

class CaseFileParser {
 public:
  explicit CaseFileParser(string path) : path_(std::move(path)) {}

  void parse_line(const string& line) {
    ++line_number_;
    const string tag = parse_tag(line);
    if (!tag.empty() && apply_tag(tag, line.substr(line.find('=') + 1))) return;
    if (open_text_ != nullptr) *open_text_ += line + '\n';
  }

  CaseFile finish_file() {
    for (const TestCase& test_case : file_.cases)
      if (test_case.expected_outputs.empty() && !test_case.expected_exit_code)
        throw std::runtime_error(path_ + ": case '" + test_case.name + "' has no output=");
    return std::move(file_);
  }

 private:
  // Returns false if `tag` is unknown, and so is ordinary text.
  bool apply_tag(const string& tag, const string& value) {
    if (const optional<string> name = find_tag_name({"program to run", "variation", "input end",
                                                     "output end", "multiline end", "time limit"},
                                                    tag))
      throw std::runtime_error(format_error("the tag '" + *name + "' is not supported"));
    record_misplaced_tag(tag);

    string* next_text = nullptr;
    if (tag == "case") {
      open_case(trim_whitespace(value));
    } else if (tag == "input") {
      next_text = &get_current_case().input;
    } else if (tag == "output") {
      next_text = &get_current_case().expected_outputs.emplace_back();
    } else if (tag == "programarguments") {
      get_current_case().arguments.append_range(split_arguments(value));
    } else if (tag == "expectedexitcode") {
      get_current_case().expected_exit_code = parse_number<int>(trim_whitespace(value));
      if (!get_current_case().expected_exit_code)
        throw std::runtime_error(format_error("the expected exit code must be an integer"));
    } else if (tag == "gradereduction") {
      file_.has_grade_reductions = true;
    } else if (!find_tag_name({"fail message", "timeout message"}, tag)) {
      return false;
    }
    open_text_ = next_text;
    if (open_text_ != nullptr) *open_text_ += value + '\n';
    return true;
  }

  void record_misplaced_tag(const string& tag) {
    if (file_.cases.empty() || file_.misplaced_tag_error) return;
    const auto record_error = [&](const string& name, const string& remedy) {
      file_.misplaced_tag_error =
          format_error("Moodle would parse '" + name + "=' as text here; " + remedy);
    };
    const TestCase& test_case = get_current_case();
    if (test_case.input.empty() && test_case.expected_outputs.empty()) return;
    if (const optional<string> name =
            find_tag_name({"fail message", "expected exit code", "program arguments"}, tag))
      record_error(*name, "put it directly after case=, before input= and output=");
    if (tag == "timeoutmessage") record_error("timeout message", "put it at the top of the file");
    if (tag == "input" && open_text_ == &test_case.input)
      record_error("input", "a case has only one");
  }

  void open_case(const string& name) {
    TestCase& test_case = file_.cases.emplace_back();
    test_case.name = truncate_name(name);
    test_case.path = path_;
    test_case.number = file_.cases.size();
  }

  TestCase& get_current_case() {
    if (file_.cases.empty())
      throw std::runtime_error(format_error("a tag comes before the first case="));
    return file_.cases.back();
  }

  [[nodiscard]] string format_error(const string& message) const {
    return path_ + ": line " + to_string(line_number_) + ": " + message;
  }

  string path_;
  size_t line_number_ = 0;
  CaseFile file_;
  string* open_text_ = nullptr;  // the input or output that receives the lines up to the next tag
};

}  // namespace

CaseFile read_case_file(const string& path) {
  string text;
  for (const string& file : split_concatenated_files(read_file(path))) {
    text += normalise_line_endings(file);
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
  }
  // A view, since a vector of many short lines would take far more memory than the file.
  auto lines = std::string_view(text).substr(0, text.size() - 1) | std::views::split('\n') |
               std::views::transform([](auto line) { return string(std::from_range, line); });
  if (ranges::none_of(lines, is_case_tag))
    throw std::runtime_error(path + ": no line starts with case=; save the file as plain UTF-8");

  CaseFileParser parser(path);
  for (const string& line : lines) parser.parse_line(line);
  return parser.finish_file();
}

}  // namespace grading
