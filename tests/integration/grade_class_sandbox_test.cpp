// grade-class: what a submission can reach, and what it leaves behind.
#include <unistd.h>

#include <csignal>

#include "support/class_fixture.h"
#include "support/interruption.h"

namespace grading::test {
namespace {

// Returns Python that starts a marked process in a new session, which ignores SIGHUP.
string make_detached_sleeper() {
  return "import signal, subprocess\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
         "child = subprocess.Popen(['sleep', '" +
         get_sleep_marker() + "'], start_new_session=True)\n";
}

}  // namespace

TEST_CASE(
    "grade-class: a submission cannot read the instructor's files, even beneath its toolchain",
    "[grade_class][sandbox]") {
  require_sandbox();
  require_installed("python3");
  ClassFixture fixture({});
  REQUIRE(
      run_command({"python3", "-m", "venv", "--without-pip", fixture.get_path("venv")}).exit_code ==
      0);
  // The course directory is on Python's path, and the download is in the installation.
  fixture.add_file(list_directory(fixture.get_path("venv/lib")).at(0) / "site-packages/course.pth",
                   fixture.get_path("course") + '\n' + fixture.get_path("modules") + '\n');
  fixture.add_file("modules/allowed.py", "");
  fixture.add_file("course/2026/term.cases", "case=a\ninput=3\noutput=readable\n");
  const string download = fixture.get_path("venv/share/term/download");
  vector<string> targets = {"course/2025/term.cases",   "venv/share/term/download.zip",
                            "venv/bin/lbp-knn",         "solution.py",
                            "venv/lib/reports/old.txt", "venv/share/term/download/b.txt"};
  for (const string& target : targets) fixture.add_file(target, "text");
  targets.emplace_back("course/2026/term.cases");
  if (access("/etc/shadow", R_OK) == 0) targets.emplace_back("/etc/shadow");
  string program = "import allowed\ncount = 0\n";
  for (const string& target : targets)
    program += "try: count += bool(open('" + fixture.get_path(target) +
               "').read())\nexcept OSError: pass\n";
  fixture.add_file(download + "/a.py", program + "raise ValueError(count)");
  fixture.add_file(download + "/c.c",
                   "#include \"" + fixture.get_path("course/2026/term.cases") + '"');

  GradeClassOptions options = {.arguments = {"--reports", "venv/lib/reports"},
                               .variables = {"PATH=venv/bin:" + get_search_path()},
                               .expected_exit_code = 0,
                               .operands = {"course/2026/term.cases", download}};
  const vector<string> rows = fixture.grade_class(options);
  CHECK_CONTAINS(rows.at(0), "ValueError: 0 ");
  CHECK_CONTAINS(rows.at(1), "term.cases: No such file");
  options.arguments = {"--no-sandbox", "--student", "a.py"};
  CHECK_CONTAINS(fixture.grade_class(options).at(0),
                 "ValueError: " + to_string(targets.size()) + ' ');
}

TEST_CASE("grade-class: correct programs may use /tmp, /dev/shm and sockets",
          "[grade_class][sandbox]") {
  require_sandbox();
  require_installed("python3");
  require_installed("Rscript");
  FileContents files;
  vector<string> expected_rows;
  for (const fs::path& path : list_directory(get_source_path("tests/solutions/sandbox"))) {
    const string name = path.filename();
    files[name] = read_file(path);
    expected_rows.push_back(join_strings(",", {name, name, "1,1,10.00,"}));
  }
  REQUIRE(files.size() == 5);
  CHECK(ClassFixture(files, read_file(get_source_path("tests/solutions/readers/sum.cases")))
            .grade_class() == expected_rows);
}

TEST_CASE("grade-class: one case's files do not affect the next", "[grade_class][sandbox]") {
  require_installed("python3");
  const string program =
      "assert open('output.txt').read() == 'submitted'\n"
      "open('output.txt', 'w').write('changed')\nopen('new', 'x')\n";
  ClassFixture fixture({{make_dated_path("a", "a.py"), program + kCorrectPython},
                        {make_dated_path("a", "output.txt"), "submitted"}});
  CHECK(fixture.grade_class({GENERATE(Command(), Command{"--no-sandbox"})}) ==
        vector<string>{"a,a.py,3,3,10.00,"});
}

TEST_CASE("grade-class: a full or deeply nested directory costs at most its own case",
          "[grade_class][sandbox]") {
  require_sandbox();
  require_installed("python3");
  const string program = R"(import os
n = int(input())
for _ in range(6000 * (n == 2)): os.mkdir('d'); os.chdir('d')
for name in 'abc' * (n == 1): os.posix_fallocate(os.open(name, os.O_CREAT | os.O_WRONLY), 0, 200 << 20)
print('twice', 2 * n))";
  CHECK_MATCHES(ClassFixture(FileContents{{"a.py", program}}).grade_class().at(0),
                "a.py,a.py,2,3,6.67,.*No space left on device.*Failed case 1");
}

