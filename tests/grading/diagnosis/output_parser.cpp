#include "grading/diagnosis/output_parser.h"

#include <functional>
#include <ranges>
#include <span>

#include "grading/util/escape.h"

namespace grading {
namespace {

// A class name, a number or another word.
struct OutputToken {
  TextSpan span;  // covers every word of a class name, and the decimals of a number
  optional<int> class_id = {};
  bool is_number = false;
  bool has_decimals = false;

  [[nodiscard]] bool is_class_name() const { return class_id.has_value(); }

  [[nodiscard]] bool resembles_accuracy_label() const {
    const string word = to_lowercase(span.text);
    return word.starts_with("accur") || word.starts_with("acur");
  }
};

bool has_only_digits(const string& word) {
  return word.find_first_not_of("0123456789") == string::npos;
}

// Whether `next` holds the decimals of `integer_part` in `output`. A comma before fewer than four
// digits separates matrix entries instead.
bool is_fractional_part(const TextSpan& integer_part, const TextSpan& next, const string& output) {
  constexpr size_t kMinDigitsAfterComma = 4;
  const size_t offset = integer_part.get_end_offset();
  if (next.offset != offset + 1 || !has_only_digits(next.text.substr(0, 1))) return false;
  return output[offset] == '.' ||
         (output[offset] == ',' && next.text.size() >= kMinDigitsAfterComma);
}

// Where several of `classes` match at one offset of `output`, takes the longest.
vector<OutputToken> tokenize_output(const string& output, const vector<string>& classes) {
  vector<Words> names(classes.size());
  ranges::transform(classes, names.begin(), split_words);
  const TextSpans spans = tokenize_words(output);
  const Words words = get_lowercase_words(spans);
  vector<OutputToken> tokens;
  for (size_t index = 0; index < words.size();) {
    OutputToken token = {.span = spans[index], .is_number = has_only_digits(words[index])};
    token.has_decimals = token.is_number && index + 1 < words.size() &&
                         is_fractional_part(spans[index], spans[index + 1], output);
    size_t word_count = token.has_decimals ? 2 : 1;
    for (int class_id = 0; std::cmp_less(class_id, names.size()); ++class_id) {
      if (names[class_id].size() < word_count) continue;
      if (!ranges::starts_with(std::span(words).subspan(index), names[class_id])) continue;
      token.class_id = class_id;
      word_count = names[class_id].size();
    }
    index += word_count;
    const size_t offset = token.span.offset;
    token.span.text = output.substr(offset, spans[index - 1].get_end_offset() - offset);
    tokens.push_back(token);
  }
  return tokens;
}

class OutputParser {
 public:
  OutputParser(string output, const reference::Problem& problem)
      : output_(std::move(output)),
        classes_(problem.class_names),
        block_count_(problem.get_block_count()),
        tokens_(tokenize_output(output_, classes_)) {}

  ParsedOutput parse_sections(SurplusNames surplus_names) {
    parse_accuracy();
    parse_predictions(surplus_names);
    parse_matrix();
    if (accuracy_.empty())
      add_error(OutputSection::kAccuracy,
                {"the accuracy is missing; the last line gives it as a number"});
    if (predictions_.empty() && matrix_.empty() && accuracy_.empty()) {
      result_.format_errors.clear();
      add_error(std::nullopt, {"the program prints no part of the expected output"});
    }
    // The tokens of a malformed section would be reported as extra text.
    if (result_.format_errors.empty()) check_layout();
    return result_;
  }

 private:
  using Indices = vector<size_t>;  // into tokens_, ascending
  using Rows = vector<Indices>;

  void add_error(optional<OutputSection> section, Cause cause) {
    result_.format_errors.emplace_back(section, std::move(cause));
  }

  [[nodiscard]] size_t get_line(size_t index) const { return tokens_[index].span.line; }
  [[nodiscard]] const string& get_text(size_t index) const { return tokens_[index].span.text; }
  [[nodiscard]] size_t get_entry_count() const { return classes_.size() * classes_.size(); }

  // Returns the tokens in [`begin`, `end`) that satisfy `predicate` and are not in accuracy_.
  template <class Predicate>
  [[nodiscard]] Indices find_tokens(Predicate predicate, size_t begin = 0,
                                    size_t end = string::npos) const {
    Indices indices;
    for (size_t index = begin; index < std::min(end, tokens_.size()); ++index)
      if (std::invoke(predicate, tokens_[index]) && !ranges::contains(accuracy_, index))
        indices.push_back(index);
    return indices;
  }

  [[nodiscard]] Rows group_by_line(const Indices& indices) const {
    Rows rows;
    for (const size_t index : indices) {
      if (rows.empty() || get_line(rows.back()[0]) != get_line(index)) rows.emplace_back();
      rows.back().push_back(index);
    }
    return rows;
  }

