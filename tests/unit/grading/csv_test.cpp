#include "grading/submissions/csv.h"

#include "grading/submissions/gradebook.h"
#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("escape_csv_field: starts no formula, has no control byte, and is valid UTF-8", "[csv]") {
  CHECK(escape_csv_field("Conceição 布") == "Conceição 布");
  CHECK(escape_csv_field("a,\"b\"") == R"("a,""b""")");
  for (const string start : {"=", "+", "-", "@"})
    CHECK(escape_csv_field(start + "1") == "'" + start + "1");
  CHECK(escape_csv_field("  =1") == "  '=1");
  CHECK(escape_csv_field("a;=1") == R"("a;'=1")");
  CHECK(escape_csv_field("a-b=c") == "a-b=c");
  CHECK(escape_csv_field("\t=1\r\n\x1B\xE7") == R"(\t=1\r\n\u{1b}\x{e7})");
}

TEST_CASE("escape_html: leaves nothing that is markup or starts a formula", "[csv]") {
  const string html = escape_html("=<cstdint> & \"a\" >= -1; @b +c");
  CHECK(html == "&#61;&lt;cstdint&gt; &amp; &quot;a&quot; &gt;&#61; &#45;1; &#64;b &#43;c");
  CHECK(escape_csv_field(html) == quote_csv_field(html));
}

TEST_CASE("Gradebook: reads a file as a spreadsheet saves it", "[csv]") {
  for (const string text :
       {"\"userid\",\"grade\",\"feedback\"\n\"1\",\"8.67\",\"a;\n\"\"b\"\"\"\n2,0",
        "userid;grade;feedback;\r\n1;8,67;\"a;\r\n\"\"b\"\"\";\r\n;;;\r\n2; 0 ;;\r\n\r\n"}) {
    const ScopedFile file(kByteOrderMark + text);
    CHECK(Gradebook(file.path).format_csv() ==
          "userid,grade,feedback\n1,8.67,\"a;\n\"\"b\"\"\"\n2,0,\n");
  }
}

TEST_CASE("format_grade: scales the grade to the maximum, with two decimals", "[csv]") {
  CHECK(format_grade(26, {.case_count = 30, .max_grade = 10}) == "8.67");
  CHECK(format_grade(26, {.case_count = 30, .max_grade = 2.5}) == "2.17");
}

}  // namespace grading::test
