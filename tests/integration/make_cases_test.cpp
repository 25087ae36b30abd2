// make-cases, and the properties that cases/REFERENCE.md states for the files in cases/.
#include <numeric>

#include "grading/validation/case_validation.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {
namespace {

ProcessResult run_make_cases(const vector<string>& arguments) {
  return run_command(concat_vectors({{get_build_path("make-cases")}, arguments}));
}

vector<TestCase> parse_generated_cases(const string& text) {
  return read_case_file(ScopedFile(text).path).cases;
}

// Checks that lbp-knn, which shares no code with the reference, prints the expected output.
void check_generated_output(const TestCase& test_case) {
  CHECK(test_case.expected_outputs ==
        vector{run_command({get_build_path("lbp-knn")}, test_case.input).output});
}

vector<string> list_killing_cases(const mutation::Mutator& mutator, const vector<TestCase>& cases) {
  vector<string> names;
  for (const TestCase& test_case : cases) {
    const string output =
        mutation::solve_mutated(reference::parse_problem(test_case.input), {mutator});
    if (check_output(test_case.expected_outputs[0], output)) names.push_back(test_case.name);
  }
  return names;
}

void check_statement_constraints(const string& input) {
  const reference::Problem problem = reference::parse_problem(input);
  CHECK(problem.k % 2 == 1);
  CHECK(problem.k < problem.get_prototype_count());
  CHECK(problem.block_size >= 2);
  for (const auto& [class_id, bin_values] : problem.prototypes)
    REQUIRE(std::reduce(bin_values.begin(), bin_values.end()) == reference::kBinValueScale);
  CHECK_FALSE(input.contains('-'));
}

void check_usage_error(const vector<string>& arguments, const string& message) {
  const ProcessResult result = run_make_cases(arguments);
  CHECK(result.exit_code == 2);
  CHECK(get_first_line(result.output) == "make-cases: " + message);
  CHECK_CONTAINS(result.output, "Usage: make-cases");
  CHECK_FALSE(result.output.contains("case="));
}

}  // namespace

TEST_CASE("make-cases: prints exercise.cases, which hides no case", "[make_cases]") {
  const string published = read_file(get_source_path("cases/exercise.cases"));
  CHECK_SAME_TEXT(run_make_cases({}).output, published);
  CHECK_FALSE(published.contains("fail message"));
}

TEST_CASE("make-cases: rejects invalid arguments with their cause", "[make_cases]") {
  for (const string seed : {"", "x", "-1", "1.5", "4294967296"})
    check_usage_error({"--seed", seed},
                      "--seed must be an integer from 0 to 4294967295, found '" + seed + "'");
  check_usage_error({"--seed"}, "--seed requires a value");
  check_usage_error({"--secret", "--seed", "1"}, "only one --secret or --seed is allowed");
  check_usage_error({"--language"}, "--language requires a value");
  check_usage_error({"--language", "es"}, "--language must be en or pt, found 'es'");
  check_usage_error({"--public"}, "unknown option '--public'");
}

TEST_CASE("make-cases --seed: keeps the names, hides new cases and fits Moodle's limits",
          "[make_cases]") {
  constexpr size_t kMaxCases = 60;  // Moodle's default of four minutes, at 4 s a case
  const vector<TestCase> published = read_project_cases("exercise");
  for (const char* seed : {"0", "4294967295"}) {
    const string text = run_make_cases({"--seed", seed}).output;
    const vector<TestCase> cases = parse_generated_cases(text);
    REQUIRE(cases.size() == published.size());
    CHECK(cases.size() <= kMaxCases);
    for (size_t index = 0; index < cases.size(); ++index) {
      const TestCase& test_case = cases[index];
      CAPTURE(seed, test_case.name);
      CHECK(test_case.name == published[index].name);
      CHECK(test_case.expected_outputs != published[index].expected_outputs);
      CHECK(split_lines(test_case.input).size() <= 100);
      CHECK(get_max_line_length(test_case.input) <= 400);
      check_generated_output(test_case);
      check_statement_constraints(test_case.input);
    }

    const vector<string> lines = split_lines(text);
    size_t hidden_count = 0;
    for (size_t index = 1; index < lines.size(); ++index) {
      if (!lines[index].starts_with("input=")) continue;
      CHECK_THAT(lines[index - 1], Catch::Matchers::Matches("fail message=[^0-9]*hidden[^0-9]*"));
      ++hidden_count;
    }
    CHECK(hidden_count == cases.size());
  }
}

