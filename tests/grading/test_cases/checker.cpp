#include "grading/test_cases/checker.h"

#include <cmath>
#include <ranges>
#include <span>
#include <stdexcept>

#include "grading/test_cases/tokenizer.h"
#include "grading/util/escape.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

bool is_same_line(const string& expected, const string& actual) { return expected == actual; }

bool is_same_word(const string& expected, const string& actual) {
  return expected.size() == actual.size() && to_lowercase(expected) == to_lowercase(actual);
}

bool is_integer(const string& number) { return number.find_first_of(".eE") == string::npos; }

bool is_same_number(const string& expected, const string& actual) {
  constexpr long double kRelativeTolerance = 0.0001;
  const long double expected_value = std::strtold(expected.c_str(), nullptr);
  const long double difference = std::abs(std::strtold(actual.c_str(), nullptr) - expected_value);
  if (is_integer(expected)) return is_integer(actual) && difference == 0;
  return difference < kRelativeTolerance * (expected_value == 0 ? 1 : std::abs(expected_value));
}

struct Comparison {
  TextSpans (*tokenize_text)(const string& text);
  bool (*is_same_token)(const string& expected, const string& actual);
};

constexpr Comparison kByLines = {.tokenize_text = tokenize_lines, .is_same_token = is_same_line};
constexpr Comparison kByWords = {.tokenize_text = tokenize_words, .is_same_token = is_same_word};
constexpr Comparison kByNumbers = {.tokenize_text = tokenize_numbers,
                                   .is_same_token = is_same_number};

// Quotes the line of `text` that contains `span`, from at most 100 bytes before `span`.
string quote_enclosing_line(const TextSpan& span, const string& text) {
  constexpr size_t kMaxContextBytes = 100;
  const size_t start = span.offset - std::min(span.offset, kMaxContextBytes);
  const TextSpan shifted = {.text = span.text, .line = span.line, .offset = span.offset - start};
  return quote_for_display(get_enclosing_line(shifted, text.substr(start)));
}

// Returns the index in `expected` of the token to display beside `actual[mismatch_index]`. That is
// usually `mismatch_index`, but a line may have extra tokens, as 2.0 is two words. So if both texts
// have the same line count, lines with the same number are displayed together.
size_t find_counterpart_index(const TextSpans& expected, std::span<const TextSpan> actual,
                              size_t mismatch_index) {
  if (expected.back().line - expected[0].line != actual.back().line - actual[0].line)
    return mismatch_index;
  const size_t line = expected[0].line + actual[mismatch_index].line - actual[0].line;
  if (mismatch_index < expected.size() && expected[mismatch_index].line == line)
    return mismatch_index;
  return ranges::lower_bound(expected, line, {}, &TextSpan::line) - expected.begin();
}

string format_mismatch(size_t line, const string& expected, const string& actual) {
  return "line " + to_string(line) + ": expected " + expected + ", found " + actual;
}

enum class LeadingText { kRejected, kAllowed };  // in the actual output

// Returns the last index from which `actual` has all of `expected`, with other tokens between them.
optional<size_t> find_subsequence_start(const TextSpans& expected, const TextSpans& actual,
                                        const Comparison& comparison) {
  size_t unmatched_count = expected.size();
  size_t index = actual.size();
  while (unmatched_count > 0 && index > 0)
    if (comparison.is_same_token(expected[unmatched_count - 1].text, actual[--index].text))
      --unmatched_count;
  return unmatched_count == 0 ? optional(index) : std::nullopt;
}

// Returns the index in `actual` at which the answer most likely starts, after any debug lines. If
// the answer is wrong, that is `compared_start` or a line's first token, whichever matches most of
// the first `expected` tokens.
size_t find_answer_start(const TextSpans& expected, const TextSpans& actual,
                         const Comparison& comparison, size_t compared_start) {
  if (const optional<size_t> start = find_subsequence_start(expected, actual, comparison))
    return *start;
  constexpr size_t kMaxAlignedTokens = 64;
  const auto get_rank = [&](size_t start) {
    const auto matches = std::views::zip_transform(
        [&](const TextSpan& left, const TextSpan& right) {
          return comparison.is_same_token(left.text, right.text);
        },
        expected | std::views::take(kMaxAlignedTokens), actual | std::views::drop(start));
    // Ties go to a match of the first token, and then to the nearest to `compared_start`.
    return std::tuple(ranges::count(matches, true), !matches.empty() && matches.front(),
                      -std::abs(static_cast<std::ptrdiff_t>(start - compared_start)));
  };
  auto best = std::pair(get_rank(compared_start), compared_start);
  for (size_t start = 0; start < actual.size(); ++start)
    if (start == 0 || actual[start].line != actual[start - 1].line)
      best = std::max(best, std::pair(get_rank(start), start));
  return best.second;
}