  // ---- The accuracy -----------------------------------------------------------------------------

  // Takes the number after the last word that resembles the label, on that line or the next.
  // Otherwise takes the last number, if it has decimals and is the only number on its line.
  void parse_accuracy() {
    const Indices numbers = find_tokens(&OutputToken::is_number);
    if (numbers.empty()) return;
    const size_t last = numbers.back();
    const Indices labels = find_tokens(&OutputToken::resembles_accuracy_label, 0, last);
    const size_t value = labels.empty() ? last : *ranges::upper_bound(numbers, labels.back());
    if (!labels.empty() && get_line(value) <= get_line(labels.back()) + 1) {
      accuracy_ = {labels.back(), value};
    } else if (tokens_[last].has_decimals && group_by_line(numbers).back().size() == 1) {
      if (last > 0 && get_line(last - 1) == get_line(last)) accuracy_.push_back(last - 1);
      accuracy_.push_back(last);
    } else {
      return;
    }
    if (accuracy_.size() == 2) result_.accuracy_label = to_lowercase(get_text(accuracy_[0]));
    result_.accuracy = split_words(get_text(accuracy_.back()));
  }

  // ---- The predictions --------------------------------------------------------------------------

  // Takes the first selection of class names that has exactly one name for each block.
  void parse_predictions(SurplusNames surplus_names) {
    const size_t line_count = tokens_.empty() ? 0 : tokens_.back().span.line;
    vector<size_t> token_counts(line_count + 1);  // by line
    vector<size_t> number_counts(line_count + 1);
    for (const OutputToken& token : tokens_) {
      ++token_counts[token.span.line];
      number_counts[token.span.line] += token.is_number;
    }
    const Indices all_names = find_tokens(&OutputToken::is_class_name);
    Indices only_token_on_line;
    Indices only_name_on_line;
    Indices outside_headings;
    for (const Indices& row : group_by_line(all_names)) {
      const size_t line = get_line(row[0]);
      if (token_counts[line] == 1) only_token_on_line.push_back(row[0]);
      if (number_counts[line] >= classes_.size()) continue;  // the name heads a matrix row
      if (row.size() == 1) only_name_on_line.push_back(row[0]);
      if (!is_class_list(row)) outside_headings.append_range(row);
      predictions_.append_range(row);
    }
    for (const Indices& names :
         {only_token_on_line, only_name_on_line, all_names, outside_headings}) {
      if (names.size() != block_count_) continue;
      set_predictions(names);
      return;
    }
    const size_t name_count = predictions_.size();
    if (name_count == 0) {
      add_error(OutputSection::kPredictions, parse_unnamed_predictions());
    } else if (surplus_names == SurplusNames::kPrecedePredictions && name_count > block_count_) {
      set_predictions(predictions_ | std::views::drop(name_count - block_count_) |
                      ranges::to<Indices>());
    } else {
      add_error(OutputSection::kPredictions,
                {"print one class name for each block, the predicted one",
                 "found " + to_string(name_count) + " for " + to_string(block_count_) + " blocks"});
    }
  }

  // Whether `names` are all the classes in their declared order, as in a heading.
  [[nodiscard]] bool is_class_list(const Indices& names) const {
    int next = 0;
    return names.size() == classes_.size() &&
           ranges::all_of(names, [&](size_t index) { return tokens_[index].class_id == next++; });
  }

  void set_predictions(const Indices& names) {
    predictions_ = names;
    for (const size_t index : names)
      result_.predictions.push_back(tokens_[index].class_id.value_or(0));
  }

  // Returns why no token is a class name. If the output has one number for each block besides the
  // matrix, takes the first numbers as predictions_.
  Cause parse_unnamed_predictions() {
    Indices numbers = find_tokens(&OutputToken::is_number);
    if (numbers.size() == block_count_ + get_entry_count()) {
      numbers.resize(block_count_);
      predictions_ = numbers;
      return {"the predictions are numbers; print each class's name"};
    }
    if (ranges::any_of(classes_, [&](const string& name) { return output_.contains(name); }))
      return {"the predictions have no separator; print each on its own line"};
    return {"the predictions are missing, or are not this input's class names"};
  }

  // ---- The matrix -------------------------------------------------------------------------------

