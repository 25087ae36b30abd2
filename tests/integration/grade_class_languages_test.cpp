// grade-class: how it builds each language, and which file it grades.
#include "support/class_fixture.h"

namespace grading::test {

TEST_CASE("grade-class: grades every candidate program, and keeps the best", "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture(
      {{make_dated_path("helper", "lbp_1.py"), "FACTOR = 2\n" + string(100, '#')},
       {make_dated_path("helper", "main.py"),
        "from lbp_1 import *\nprint('twice', FACTOR * int(input()))"},
       {make_dated_path("older copy", "a (1).py"), kSquaringPython},
       {make_dated_path("older copy", "a.py"), kCorrectPython},
       {make_dated_path("stub", "a.c"), "// TODO" + string(100, '.')},
       {make_dated_path("stub", "a.py"), kCorrectPython},
       {make_dated_path("tests", "a.py"), "if __name__ == '__main__': " + string(kCorrectPython)},
       {make_dated_path("tests", "tests.py"), "import a"},
       {make_dated_path("wrong", "empty.py"), string(100, '#')},
       {make_dated_path("wrong", "main.py"), "print('twice 0')"}});
  const string wrong_note =
      "wrong output, with no known cause. Failed cases 1-3. Also tried empty.py (0 passed)";
  CHECK(fixture.grade_class() == vector<string>{"helper,main.py,3,3,10.00,",
                                                "older copy,a.py,3,3,10.00,",
                                                "stub,a.py,3,3,10.00,", "tests,a.py,3,3,10.00,",
                                                "wrong,main.py,0,3,0.00,\"" + wrong_note + '"'});
}

TEST_CASE("grade-class: compiles C and C++ as most servers do, and reports the first error",
          "[grade_class]") {
  const string main_body = R"({ int n; scanf("%d", &n); printf("twice %d", twice(n)); })";
  ClassFixture fixture(
      {{"morph.hpp", "#include <array>\n#include \"stb_image.h\"\n"},
       {"stb_image.h", "#include <cstdio>\n"},
       {make_dated_path("a", "a.c"), "int twice(int n) { return 2 * n; }"},
       {make_dated_path("a", "b.c"),
        "#include <stdio.h>\ntypedef int bool; int twice(int); int main()" + main_body},
       {make_dated_path("b", "morph.hpp"), "#error the instructor's file replaces this one"},
       {make_dated_path("b", "a.C"),
        "#include \"morph.hpp\"\nstruct { std::array<int, 1> row; int next; } both;\n"
        "int twice(int concept) { return both.row[1] + 2 * concept; } int main()" +
            main_body},
       {make_dated_path("c", "a.cpp"), "#warning first\nint main() { return nothing; }"},
       {make_dated_path("d", "a.c"), "int twice(int); int main() { return twice(1); }"},
       {make_dated_path("e", "a.cc"), "int main() {}"}});
  const vector<string> rows = fixture.grade_class();
  REQUIRE(rows.size() == 5);
  CHECK(rows[0] == "a,b.c,3,3,10.00,");
  CHECK(rows[1] == "b,a.C,3,3,10.00,");
  CHECK_CONTAINS(rows[2], "does not compile: a.cpp:2:21: error: ");
  CHECK_CONTAINS(rows[3], "undefined reference");
  CHECK_CONTAINS(rows[4], "e,a.cc,0,3,0.00,\"Moodle compiles no .cc file");
  CHECK_CONTAINS(fixture.standard_error, "    2  does not compile\n");
}

TEST_CASE("grade-class: CC replaces the compiler and its flag", "[grade_class]") {
  ClassFixture fixture(
      {{"a.c", "#include <stdio.h>\nint main() { printf(\"twice %d\", ANSWER); }"},
       {"b.c", "#if __STDC_VERSION__ > 199901L\n#error too new\n#endif\nint main() {}"}});
  const vector<string> rows =
      fixture.grade_class({.variables = {"CC=env gcc -std=c99 -DANSWER=4"}});
  CHECK_CONTAINS(rows.at(0), "a.c,a.c,1,3,3.33,");
  CHECK_CONTAINS(rows.at(1), "wrong output");
}

TEST_CASE("grade-class: stops a compile that exceeds the memory limit", "[grade_class]") {
  require_proc_file_system();
  ClassFixture fixture(FileContents{{"a.c", "#include \"/dev/zero\""}});
  CHECK_CONTAINS(fixture.grade_class().at(0),
                 "0.00,does not compile: the compiler was stopped: used more");
}