Mismatch compare_tokens(const string& expected_text, const string& actual_text,
                        const Comparison& comparison, LeadingText leading_text) {
  const TextSpans expected = comparison.tokenize_text(expected_text);
  const TextSpans all_actual = comparison.tokenize_text(actual_text);
  const auto count_matches = [&](size_t start) {
    size_t count = 0;
    while (count < expected.size() && start + count < all_actual.size() &&
           comparison.is_same_token(expected[count].text, all_actual[start + count].text))
      ++count;
    return count;
  };
  const size_t extra_count = all_actual.size() - std::min(all_actual.size(), expected.size());
  const bool allows_leading_text = leading_text == LeadingText::kAllowed;
  if ((allows_leading_text || extra_count == 0) && count_matches(extra_count) == expected.size())
    return std::nullopt;

  const size_t start =
      allows_leading_text ? find_answer_start(expected, all_actual, comparison, extra_count) : 0;
  const auto actual = std::span(all_actual).subspan(start);
  const size_t index = count_matches(start);
  const string end_of_output = "the end of the output";
  if (index == actual.size())
    return format_mismatch(expected[index].line,
                           quote_enclosing_line(expected[index], expected_text), end_of_output);
  const string actual_line = quote_enclosing_line(actual[index], actual_text);
  if (expected.empty()) return format_mismatch(1, end_of_output, actual_line);

  const size_t expected_index = find_counterpart_index(expected, actual, index);
  if (expected_index == expected.size())
    return format_mismatch(expected.back().line + 1, end_of_output, actual_line);
  const TextSpan& counterpart = expected[expected_index];
  return format_mismatch(counterpart.line, quote_enclosing_line(counterpart, expected_text),
                         actual_line);
}

Mismatch compare_quoted_text(const string& expected, string actual, LeadingText leading_text) {
  if (actual.ends_with('\n') && !expected.ends_with('\n')) actual.pop_back();
  if (leading_text == LeadingText::kAllowed && actual.size() > expected.size())
    actual.erase(0, actual.size() - expected.size());
  return compare_lines(expected, actual);
}

Mismatch search_pattern(const string& pattern, const string& flags, const string& actual) try {
  const Regex regex(
      pattern, (flags.contains('i') ? REG_ICASE : 0) | (flags.contains('m') ? REG_NEWLINE : 0));
  if (regex.has_match(actual)) return std::nullopt;
  return "expected the pattern " + quote_for_display(pattern) + ", found " +
         quote_for_display(actual);
} catch (const std::invalid_argument&) {
  return "the case's pattern " + quote_for_display(pattern) + " is not valid";
}

}  // namespace

Mismatch compare_lines(const string& expected, const string& actual) {
  return compare_tokens(expected, actual, kByLines, LeadingText::kRejected);
}

Mismatch check_exact_output(const string& expected, const string& actual) {
  return compare_lines(strip_trailing_newlines(expected), strip_trailing_newlines(actual));
}

Mismatch check_output(const string& expected, const string& actual) {
  const string output = normalise_line_endings(actual);
  const string text = trim_whitespace(expected);
  const bool has_star = text.starts_with('*');
  const string body = text.substr(has_star ? 1 : 0);
  const LeadingText leading_text = has_star ? LeadingText::kAllowed : LeadingText::kRejected;

  const bool is_quoted = body.size() > 1 && body.front() == '"' && body.back() == '"';
  if (is_quoted) return compare_quoted_text(body.substr(1, body.size() - 2), output, leading_text);

  const size_t slash = text.rfind('/');
  const bool is_pattern = text.starts_with('/') && slash > 0 &&
                          text.find_first_not_of("im ", slash + 1) == string::npos;
  if (is_pattern) return search_pattern(text.substr(1, slash - 1), text.substr(slash + 1), output);

  if (is_only_numbers(body)) return compare_tokens(body, output, kByNumbers, leading_text);
  return compare_tokens(text, output, kByWords, LeadingText::kAllowed);
}

}  // namespace grading