TEST_CASE("grade-class: no process outlives its submission, even after setsid",
          "[grade_class][sandbox]") {
  require_installed("python3");
  ClassFixture fixture(FileContents{{"a.py", make_detached_sleeper() + kCorrectPython}});
  CHECK(fixture.grade_class({GENERATE(Command(), Command{"--no-sandbox"})}) ==
        vector<string>{"a.py,a.py,3,3,10.00,"});
  CHECK(count_marked_processes() == 0);
}

TEST_CASE("grade-class: a signal leaves no process, no temporary directory and no partial row",
          "[grade_class][sandbox]") {
  require_installed("python3");
  const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
  const ClassFixture fixture({{"a.go", ""}, {"b.py", make_detached_sleeper() + "child.wait()"}});
  CHECK_THAT(
      interrupt_command(fixture.make_command(), signal, /*process_count=*/1),
      Catch::Matchers::Matches("student,[a-z_,]*\na.go,,,3,,\".*\",\ngrade-class: a.go: .*\n"));
  CHECK(wait_until([&] { return fs::is_empty(fixture.get_path("tmp")); }));
}

TEST_CASE("grade-class: no process survives a SIGKILL of its grading process",
          "[grade_class][sandbox]") {
  require_sandbox();
  require_installed("python3");
  const ClassFixture fixture(FileContents{{"a.py", make_detached_sleeper() + "child.wait()"}});
  const Process grader = start_in_background(fixture.make_command(), make_temporary_file());
  REQUIRE(wait_until([] { return count_marked_processes() == 1; }));
  const string id = to_string(grader.get_id());
  kill(std::stoi(read_file("/proc/" + id + "/task/" + id + "/children")), SIGKILL);
  CHECK(grader.wait_for_exit().exit_code == 2);
  CHECK(wait_until([] { return count_marked_processes() == 0; }));
}

TEST_CASE("grade-class: without a working bubblewrap it stops, and names --no-sandbox last",
          "[grade_class][sandbox]") {
  const ClassFixture fixture(FileContents{{"a.go", ""}});
  const auto check_stops = [&](const string& error) {
    const ProcessResult result =
        run_command({"env", "PATH=" + fixture.get_path("bin"), get_build_path("grade-class"),
                     fixture.get_path("term.cases"), fixture.get_path("class")});
    CHECK(result.exit_code == 2);
    CHECK_MATCHES(result.output, "grade-class: cannot start the sandbox: " + error +
                                     ". Install bubblewrap.* --no-sandbox\n");
  };
  check_stops("bwrap is not on PATH");
  fixture.add_script("bin/bwrap",
                     "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
  check_stops("bwrap: setting up uid map: Permission denied");
}

TEST_CASE("grade-class: numpy, OpenCV and matplotlib work in the sandbox",
          "[grade_class][sandbox]") {
  require_sandbox();
  const string imports = "import numpy, cv2, matplotlib.pyplot\n";
  const string search_path = "PATH=/usr/bin:/bin";  // the system's packages
  const string probe_script =
      "from importlib.util import find_spec\n"
      "assert all(map(find_spec, ['numpy', 'cv2', 'matplotlib']))";
  if (run_command({"env", search_path, "python3", "-c", probe_script}).exit_code != 0)
    SKIP_TEST("the system's Python lacks numpy, OpenCV or matplotlib");
  const string cache_check = "import glob\nassert glob.glob('.cache/matplotlib/fontlist*')\n";
  ClassFixture fixture(FileContents{{"a.py", cache_check + imports + kCorrectPython}},
                       "case=a\ninput=3\noutput=twice 6\n");
  CHECK(fixture.grade_class({.variables = {search_path}}) ==
        vector<string>{"a.py,a.py,1,1,10.00,"});
}

}  // namespace grading::test