TEST_CASE("grade-class: Java starts from a class that is named like its file", "[grade_class]") {
  require_installed("javac");
  const auto make_source = [](const string& declaration) {
    return "class Helper { static int twice(int n) { return 2 * n; } }\n" + declaration +
           " { public static void main(String[] words) { System.out.println(\"twice \" + "
           "Helper.twice(new java.util.Scanner(System.in).nextInt())); } }";
  };
  SECTION("in a download") {
    ClassFixture fixture(
        {{make_dated_path("a", "A.java"), "class A {}"},
         {make_dated_path("a", "Main.java"), "package ep;" + make_source("public class Main")},
         {make_dated_path("b", "Other.java"), make_source("class Main")}});
    CHECK(fixture.grade_class() ==
          vector<string>{"a,Main.java,3,3,10.00,",
                         "b,Other.java,0,3,0.00,no class that is named like its file has a main "
                         "method"});
  }
  SECTION("but a single file is named for the student") {
    ClassFixture fixture(
        {{"a 1.java", make_source("public class Main")}, {"b.java", make_source("class Main")}});
    CHECK(fixture.grade_class() ==
          vector<string>{"a 1.java,a 1.java,3,3,10.00,", "b.java,b.java,3,3,10.00,"});
  }
}

TEST_CASE("grade-class: runs JavaScript with Node, which finds global modules", "[grade_class]") {
  require_installed("node");
  ClassFixture fixture(
      {{"a.js", "console.log('twice', require('factor') * require('fs').readFileSync(0, 'utf8'))"},
       {"b.js", "\nnull.x"}});
  fixture.add_file("modules/factor.js", "module.exports = 2");
  fixture.add_script("bin/npm", "echo " + fixture.get_path("modules"));
  const vector<string> rows = fixture.grade_class({.variables = {"PATH=bin:" + get_search_path()}});
  CHECK(rows.at(0) == "a.js,a.js,3,3,10.00,");
  CHECK_THAT(rows.at(1),
             Catch::Matchers::Matches(".*crashed: TypeError: Cannot read.*at b.js:2.*"));
}

TEST_CASE("grade-class: runs R with Rscript", "[grade_class]") {
  require_installed("Rscript");
  ClassFixture fixture({{"a.R", "cat('twice', 2 * scan('stdin', quiet = TRUE))"},
                        {"b.r", "library(absent.package)"}},
                       "case=a\ninput=3\noutput=twice 6\n");
  const vector<string> rows = fixture.grade_class({.expected_exit_code = 2});
  CHECK(rows.at(0) == "a.R,a.R,1,1,10.00,");
  CHECK_CONTAINS(rows.at(1), "not graded: it imports absent.package, which is missing");
}

TEST_CASE("grade-class: uses a virtualenv from a relative PATH entry, and no other variable",
          "[grade_class]") {
  require_installed("python3");
  ClassFixture fixture({{make_dated_path("a", "local.py"), ""},
                        {make_dated_path("a", "main.py"),
                         string("import installed, local, os\nassert 'OTHER' not in os.environ\n") +
                             kCorrectPython}});
  REQUIRE(
      run_command({"python3", "-m", "venv", "--without-pip", fixture.get_path("venv")}).exit_code ==
      0);
  fixture.add_file(
      list_directory(fixture.get_path("venv/lib")).at(0) / "site-packages/installed.py", "");
  CHECK(fixture.grade_class({.variables = {"PATH=venv/bin:" + get_search_path(), "OTHER=1",
                                           "PYTHONSAFEPATH=1", "PYTHONHOME=/absent"}}) ==
        vector<string>{"a,main.py,3,3,10.00,"});
}

TEST_CASE("grade-class: runs a compiler that needs Homebrew's prefix and LD_LIBRARY_PATH",
          "[grade_class]") {
  ClassFixture fixture(
      FileContents{{"a.c", "#include <stdio.h>\nint main() { printf(\"twice %d\", ANSWER); }"}});
  fixture.add_file("libraries/flag", "-DANSWER=4");
  fixture.add_script("brew/Cellar/gcc/16/bin/real", "exec gcc $(cat $LD_LIBRARY_PATH/flag) \"$@\"");
  fixture.add_script("brew/Cellar/cc/1/bin/cc",
                     "exec " + fixture.get_path("brew/opt/gcc/bin/real") + " \"$@\"");
  for (const char* directory : {"brew/bin", "brew/opt"})
    fs::create_directory(fixture.get_path(directory));
  fs::create_symlink("../Cellar/cc/1/bin/cc", fixture.get_path("brew/bin/cc"));
  fs::create_symlink("../Cellar/gcc/16", fixture.get_path("brew/opt/gcc"));
  CHECK_CONTAINS(
      fixture.grade_class({.variables = {"CC=brew/bin/cc", "LD_LIBRARY_PATH=libraries"}}).at(0),
      "a.c,a.c,1,3,3.33,");
}

}  // namespace grading::test
