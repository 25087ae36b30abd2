// Runs run-cases on the programs in tests/solutions, which share no code with the mutants. The
// bounds on the counts are those of cases/README.md, so they hold for any seed.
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

TEST_CASE("run-cases: diagnoses transposed_matrix", "[solutions]") {
  const SolutionReport report = run_solution("wrong_answer/transposed_matrix");
  const string case_count = to_string(report.passed_count + report.failed_count);
  CHECK(report.passed_count <= 2);  // a matrix is seldom symmetric
  CHECK_CONTAINS(report.text, "Right: predictions in " + case_count + ", matrix in " +
                                  to_string(report.passed_count) + ", accuracy in " + case_count +
                                  '\n');
  CHECK(report.cause == "the matrix is transposed; rows are true labels");
}

TEST_CASE("run-cases: diagnoses both faults of unstable_sort_and_nearest_vote", "[solutions]") {
  const SolutionReport report = run_solution("wrong_answer/unstable_sort_and_nearest_vote");
  CHECK(report.failed_count >= 3);  // two cases about the vote, and the one with forty prototypes
  CHECK(report.failed_count <= 10);
  CHECK(report.cause ==
        get_feedback("vote-tie-nearest") + ". Also: " + get_feedback("unstable-sort"));
}

TEST_CASE("run-cases: diagnoses the extra text of pause_after_answer", "[solutions]") {
  const SolutionReport report = run_solution("wrong_answer/pause_after_answer");
  CHECK(report.passed_count == 0);
  CHECK_THAT(report.cause,
             Catch::Matchers::Matches("there is extra text .*standard error.*pause.*"));
}

TEST_CASE("run-cases: diagnoses block_edges_skipped despite its crash", "[solutions]") {
  const SolutionReport report = run_solution("run_time_error/block_edges_skipped");
  CHECK(report.failed_count >= 9);  // the cases with exact matches, and the crash
  CHECK_CONTAINS(report.text, "ended by a signal");
  CHECK(report.cause == get_feedback("block-edges-skipped"));
}

}  // namespace grading::test
