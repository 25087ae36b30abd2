#include "grading/submissions/grade_decision.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

// One submission of a.py, on 30 secret cases.
struct DecisionFixture {
  using enum EmptyGradeReason;

  DecisionFixture() {
    context.cases.resize(30);
    context.control_cases.resize(30);
  }

  void record_counts(size_t passed_count, size_t case_count = 30) {
    submission.record = {.evaluated_grade = 10.0 * static_cast<double>(passed_count) / 30,
                         .case_count = case_count,
                         .passed_count = passed_count};
  }

  // Returns nullopt if the result stands. A control run fails the test unless it has a count.
  optional<EmptyGradeReason> decide(size_t passed_count, optional<size_t> control_count = {}) {
    results[0].passed_count = passed_count;
    const GradeDecision decision = decide_grade(submission, results, context, [&] {
      return CandidateResults{{.file = "a.py", .passed_count = control_count.value_or(0)}};
    });
    CHECK(decision.control.has_value() == control_count.has_value());
    return decision.empty_grade.transform([](const EmptyGrade& empty) { return empty.reason; });
  }

  Submission submission = {
      .student = "a", .directory = {}, .files = {"a.py"}, .candidates = {"a.py"}};
  CandidateResults results = {{.file = "a.py"}};
  GradingContext context;
};

}  // namespace

TEST_CASE_METHOD(DecisionFixture, "decide_grade: a result of at least Moodle's count stands",
                 "[grade_decision]") {
  results.push_back({.file = "plot.py", .host_error = EmptyGrade(kMissingImport)});
  results[0].prints_other_edition_label = true;
  submission.files.emplace_back("Makefile");
  record_counts(26);
  CHECK_FALSE(decide(26));
  CHECK_FALSE(decide(27));
  record_counts(0);
  CHECK_FALSE(decide(0));
}

TEST_CASE_METHOD(DecisionFixture,
                 "decide_grade: a lower result stands if the control run reaches Moodle's count",
                 "[grade_decision]") {
  record_counts(26);
  CHECK_FALSE(decide(25, /*control_count=*/26));
  CHECK_FALSE(decide(0, /*control_count=*/30));
  CHECK(decide(25, /*control_count=*/25) == kNotReproduced);
  context.cases.resize(60);
  CHECK(decide(51, /*control_count=*/25) == kNotReproduced);
  CHECK_FALSE(decide(52));
  results[0].host_error = {kUnusableToolchain};
  CHECK(decide(0, /*control_count=*/0) == kUnusableToolchain);
}

TEST_CASE_METHOD(DecisionFixture, "decide_grade: another record settles only a 0",
                 "[grade_decision]") {
  const size_t case_count = GENERATE(0, 2);
  record_counts(2, case_count);
  CHECK_FALSE(decide(1));
  CHECK(decide(0) == kZeroOnlyHere);
  results[0].host_error = {kMissingImport};
  CHECK(decide(1) == kMissingImport);
  record_counts(0, case_count);
  CHECK_FALSE(decide(0));
}

TEST_CASE_METHOD(DecisionFixture, "decide_grade: no record settles invalid files",
                 "[grade_decision]") {
  record_counts(0);
  submission.error = {kInvalidFiles};
  CHECK(decide(0) == kInvalidFiles);
}

}  // namespace grading::test
