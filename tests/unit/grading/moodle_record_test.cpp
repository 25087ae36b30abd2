#include "grading/submissions/moodle_record.h"

#include "support/class_fixture.h"

namespace grading::test {
namespace {

// Returns the record of two submissions, `old` and `new`, with the `files` of their evaluations.
MoodleRecord read_record(const FileContents& files) {
  const ClassFixture fixture(files);
  return read_moodle_record({fixture.get_path("class/old"), fixture.get_path("class/new")});
}

}  // namespace

TEST_CASE("read_moodle_record: takes the last counts and the last grade", "[moodle_record]") {
  const MoodleRecord record =
      read_record({{"new.ceg/execution.txt",
                    ">| 30 tests run/30 tests passed |\nGrade :=>>10\n"
                    ">|  3 tests run/ 1  test passed |\r\nGrade :=>> 3.33\r\n"},
                   {"new.ceg/grade.txt", "3.33000"}});
  CHECK(record.case_count == 3);
  CHECK(record.passed_count == 1);
  CHECK(record.evaluated_grade == 3.33);
  CHECK(record.held_grade == 3.33);
  CHECK_FALSE(record.is_manual);
}

TEST_CASE("read_moodle_record: a grade that its evaluation did not give is manual",
          "[moodle_record]") {
  const string evaluation = "Grade :=>>10\n";
  CHECK(read_record({{"new.ceg/execution.txt", evaluation}, {"new.ceg/grade.txt", "9.99"}})
            .is_manual);
  CHECK(read_record({{"new.ceg/grade.txt", "10.00000"}}).is_manual);
  CHECK(read_record({{"old.ceg/grade.txt", "0"}, {"new.ceg/execution.txt", evaluation}}).is_manual);
  CHECK_FALSE(
      read_record({{"old.ceg/execution.txt", evaluation}, {"old.ceg/grade.txt", "10"}}).is_manual);
  CHECK_FALSE(read_record({{"new.ceg/execution.txt", evaluation}}).is_manual);
}

TEST_CASE("find_other_max_grade: allows for rounding and for unequal weights", "[moodle_record]") {
  const auto find_maximum = [](const vector<MoodleRecord>& records) {
    return find_other_max_grade(records, /*assumed_max_grade=*/10).value_or(0);
  };
  CHECK(find_maximum({{0.33, 30, 1}, {0, 30, 0}, {}}) == 0);
  CHECK(find_maximum({{10, 30, 30}, {2, 30, 29}}) == 0);
  CHECK(find_maximum({{3.33, 30, 1}}) == 100);
  CHECK(find_maximum({{2.5, 30, 30}}) == 2.5);
  CHECK(find_maximum({{10, 30, 30}, {100, 30, 30}}) == 100);
  CHECK(find_maximum({{.evaluated_grade = 50}}) == 50);
}

}  // namespace grading::test
