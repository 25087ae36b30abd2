#include "grading/test_cases/case_file.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

vector<TestCase> parse_cases(const string& text) {
  return read_case_file(ScopedFile(text).path).cases;
}

}  // namespace

TEST_CASE("read_case_file: parses Moodle's syntax, with any line endings", "[case_file]") {
  const string text =
      "#### case=first\n"
      "fail message=hidden\n"
      "input=1\na=b\n"
      "output=x\n\n"
      "output=y\n"
      "GradeReduction = 10%\n"
      "Case = second; [é]\n"
      "program arguments=--a \"b c\" 'x \"y'\n"
      "expected exit code=2\n"
      "output=";
  const string start = GENERATE(as<string>{}, "", kByteOrderMark + string());
  const string line_ending = GENERATE(as<string>{}, "\n", "\r\n", "\r", "\r\r\n");
  const vector<TestCase> cases = parse_cases(start + replace_all(text, "\n", line_ending));
  REQUIRE(cases.size() == 2);
  CHECK(cases[0].name == "first");
  CHECK(cases[0].input == "1\na=b\n");
  CHECK(cases[0].expected_outputs == vector<string>{"x\n\n", "y\n"});
  CHECK_FALSE(cases[0].expected_exit_code.has_value());
  CHECK(cases[1].name == "second; [é]");
  CHECK(cases[1].arguments == vector<string>{"--a", "b c", "x \"y"});
  CHECK(cases[1].expected_exit_code.value_or(0) == 2);
}

TEST_CASE("read_case_file: only the letters before = form a tag", "[case_file]") {
  const vector<TestCase> cases = parse_cases("1. case=a\noutput=a b\n# output=c d\nout_put2=e\n");
  REQUIRE(cases.size() == 1);
  CHECK(cases[0].expected_outputs == vector<string>{"a b\n", "c d\n", "e\n"});
}

TEST_CASE("read_case_file: concatenated files with byte-order marks lose no case", "[case_file]") {
  const string first_end = GENERATE(as<string>{}, "\n", "\r\n", "");
  const string second = GENERATE(as<string>{}, "case=b\noutput=y\n",
                                 "\r\n#### Case = b\r\noutput=y", "case=b\routput=y\r");
  const string mark = kByteOrderMark;
  const vector<TestCase> cases =
      parse_cases(mark + "case=a\ninput=" + mark + "1\noutput=x" + first_end + mark + second);
  REQUIRE(cases.size() == 2);
  CHECK(cases[0].input == mark + "1\n");
  CHECK(trim_whitespace(cases[0].expected_outputs.at(0)) == "x");
  CHECK(cases[1].name == "b");
  CHECK(cases[1].expected_outputs == vector<string>{"y\n"});
}

TEST_CASE("read_case_file: a file with no case must be saved as plain UTF-8", "[case_file]") {
  string utf16 = "\xFF\xFE";
  for (const char byte : string("case=a\noutput=x\n")) utf16 += {byte, '\0'};
  for (const string& text : {string(), utf16, string("{\\rtf1 case=a\\\noutput=x}")})
    CHECK_THROWS_WITH(parse_cases(text), Catch::Matchers::EndsWith("save the file as plain UTF-8"));
}

TEST_CASE("read_case_file: truncates a name between characters, and escapes its control bytes",
          "[case_file]") {
  const auto parse_name = [](const string& name) {
    return parse_cases("case=" + name + "\noutput=x\n")[0].name;
  };
  CHECK(parse_name("\x1B[2Jgrão") == R"(\u{1b}[2Jgrão)");
  CHECK(parse_name("a\xC2\x9B\x9B\x7F") == R"(a\u{9b}\x{9b}\u{7f})");  // C1, encoded and raw
  CHECK(parse_name(R"(a\"b" \\u)") == R"(a\"b" \\u)");
  CHECK(parse_name(string(100, 'a')) == string(100, 'a'));
  CHECK(parse_name(string(5'000, 'a')) == string(100, 'a') + "...");
  CHECK(parse_name(repeat_text("布", 50)) == repeat_text("布", 34) + "...");
}

TEST_CASE("read_case_file: records a tag that Moodle would parse as text, with its line",
          "[case_file]") {
  const auto find_tag_error = [](const string& text) {
    return read_case_file(ScopedFile(text).path).misplaced_tag_error.value_or("none");
  };
  for (const string tag : {"fail message=", "expected exit code=", "program arguments="}) {
    const string error =
        ": line 3: Moodle would parse '" + tag + "' as text here; put it directly after case=";
    CHECK_CONTAINS(find_tag_error("case=a\noutput=x\n" + tag + "0\n"), error);
    CHECK_CONTAINS(find_tag_error("case=a\ninput=1\n" + tag + "0\noutput=x\n"), error);
    CHECK(find_tag_error("case=a\noutput=x\ncase=b\n" + tag + "0\ninput=1\noutput=x\n") == "none");
  }
  CHECK_CONTAINS(find_tag_error("case=a\noutput=x\ntimeout message=slow\n"),
                 "at the top of the file");
  CHECK_CONTAINS(find_tag_error("case=a\ninput=1\ninput=2\noutput=x\n"), "line 3");
  CHECK(find_tag_error("timeout message=slow\ncase=a\noutput=x\ninput=1\ngrade reduction=1\n") ==
        "none");
}

}  // namespace grading::test
