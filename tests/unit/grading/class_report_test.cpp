#include "grading/submissions/class_report.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("make_report_names: names are short, distinct and need no quoting", "[class_report]") {
  const string long_name(255, '\x01');
  vector<Submission> submissions;
  for (const string& student : vector<string>{"João $(x) 1", "a b", "A_b", "a_b-2", long_name})
    submissions.emplace_back().student = student;
  const std::map<string, string> names = make_report_names(submissions);
  CHECK(names.at("João $(x) 1") == "João___x__1.txt");
  CHECK(names.at("a b") == "a_b.txt");
  CHECK(names.at("A_b") == "A_b-2.txt");
  CHECK(names.at("a_b-2") == "a_b_2.txt");
  CHECK(names.at(long_name).size() <= 255);
}

}  // namespace grading::test