  // Searches between the predictions and the accuracy or, if no number is there, the whole output.
  void parse_matrix() {
    const size_t begin = predictions_.empty() ? 0 : predictions_.back() + 1;
    const size_t end = !accuracy_.empty() && accuracy_[0] >= begin ? accuracy_[0] : string::npos;
    const Indices numbers = find_tokens(&OutputToken::is_number, begin, end);
    matrix_ = find_matrix_entries(numbers.empty() ? find_tokens(&OutputToken::is_number) : numbers);
    if (matrix_.empty()) {
      matrix_ = numbers;
      // Without predictions to mark the start of the matrix, `numbers` may be any other text.
      if (!predictions_.empty() || numbers.empty())
        add_error(OutputSection::kMatrix, describe_malformed_matrix());
    } else if (ranges::any_of(matrix_, [&](size_t index) { return tokens_[index].has_decimals; })) {
      add_error(OutputSection::kMatrix,
                {"the matrix entries are integers; print them without decimals"});
    }
    for (const size_t index : matrix_) result_.matrix.push_back(get_text(index));
  }

  // Returns Ncl * Ncl of `numbers`, or none. Skips short lines, numbered headings, and every matrix
  // but the last.
  [[nodiscard]] Indices find_matrix_entries(const Indices& numbers) const {
    if (numbers.size() == get_entry_count()) return numbers;
    const size_t class_count = classes_.size();
    Rows rows = group_by_line(numbers);
    std::erase_if(rows, [&](const Indices& row) { return row.size() < class_count; });
    if (rows.size() == class_count + 1 && is_numbering(rows[0])) rows.erase(rows.begin());
    Indices first_column;
    for (const Indices& row : rows) first_column.push_back(row[0]);
    const int heading_count = rows.size() == class_count && is_numbering(first_column) ? 1 : 0;

    Indices entries;
    for (const Indices& row : rows) {
      if (row.size() != class_count + heading_count && row.size() != get_entry_count()) return {};
      entries.insert(entries.end(), row.begin() + heading_count, row.end());
    }
    if (entries.empty() || entries.size() % get_entry_count() != 0) return {};
    return entries | std::views::drop(entries.size() - get_entry_count()) | ranges::to<Indices>();
  }

  // Whether `numbers` are consecutive integers from 0 or from 1.
  [[nodiscard]] bool is_numbering(const Indices& numbers) const {
    int next = get_text(numbers[0]) == "0" ? 0 : 1;
    return ranges::all_of(numbers,
                          [&](size_t index) { return get_text(index) == to_string(next++); });
  }

  [[nodiscard]] Cause describe_malformed_matrix() const {
    if (matrix_.empty()) return {"the confusion matrix is missing"};
    const auto is_concatenated_row = [&](size_t index) {
      return !tokens_[index].has_decimals && get_text(index).size() >= classes_.size();
    };
    if (std::cmp_greater_equal(ranges::count_if(matrix_, is_concatenated_row), classes_.size()))
      return {"the matrix entries have no separator; print a space between them"};
    const Rows rows = group_by_line(matrix_);
    const size_t column_count = rows[0].size();
    const bool is_rectangular =
        ranges::all_of(rows, [&](const Indices& row) { return row.size() == column_count; });
    const string actual_size = rows.size() > 1 && is_rectangular
                                   ? to_string(rows.size()) + " by " + to_string(column_count)
                                   : to_string(matrix_.size()) + " entries";
    return {"the matrix has the wrong size; it has one row and one column for each class",
            "found " + actual_size + " for " + to_string(classes_.size()) + " classes"};
  }

  // ---- The layout -------------------------------------------------------------------------------

  // Checks that the sections are in order, and that other text only precedes them, as Moodle does.
  void check_layout() {
    const Indices sections = concat_vectors({predictions_, matrix_, accuracy_});
    if (!ranges::is_sorted(sections)) {
      add_error(std::nullopt, {"the sections are out of order; print all the predictions, then the "
                               "matrix, then the accuracy"});
      return;
    }
    for (size_t index = sections[0]; index < tokens_.size(); ++index) {
      if (ranges::binary_search(sections, index)) continue;
      add_error(std::nullopt,
                {"there is extra text within or after the expected output, where even standard "
                 "error counts",
                 quote_for_display(get_enclosing_line(tokens_[index].span, output_))});
      return;
    }
  }

  string output_;
  vector<string> classes_;
  size_t block_count_;
  vector<OutputToken> tokens_;
  Indices predictions_;  // or the tokens that were printed instead
  Indices matrix_;
  Indices accuracy_;  // its label, if it has one, and its value
  ParsedOutput result_;
};

}  // namespace

ParsedOutput parse_output(const string& output, const reference::Problem& problem,
                          SurplusNames surplus_names) {
  constexpr size_t kMaxOutputBytes = 32 << 10;
  const string suffix = output.substr(output.size() - std::min(output.size(), kMaxOutputBytes));
  return OutputParser(normalise_line_endings(suffix), problem).parse_sections(surplus_names);
}

}  // namespace grading
