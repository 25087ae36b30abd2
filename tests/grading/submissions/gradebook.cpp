#include "grading/submissions/gradebook.h"

#include <ranges>
#include <stdexcept>

#include "grading/submissions/csv.h"
#include "grading/util/escape.h"
#include "grading/util/files.h"

namespace grading {
namespace {

vector<string> list_columns() { return {"userid", "grade", "feedback"}; }

}  // namespace

optional<ExclusionReason> find_exclusion_reason(const Submission& submission, bool is_grade_empty,
                                                const vector<Submission>& all_submissions) {
  using enum ExclusionReason;
  if (submission.record.is_manual) return kManualGrade;
  if (!submission.user_id) return kNoUserId;
  if (ranges::count(all_submissions, submission.user_id, &Submission::user_id) > 1)
    return kDuplicateUserId;
  return is_grade_empty ? optional(kEmptyGrade) : std::nullopt;
}

string describe_exclusion(ExclusionReason reason) {
  constexpr std::array kDescriptions = {
      "an import would overwrite a teacher's manual grade", "the grade is empty",
      "the name does not end in a user's ID and USERNAME, as for a group",
      "another directory has the same user id", "the user has no submission here"};
  return kDescriptions.at(std::to_underlying(reason));
}

Gradebook::Gradebook(const fs::path& path) {
  if (!fs::is_regular_file(path)) return;
  const vector<vector<string>> records = parse_csv(read_file(path));
  if (records.empty()) return;
  const auto reject_file = [&](const string& cause) {
    throw std::runtime_error("--gradebook: " + path.string() + " is not a gradebook, since " +
                             cause + "; it was not replaced, so choose another name");
  };
  const size_t column_count = records[0].size();  // 0.5.0 wrote no feedback
  if (column_count < 2 || !ranges::starts_with(list_columns(), records[0]))
    reject_file("its first line is not " + join_strings(",", list_columns()));
  for (vector<string> fields : records | std::views::drop(1)) {
    if (fields.size() > column_count || !parse_number<size_t>(fields[0]))
      reject_file("it has the row " + quote_for_display(join_strings(",", fields)));
    fields.resize(list_columns().size());
    // A spreadsheet may have saved a decimal comma.
    set_row(
        {.user_id = fields[0], .grade = replace_all(fields[1], ",", "."), .feedback = fields[2]});
  }
}

const GradebookRow* Gradebook::find_row(const optional<string>& user_id) const {
  const auto row = ranges::find(rows_, user_id.value_or(""), &GradebookRow::user_id);
  return row == rows_.end() ? nullptr : &*row;
}

void Gradebook::set_row(const GradebookRow& row) {
  const auto previous = ranges::find(rows_, row.user_id, &GradebookRow::user_id);
  (previous == rows_.end() ? rows_.emplace_back() : *previous) = row;
}

void Gradebook::remove_row(const optional<string>& user_id) {
  std::erase_if(rows_, [&](const GradebookRow& row) { return row.user_id == user_id; });
}

string Gradebook::format_csv() const {
  string text = join_line(list_columns(), ',');
  for (const GradebookRow& row : rows_)
    text +=
        join_line({row.user_id, quote_csv_field(row.grade), quote_csv_field(row.feedback)}, ',');
  return text;
}

// An entity ends in a semicolon, after which some spreadsheets start a new field.
string escape_html(const string& text) {
  constexpr std::array<std::pair<const char*, const char*>, 4> kEntities = {
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}};
  string html = text;
  for (const auto& [character, entity] : kEntities) html = replace_all(html, character, entity);
  for (const char byte : kFormulaStarts)
    html = replace_all(html, {byte}, format_number("&#%d;", byte));
  return html;
}

}  // namespace grading
