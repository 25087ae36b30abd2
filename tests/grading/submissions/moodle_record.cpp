#include "grading/submissions/moodle_record.h"

#include <cmath>
#include <ranges>

#include "grading/util/files.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

constexpr double kMaxRoundingError = 0.0051;  // the evaluator prints two decimals

// Returns "" if Moodle stored no file `name` for `dated_directory`.
string read_record_file(const fs::path& dated_directory, const string& name) {
  const fs::path path = fs::path(dated_directory.string() + kEvaluationSuffix) / name;
  return fs::exists(path) ? read_file(path) : "";
}

// The last grade and the last counts are Moodle's, since the program's own output comes earlier.
MoodleRecord read_evaluation(const fs::path& dated_directory) {
  static const Regex kCounts(R"(^>\| *([0-9]+) +tests? +run/ *([0-9]+) +tests? +passed)");
  const string grade_prefix = "Grade :=>>";
  MoodleRecord record;
  for (const string& line : split_lines(read_record_file(dated_directory, "execution.txt"))) {
    if (line.starts_with(grade_prefix))
      record.evaluated_grade =
          parse_number<double>(trim_whitespace(line.substr(grade_prefix.size())));
    if (const vector<string> groups = kCounts.find_match(line); !groups.empty()) {
      record.case_count = parse_number<size_t>(groups[1]).value_or(0);
      record.passed_count = parse_number<size_t>(groups[2]).value_or(0);
    }
  }
  return record;
}

// Returns 0 for a record with no counts.
double get_passed_fraction(const MoodleRecord& record) {
  return static_cast<double>(record.passed_count) /
         static_cast<double>(std::max<size_t>(record.case_count, 1));
}

}  // namespace

MoodleRecord read_moodle_record(const Paths& dated_directories) {
  MoodleRecord record = read_evaluation(dated_directories.back());
  for (const fs::path& directory : dated_directories | std::views::reverse) {
    record.held_grade =
        parse_number<double>(trim_whitespace(read_record_file(directory, "grade.txt")));
    if (!record.held_grade) continue;
    const optional<double> evaluated_grade = read_evaluation(directory).evaluated_grade;
    record.is_manual =
        !evaluated_grade || std::abs(*evaluated_grade - *record.held_grade) > kMaxRoundingError;
    break;
  }
  return record;
}

optional<double> find_other_max_grade(const vector<MoodleRecord>& records,
                                      double assumed_max_grade) {
  // The more cases passed, the less the rounding and any unequal weights distort the maximum.
  double max_fraction = 0;
  double highest_grade = 0;
  for (const MoodleRecord& record : records) {
    max_fraction = std::max(max_fraction, get_passed_fraction(record));
    highest_grade = std::max(
        {highest_grade, record.evaluated_grade.value_or(0), record.held_grade.value_or(0)});
  }
  for (const MoodleRecord& record : records) {
    if (max_fraction == 0 || get_passed_fraction(record) < max_fraction || !record.evaluated_grade)
      continue;
    const double grade = *record.evaluated_grade;
    const auto is_consistent = [&](double max_grade) {
      return std::abs(max_grade * max_fraction - grade) <= kMaxRoundingError;
    };
    if (is_consistent(assumed_max_grade)) continue;
    const double max_grade = grade / max_fraction;
    return is_consistent(std::round(max_grade)) ? std::round(max_grade) : max_grade;
  }
  return highest_grade > assumed_max_grade ? optional(highest_grade) : std::nullopt;
}

}  // namespace grading
