#include "grading/diagnosis/output_parser.h"

#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("parse_output: finds a matrix under headings that name or number the classes",
          "[output_parser]") {
  const reference::InputSpec spec = make_flat_spec(
      {"felt", "felt_2"}, /*k=*/1, {"felt_2" + repeat_text(" 0", reference::kBinCount)});
  for (const char* output : {"felt_2\n  felt felt_2\nfelt 0 1\nfelt_2 0 0\nAccuracy: 0.0000",
                             "Block A: felt_2\n  0 1\n0: 0 1\n1: 0 0\nAccuracy 0,0000"}) {
    CAPTURE(output);
    const ParsedOutput parsed = parse_output(output, reference::parse_problem(spec.format_input()));
    CHECK(parsed.predictions == vector<int>{1});
    CHECK(parsed.matrix == vector<string>{"0", "1", "0", "0"});
    CHECK(parsed.accuracy == vector<string>{"0", "0000"});
    REQUIRE(parsed.format_errors.size() == 1);
    CHECK_CONTAINS(parsed.format_errors[0].cause.summary, "extra text");
  }
}

TEST_CASE("parse_output: a heading that lists the classes is extra text, and no prediction",
          "[output_parser]") {
  const TestResults results = edit_sections(simulate_faults({}), [](OutputLines& lines) {
    lines.predictions = {join_strings(" ", lines.predictions),
                         "Matrix (order " + join_strings(",", lines.class_names) + "):"};
  });
  const size_t count = results.size();
  CHECK(list_correct_counts(results) == vector<size_t>{count, count, count, count});
  CHECK(get_only_cause(results).starts_with("there is extra text"));
}

TEST_CASE("parse_output: a malformed section is the only cause, and is not extra text",
          "[output_parser]") {
  const TestResults correct = simulate_faults({});
  const auto check_cause = [&](const char* expected, void (*edit_lines)(OutputLines& lines)) {
    CHECK_CONTAINS(get_only_cause(edit_sections(correct, edit_lines)), expected);
  };
  check_cause("no part of the expected output", [](OutputLines& lines) { lines = {}; });
  check_cause("predictions are missing", [](OutputLines& lines) { lines.predictions.clear(); });
  check_cause("matrix is missing", [](OutputLines& lines) { lines.matrix.clear(); });
  check_cause("accuracy is missing", [](OutputLines& lines) { lines.accuracy.clear(); });
  check_cause("accuracy is missing",
              [](OutputLines& lines) { lines.accuracy[0] = "Accuracy: NaN"; });
  check_cause("accuracy is missing", [](OutputLines& lines) {
    lines.predictions[0].insert(0, "Measuring the accuracy\n");
    lines.accuracy.clear();
  });
  check_cause("found 1 for 16 blocks", [](OutputLines& lines) { lines.predictions.resize(1); });
  check_cause("predictions are numbers",
              [](OutputLines& lines) { ranges::fill(lines.predictions, "3"); });
  check_cause("predictions have no separator", [](OutputLines& lines) {
    lines.matrix[0].insert(0, join_strings("", std::exchange(lines.predictions, {})));
  });
  check_cause("without decimals", [](OutputLines& lines) {
    for (string& row : lines.matrix) row = replace_all(row, " ", ".0 ").append(".0");
  });
  check_cause("entries have no separator", [](OutputLines& lines) {
    for (string& row : lines.matrix) std::erase(row, ' ');
  });
  check_cause("out of order", [](OutputLines& lines) { lines.matrix.swap(lines.accuracy); });
  check_cause("out of order", [](OutputLines& lines) { lines.matrix.swap(lines.predictions); });
}

TEST_CASE("parse_output: a matrix with an extra row and column is incorrect", "[output_parser]") {
  const TestResults results = edit_sections(simulate_faults({}), [](OutputLines& lines) {
    lines.matrix.insert(lines.matrix.begin(), repeat_text("0 ", lines.matrix.size()));
    for (string& row : lines.matrix) row.insert(0, "0 ");
  });
  const size_t count = results.size();
  CHECK(list_correct_counts(results) == vector<size_t>{count, count, 0, count});
  CHECK_THAT(get_only_cause(results), Catch::Matchers::EndsWith("found 6 by 6 for 5 classes"));
}

TEST_CASE("parse_output: ambiguous predictions are a format error, and match no fault",
          "[output_parser]") {
  for (const bool is_label_first : {true, false}) {
    const TestResults results = edit_sections(simulate_faults({}), [&](OutputLines& lines) {
      for (size_t block = 0; block < lines.predictions.size(); ++block) {
        string& line = lines.predictions[block];
        line.insert(is_label_first ? 0 : line.size(), ' ' + lines.true_labels[block] + ' ');
      }
    });
    CHECK(get_only_cause(results) ==
          "print one class name for each block, the predicted one: found 32 for 16 blocks");
  }
}

}  // namespace grading::test
