#include "grading/test_cases/checker.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

void check_accepted(const string& expected, const vector<string>& outputs) {
  for (const string& output : outputs) {
    CAPTURE(expected, output);
    CHECK_FALSE(check_output(expected, output));
  }
}

void check_rejected(const string& expected, const vector<string>& outputs) {
  for (const string& output : outputs) {
    CAPTURE(expected, output);
    CHECK(check_output(expected, output));
  }
}

}  // namespace

TEST_CASE("check_output: compares plain text by its last words", "[checker]") {
  const string answer = "\nfelt\n1 0\nA: 0.5\n";
  check_accepted(answer, {"Rows? FELT \r\n[[1, 0]]\r\na 0.5"});
  check_rejected(answer, {"felt 1 0 A 0.50", "felt 1 0 A 0.5 done", "xfelt 1 0 A 0.5", ""});
  check_accepted("grão", {"GRãO"});
  check_rejected("grão", {"grÃo", "gr o"});
}

TEST_CASE("check_output: a CR ends a line only in an output with no LF", "[checker]") {
  check_accepted("felt\ncork\n", {"felt\rcork\r", "fe\rlt\ncork"});
  check_rejected("felt\ncork\n", {"felt\rcork\n"});
}

TEST_CASE("check_output: compares all of a quoted text, or its end after an asterisk",
          "[checker]") {
  check_accepted("\"a b\"\n", {"a b", "a b\r\n"});
  check_rejected("\"a b\"\n", {"A b", "a b ", "a b\n\n", "> a b"});
  check_accepted("*\"a b\"", {"> a b\n"});
  check_rejected("*\"a b\"", {"a b.", "b"});
}

TEST_CASE("check_output: searches for a pattern", "[checker]") {
  check_accepted("/^to+ [0-9]+/", {"too 52!"});
  check_rejected("/^to+ [0-9]+/", {"TO 5", "x\nto 5"});
  check_accepted("/^to$/im", {"x\nTO\r\ny"});
  check_rejected("/^to$/im", {"x to"});
  check_accepted("/usr/lib", {"usr lib"});  // no pattern, as lib is not a set of flags
  check_rejected("/usr/lib", {"usr"});
}

TEST_CASE("check_output: compares numbers by value, and skips other text", "[checker]") {
  check_accepted("3 -2.5 0.0", {"n = +3, mean = -2.50001 and 0", "3 -25e-1 0.00001"});
  check_rejected("3 -2.5 0.0", {"3.0 -2.5 0", "3 2.5 0", "3 -2.501 0", "1 3 -2.5 0", "3 -2.5"});
  check_accepted("* 7", {"1 2 7 done"});
  check_rejected("* 7", {"7 1"});
}

TEST_CASE("check_output: discards a numeric run that is not one number", "[checker]") {
  check_accepted("5", {"2026-11-10 5", "5 1.2.3", "- 5 e"});
  check_rejected("1 -2", {"1-2"});
  check_rejected("5", {"5e", "5-"});
}

TEST_CASE("check_output: an asterisk between numbers leaves the text only numbers", "[checker]") {
  check_accepted("2 * 3", {"2 x 3"});
  check_rejected("2 * 3", {"1 2 3"});
}

TEST_CASE("check_output: a mismatch shows both lines, and escapes only invisible characters",
          "[checker]") {
  CHECK(check_output("a\nb\nc", "hi\na\nx c") == "line 2: expected 'b', found 'x c'");
  CHECK(check_output("a\nb", "a\nb\ndone") ==
        "line 3: expected the end of the output, found 'done'");
  CHECK(check_output("a", kByteOrderMark + string("a")) ==
        R"(line 1: expected 'a', found '\u{feff}a')");
  CHECK(check_output("Acuracia", "Acurácia") == "line 1: expected 'Acuracia', found 'Acurácia'");
  CHECK(check_output("cork_with_rust123", "cork_with_rust1") ==
        "line 1: expected 'cork_with_rust123', found 'cork_with_rust1'");
  CHECK(check_output("Accuracy: 0.5556", "Accuracy: 0.5555") ==
        "line 1: expected 'Accuracy: 0.5556', found 'Accuracy: 0.5555'");
}

TEST_CASE("check_output: shows the first difference after any debug lines", "[checker]") {
  const string expected = "felt\ncork\n1 0\n0 1\nA: 1.0000";
  const string debug_lines = "histogram 0.0 1.0\nfelt is near\nhistogram 1.0 0.0\n";
  CHECK(check_output(expected, debug_lines + "cork\ncork\n0 1\n0 1\nA: 0.5000") ==
        "line 1: expected 'felt', found 'cork'");
  CHECK(check_output(expected, debug_lines + "felt\ncork\n1 0\n0 1\n") ==
        "line 5: expected 'A: 1.0000', found the end of the output");
  CHECK(check_output(expected, debug_lines + expected + "\ndone") ==
        "line 6: expected the end of the output, found 'done'");
  CHECK(check_output(expected, "block 0\nfelt\nblock 1\ncork\n1 0\n0 1\nA: 1.0000") ==
        "line 2: expected 'cork', found 'block 1'");
}

TEST_CASE("check_output: shows a row with decimals beside the corresponding row", "[checker]") {
  CHECK(check_output("a\n2 1\n0 3\nend", "a\n2.0 1.0\n0.0 3.0\nend") ==
        "line 2: expected '2 1', found '2.0 1.0'");
  CHECK(check_output("a\n0 0\n0 3\nend", "a\n0.0 0.0\n0.0 3.0\nend") ==
        "line 2: expected '0 0', found '0.0 0.0'");
}

TEST_CASE("check_output: shows a mismatch that is far along a line", "[checker]") {
  const string start = repeat_text("a ", 1'000);
  CHECK_THAT(check_output(start + "b", start + "c").value_or(""),
             Catch::Matchers::Matches("line 1: expected '[a ]*b', found '[a ]*c'"));
}

TEST_CASE("check_exact_output: compares every byte except trailing newlines", "[checker]") {
  CHECK_FALSE(check_exact_output("x\n", "x\n\n"));
  CHECK(check_exact_output("x\n\ny", "x\ny") == "line 2: expected '', found 'y'");
  CHECK(check_exact_output("x y", "x  y") == "line 1: expected 'x y', found 'x  y'");
  CHECK(check_exact_output("x", "\nx") == "line 1: expected 'x', found ''");
}

}  // namespace grading::test
