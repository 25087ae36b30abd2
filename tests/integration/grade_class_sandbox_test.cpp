// grade-class: what a submission can reach, and what it leaves behind.
#include <csignal>

#include "support/class_fixture.h"
#include "support/interruption.h"

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace grading::test {
namespace {

// Returns Python that starts a marked process in a new session, which ignores SIGHUP.
string make_detached_sleeper() {
  return "import signal, subprocess\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
         "child = subprocess.Popen(['sleep', '" +
         get_sleep_marker() + "'], start_new_session=True)\n";
}

}  // namespace

TEST_CASE("grade-class: a submission cannot read the cases, the download or the instructor's files",
          "[grade_class][sandbox]") {
  require_sandbox();
  require_installed("python3");
  ClassFixture fixture(FileContents{{"a.py", kCorrectPython}});
  fixture.add_file("solution.py", kCorrectPython);
  fixture.add_file("reports/old.txt", kCorrectPython);
  fixture.add_file("class/b.c", "#include \"" + fixture.get_path("term.cases") + "\"");
  const vector<string> targets = {"term.cases", "class/a.py", "solution.py", "reports/old.txt"};
  for (size_t index = 0; index < targets.size(); ++index)
    fixture.add_file("class/c" + to_string(index) + ".py",
                     "open('" + fixture.get_path(targets[index]) + "')\n" + kCorrectPython);
  fixture.add_file("class/d.py",
                   "import os\nos.listdir('..')\n" + string(kCorrectPython));  // other directories

  const vector<string> rows = fixture.grade_class({{"--reports", "reports"}});
  REQUIRE(rows.size() == 7);
  CHECK(rows[0] == "a.py,a.py,3,3,10.00,");
  for (size_t index = 1; index < rows.size(); ++index)
    CHECK_THAT(rows[index], Catch::Matchers::Matches(".*,0,3,0.00,.*Permission denied.*"));
  CHECK(fixture.grade_class({{"--no-sandbox", "--student", "c0"}}) ==
        vector<string>{"c0.py,c0.py,3,3,10.00,"});
}

TEST_CASE("grade-class: limits the total size of a working directory", "[grade_class][sandbox]") {
  require_installed("python3");
  require_proc_file_system();
  const string allocate =
      "import os, time\nfor name in 'abc':\n"
      "  fd = os.open(name, os.O_CREAT | os.O_WRONLY)\n"
      "  os.posix_fallocate(fd, 0, 100 << 20)\n";
  ClassFixture fixture({{"a.py", allocate + kCorrectPython},
                        {"b.py", allocate + "  os.remove(name)\ntime.sleep(60)"},
                        {"c.py", "import os\nos.mkdir('locked', 0o300)\nopen('locked/a', 'w')"}});
  const vector<string> rows = fixture.grade_class();  // which checks that all are removed
  REQUIRE(rows.size() == 3);
  CHECK_CONTAINS(rows[0], "0.00,stopped: wrote more than 256 MiB of files. Failed cases 1-3");
  CHECK_CONTAINS(rows[1], "0.00,stopped: wrote more than 256 MiB of files. Failed cases 1-3");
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
      Catch::Matchers::Matches("student,[a-z,]*\na.go,,,3,,\".*\"\ngrade-class: a.go: .*\n"));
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

TEST_CASE("grade-class: without Landlock it stops, and names --no-sandbox",
          "[grade_class][sandbox]") {
  require_sandbox();
#ifdef __linux__
  const auto hide_landlock = [] {
    std::array<sock_filter, 4> filter = {
        {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog program = {filter.size(), filter.data()};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
  };
  const ClassFixture fixture(FileContents{{"a.c", "int main() {}"}});
  const File output = make_temporary_file();
  const auto run_without_landlock = [&](const vector<string>& arguments) {
    return Process(fixture.make_command({arguments}), STDIN_FILENO, get_descriptor(output),
                   hide_landlock)
        .wait_for_exit();
  };
  CHECK(run_without_landlock({}).exit_code == 2);
  CHECK_THAT(read_contents(output),
             Catch::Matchers::Matches("grade-class: cannot use Landlock.*--no-sandbox.*\n"));
  CHECK(run_without_landlock({"--no-sandbox"}).exit_code == 0);
#endif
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
  ClassFixture fixture(FileContents{{"a.py", imports + kCorrectPython}},
                       "case=a\ninput=3\noutput=twice 6\n");
  CHECK(fixture.grade_class({.variables = {search_path}}) ==
        vector<string>{"a.py,a.py,1,1,10.00,"});
}

}  // namespace grading::test
