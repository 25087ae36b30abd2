#include "grading/submissions/class_report.h"

#include <cctype>
#include <ranges>

#include "grading/util/escape.h"

namespace grading {

std::map<string, string> make_report_names(const vector<Submission>& submissions) {
  constexpr size_t kMaxStemBytes = 200;  // a file name may have 255
  const auto needs_quoting = [](unsigned char byte) {
    return byte < 0x80 && std::isalnum(byte) == 0;
  };
  std::map<string, string> names;
  std::map<string, int> use_counts;  // by lowercase stem, as some file systems ignore letter case
  for (const Submission& submission : submissions) {
    string stem = truncate_name(submission.student).substr(0, kMaxStemBytes);
    ranges::replace_if(stem, needs_quoting, '_');
    const int use_count = ++use_counts[to_lowercase(stem)];
    if (use_count > 1) stem += '-' + to_string(use_count);  // no other stem has a hyphen
    names[submission.student] = stem + ".txt";
  }
  return names;
}

string format_most_frequent_causes(const vector<string>& cause_summaries) {
  constexpr int kMaxCauseCount = 10;
  std::map<string, int> student_counts;
  for (const string& summary : cause_summaries) ++student_counts[summary];
  std::erase_if(student_counts, [](const auto& entry) { return entry.second < 2; });
  if (student_counts.empty()) return "";
  vector<std::pair<string, int>> ranking(std::from_range, student_counts);
  ranges::stable_sort(ranking, std::greater(), &std::pair<string, int>::second);
  string text = "Most frequent causes, with the number of students:\n";
  for (const auto& [summary, student_count] : ranking | std::views::take(kMaxCauseCount))
    text += format_number("%5d  ", student_count) + summary + '\n';
  return text;
}

}  // namespace grading