TEST_CASE("make-cases --language pt: changes only the label and the metric's name",
          "[make_cases]") {
  const auto translate_text = [](const string& text) {
    return replace_all(replace_all(text, "\nAccuracy:", "\nAcuracia:"), "\neuclidean ",
                       "\neuclidiana ");
  };
  const string text = run_make_cases({"--language", "pt"}).output;
  CHECK_SAME_TEXT(text, translate_text(read_file(get_source_path("cases/exercise.cases"))));
  CHECK_SAME_TEXT(run_make_cases({"--language", "pt", "--seed", "1"}).output,
                  translate_text(run_make_cases({"--seed", "1"}).output));

  const vector<TestCase> cases = parse_generated_cases(text);
  CHECK_NOTHROW(validate_cases(cases));
  TestResults results;
  for (const TestCase& test_case : cases) {
    const string output = mutation::solve_mutated(reference::parse_problem(test_case.input),
                                                  {get_mutator("always-manhattan")});
    results.push_back(make_completed_result(test_case, translate_text(output)));
  }
  CHECK(get_only_cause(results) == get_feedback("always-manhattan"));
}

TEST_CASE("make-cases --secret: each set is new, hidden and correct", "[make_cases]") {
  const string first = run_make_cases({"--secret"}).output;
  const string second = run_make_cases({"--secret", "--language", "en"}).output;
  const vector<TestCase> cases = parse_generated_cases(first);
  REQUIRE(cases.size() == read_project_cases("exercise").size());
  for (const TestCase& test_case : cases) {
    CHECK_CONTAINS(first, "case=" + test_case.name + "\nfail message=");
    CHECK_FALSE(second.contains(test_case.input));
    check_generated_output(test_case);
  }
}

TEST_CASE("make-cases: the required cases kill each mutant, and at most five a minor one",
          "[make_cases]") {
  const vector<TestCase> cases = parse_generated_cases(run_make_cases({"--seed", "1"}).output);
  for (const mutation::Fault& fault : mutation::get_all_faults())
    for (const mutation::Mutant& mutant : fault.mutants) {
      const vector<string> names = list_killing_cases(mutant.mutator, cases);
      CAPTURE(fault.id, names);
      for (const string& name : mutant.killing_cases) CHECK(ranges::contains(names, name));
      CHECK_FALSE(names.empty());
      if (fault.is_killed_by_every_case) CHECK(names.size() == cases.size());
      if (fault.minor_rule) CHECK(names.size() <= 5);
    }
}

TEST_CASE("make-cases: a program that ignores either metric fails at least five cases",
          "[make_cases]") {
  for (const vector<TestCase>& cases :
       {parse_generated_cases(run_make_cases({"--seed", "2"}).output),
        read_project_cases("exercise")})
    for (const char* id : {"always-manhattan", "always-euclidean"})
      CHECK(list_killing_cases(get_mutator(id), cases).size() >= 5);
}

TEST_CASE("example.in: has the image of example.pgm, and gets the reference's output",
          "[make_cases]") {
  const string input = read_example_input();
  const string pgm = read_file(get_source_path("cases/example.pgm"));
  const string image = replace_all(pgm, "P2\n48 48\n255", "48\n48");
  CHECK_SAME_TEXT(input.substr(0, image.size()), image);
  CHECK(run_command({get_build_path("lbp-knn")}, input).output == reference::solve_problem(input));
}

}  // namespace grading::test
