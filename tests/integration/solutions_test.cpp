// Diagnoses the programs in tests/solutions, which share no code with the mutants. The
// bounds on the counts are those of cases/REFERENCE.md, so they hold for any seed.
#include <ranges>

#include "support/diagnosis_fixtures.h"

namespace grading::test {
namespace {

struct SolutionReport {
  string text;
  int passed_count = 0;
  int failed_count = 0;
  string cause = {};
};

// Runs run-cases on the public set, followed by `arguments`.
SolutionReport run_public_set(const vector<string>& arguments) {
  const ProcessResult result = run_command(concat_vectors(
      {{get_build_path("run-cases"), get_source_path("cases/exercise.cases")}, arguments}));
  SolutionReport report = {.text = result.output};
  const vector<string> lines = split_lines(result.output);
  const vector<string> counts = split_arguments(lines.back());
  REQUIRE(lines.back() == counts.at(0) + " passed, " + counts.at(2) + " failed");
  report.passed_count = std::stoi(counts[0]);
  report.failed_count = std::stoi(counts[2]);
  const string prefix = "Likely cause: ";
  for (const string& line : lines)
    if (line.starts_with(prefix)) report.cause = line.substr(prefix.size());
  CHECK(result.exit_code == (report.failed_count == 0 ? 0 : 1));
  return report;
}

SolutionReport run_solution(const string& name) {
  return run_public_set({"--", get_build_path("solutions/" + name)});
}

// Returns the results of plain_python.py, with `from` replaced by `to`. One interpreter runs it on
// all `cases`, and a form feed ends each input and each output.
TestResults run_edited_program(const string& from, const string& to,
                               const vector<TestCase>& cases = read_project_cases("exercise")) {
  require_installed("python3");
  const string source = read_file(get_source_path("tests/solutions/accepted/plain_python.py"));
  REQUIRE(source.contains(from));
  REQUIRE(source.find(from) == source.rfind(from));
  const string driver = R"(import io, sys
for text in sys.stdin.read().split("\f")[:-1]:
    sys.stdin = io.StringIO(text)
    exec(sys.argv[1], {})
    print(end="\f"))";
  string inputs;
  for (const TestCase& test_case : cases) inputs += test_case.input + '\f';
  const ProcessResult run =
      run_command({"python3", "-c", driver, replace_all(source, from, to)}, inputs);
  INFO(run.output);
  REQUIRE(run.exit_code == 0);
  return {std::from_range,
          std::views::zip_transform(make_completed_result, cases, split_string(run.output, '\f'))};
}

}  // namespace

TEST_CASE("run-cases: accepts plain_doubles", "[solutions]") {
  CHECK(run_solution("accepted/plain_doubles").text ==
        to_string(read_project_cases("exercise").size()) + " passed, 0 failed\n");
}

TEST_CASE("run-cases: diagnoses strict_comparison", "[solutions]") {
  const SolutionReport report = run_solution("wrong_answer/strict_comparison");
  CHECK(report.failed_count >= 1);
  CHECK(report.failed_count <= 5);
  CHECK(report.cause == "an adjacent pixel equal to the centre must give bit 1; use >= and not >");
}

TEST_CASE("run-cases: diagnoses strict_comparison despite an exit code and other cases",
          "[solutions]") {
  const string script = R"([ "$1" ] || "$0"; exit 17)";  // an argument skips the solution
  const ScopedFile other_cases("case=sum\nprogram arguments=skip\ninput=1 2\noutput=3\n");
  const SolutionReport report =
      run_public_set({other_cases.path, "--", "sh", "-c", script,
                      get_build_path("solutions/wrong_answer/strict_comparison")});
  CHECK(report.cause == get_feedback("strict-comparison"));
  CHECK_CONTAINS(report.text,
                 " (of " + to_string(read_project_cases("exercise").size()) + " examined)");
}

TEST_CASE("diagnose_results: plain_python is correct", "[solutions]") {
  const TestResults results = run_edited_program("import math", "import math");
  CHECK(ranges::count_if(results, &TestResult::is_accepted) == 30);
}

TEST_CASE("diagnose_results: names each common fault, made by editing one line", "[solutions]") {
  const auto [from, to, cause] = GENERATE(table<string, string, string>({
      {"] >= image", "] > image", "use >= and not >"},
      {"] >= image", "] < image", "bits appear inverted"},
      {"= [(-1, -1),",
       "= sorted([(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]) #",
       "not in circular order"},
      {"int(token) for", "token for", "compared as strings"},
      {"transitions <= 2", "transitions < 2", "wrong patterns are treated as uniform"},
      {"0 < y < L - 1 and 0 < x < L - 1", "y < L - 1 and x < L - 1",
       "first row and column are counted"},
      {"0 < y < L - 1 and 0 < x < L - 1", "0 < y - top < S - 1 and 0 < x - left < S - 1",
       "pixels on a block's edge are skipped"},
      {"max(sum(counts), 1)", "(S * S)", "and not by S x S"},
      {"count / max(sum(counts), 1)", "count", "not normalised"},
      {"(row * S, column * S)", "(column * S, row * S)", "blocks appear in column order"},
      {"metric == \"manhattan\"", "metric is None", "always euclidean"},
      {"sum((u - v) ** 2 for u, v in zip(a, b))",
       "sum(math.sqrt((u - v) ** 2) for u, v in zip(a, b))", "takes the root after the sum"},
      {"abs(u - v)", "u - v", "take the absolute value"},
      {"sort(key=lambda candidate: candidate[0])", "sort()",
       "read first is nearer, whatever its class"},
      {"[: int(k)]", "[:1]", "only the nearest prototype"},
      {"max(classes,", "max(neighbours,", "declared first wins, and not the nearest"},
      {"max(classes,", "max(sorted(classes),", "whatever the alphabetical order"},
      {"for entries in matrix", "for entries in zip(*matrix)", "matrix is transposed"},
      {"[[0] * len(classes) for _ in classes]", "[[0] * len(classes)] * len(classes)",
       "not one shared list"},
      {"{accuracy:.4f}", "{round(accuracy, 4)}", "keep its trailing zeros"},
  }));
  CAPTURE(from, to);
  CHECK_CONTAINS(get_only_cause(run_edited_program(from, to)), cause);
}

TEST_CASE("diagnose_results: 1.0 for 1.0000 is a lost trailing zero", "[solutions]") {
  vector<TestCase> cases = read_project_cases("exercise");
  TestCase& perfect = cases.emplace_back();
  perfect.input = make_flat_spec({"a"}, /*k=*/1, {"a" + repeat_text(" 0.1", 10)}).format_input();
  perfect.expected_outputs = {"a\n1\nAccuracy: 1.0000\n"};
  CHECK_CONTAINS(get_only_cause(run_edited_program(":.4f}", ".__round__(4)}", cases)),
                 "keep its trailing zeros");
  CHECK_CONTAINS(get_only_cause(run_edited_program(":.4f}", "}", cases)), "exactly four decimals");
}

}  // namespace grading::test
