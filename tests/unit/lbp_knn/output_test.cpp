// Section 5 of main.cpp: the report, --histograms and --explain. cases/aids.cases has full outputs.
#include "support/input_fixtures.h"

namespace {

string format_report(const vector<string>& class_names, const vector<ClassId>& true_labels,
                     const vector<ClassId>& predictions) {
  const MemoryStream out;
  Problem problem;
  problem.mosaic.grid_size = static_cast<size_t>(std::sqrt(true_labels.size()));
  problem.class_names = class_names;
  problem.true_labels = true_labels;
  print_report(problem, predictions, evaluate_predictions(problem, predictions), out.file);
  return out.get_written_text();
}

string format_accuracy_line(size_t correct_count, size_t block_count) {
  vector<ClassId> predictions(block_count, 1);
  std::fill_n(predictions.begin(), correct_count, 0);
  return split_lines(format_report({"a", "b"}, vector<ClassId>(block_count), predictions)).back();
}

string explain_flat_block(const vector<string>& prototypes, int k) {
  return get_output(make_flat_spec({"a", "b"}, k, prototypes).format_input(), {"--explain"});
}

}  // namespace

TEST_CASE("print_report: prints predictions, a row for each true label, and accuracy", "[output]") {
  CHECK(format_report({"wool", "felt", "silk"}, /*true_labels=*/{0, 0, 0, 2},
                      /*predictions=*/{2, 2, 0, 2}) ==
        "silk\nsilk\nwool\nsilk\n1 0 2\n0 0 0\n0 0 1\nAccuracy: 0.5000\n");
}

TEST_CASE("print_report: rounds the double quotient to four decimals", "[output]") {
  CHECK(format_accuracy_line(0, 1) == "Accuracy: 0.0000");
  CHECK(format_accuracy_line(1, 1) == "Accuracy: 1.0000");
  CHECK(format_accuracy_line(6, 9) == "Accuracy: 0.6667");
  CHECK(format_accuracy_line(2, 64) == "Accuracy: 0.0312");
  CHECK(format_accuracy_line(6, 1'600) == "Accuracy: 0.0037");
}

TEST_CASE("print_report: prints many names of the maximum length unchanged", "[output]") {
  const string name = repeat_text("%s", kMaxTokenBytes / 2);
  const vector<ClassId> labels(400);
  CHECK_SAME_TEXT(format_report({name}, labels, labels),
                  repeat_text(name + '\n', 400) + "400\nAccuracy: 1.0000\n");
}

TEST_CASE("lbp-knn --histograms: matches the reference to six significant digits", "[output]") {
  const int block_size = GENERATE(1, 7, 120);
  const InputSpec spec = make_texture_mosaic({.grid_size = 3, .block_size = block_size},
                                             {.prototype_count = 1, .metric = "euclidean", .k = 1});
  string expected;
  const reference::Problem problem = make_mosaic_problem(spec.image, spec.grid_size);
  for (int block = 0; block < problem.get_block_count(); ++block) {
    const reference::Histogram histogram = reference::compute_histogram(problem, block);
    for (int bin = 0; bin < reference::kBinCount; ++bin)
      expected += format_number("%g ", histogram.get_bin_value(bin));
    expected.back() = '\n';
  }
  CHECK(get_output(spec.format_input(), {"--histograms"}) == expected);
}

TEST_CASE("lbp-knn --explain: fits 100 columns and ends with the report", "[output]") {
  const int grid_size = GENERATE(1, 40);
  const int k = GENERATE(3, 151);
  const InputSpec spec =
      make_texture_mosaic({.grid_size = grid_size, .block_size = 3},
                          {.prototype_count = 200, .metric = "manhattan", .k = k});
  const string input = replace_all(spec.format_input(), "blotchy", string(300, 'b'));
  const string report = reference::solve_problem(input);
  const string output = get_output(input, {"--explain"});
  const size_t report_offset = output.size() - report.size();
  CHECK_SAME_TEXT(output.substr(report_offset), report);
  CHECK(get_max_line_length(output.substr(0, report_offset)) <= 100);
}

TEST_CASE("lbp-knn --explain: notes a tie only where a tie rule decided", "[output]") {
  const int k = GENERATE(1, 201);
  const string nearest = "a 0 0 0 0 0 0 0 0 0.5 0.5";
  vector<string> prototypes(k, nearest);
  CHECK_FALSE(explain_flat_block(prototypes, k).contains(" tie"));
  prototypes.emplace_back("b 0 0 0 0 0 0 0 0 0 1");
  CHECK_FALSE(explain_flat_block(prototypes, k).contains(" tie"));
  prototypes.emplace_back("b 0.5 0 0 0 0 0 0 0 0.5 0");
  CHECK_CONTAINS(explain_flat_block(prototypes, k), "Distance tie: prototype " + to_string(k + 2) +
                                                        " is as near as prototype " + to_string(k));
  CHECK_CONTAINS(explain_flat_block({nearest, prototypes.back()}, /*k=*/2), "Vote tie: 2 classes");
}
