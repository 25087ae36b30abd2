// run-cases, on shell scripts.
#include <unistd.h>

#include <csignal>

#include "grading/execution/executor.h"
#include "support/class_fixture.h"
#include "support/interruption.h"

namespace grading::test {
namespace {

constexpr int kAllPassed = 0;
constexpr int kSomeFailed = 1;
constexpr int kCouldNotRun = 2;

constexpr const char* kOneCase = "case=a\noutput=x\n";
constexpr const char* kOnePassed = "1 passed, 0 failed\n";

// Returns the report on the shell `script` for `cases`, with FILE for the case file's path.
string grade_script(const string& cases, const string& script, int expected_exit_code = kSomeFailed,
                    const Command& options = {}) {
  const ScopedFile file(cases);
  const ProcessResult result = run_command(concat_vectors<string>(
      {{get_build_path("run-cases"), file.path}, options, {"--", "sh", "-c", script}}));
  CHECK(result.exit_code == expected_exit_code);
  return replace_all(result.output, file.path, "FILE");
}

// Runs the shell `script`, in which "$0" is run-cases and "$1" is a file that holds `cases`.
ProcessResult run_in_shell(const string& cases, const string& script) {
  const ScopedFile file(cases);
  return run_command({"sh", "-c", script, get_build_path("run-cases"), file.path});
}

}  // namespace

TEST_CASE("run-cases --exact: compares bytes, apart from trailing newlines", "[run_cases]") {
  const string cases =
      "case=space\ninput=x\ny \noutput=x\ny\n"
      "case=good\ninput=x\n\noutput=w\noutput=x\n"
      "case=short\ninput=x\noutput=x\ny\n";
  CHECK(grade_script(cases, "cat", kSomeFailed, {"--exact"}) ==
        "FAILED FILE, case 1: space\n"
        "  line 2: expected 'y', found 'y '\n"
        "FAILED FILE, case 3: short\n"
        "  line 2: expected 'y', found the end of the output\n"
        "1 passed, 2 failed\n");
  CHECK_CONTAINS(grade_script(kOneCase, "echo x; printf 'y\r' >&2", kSomeFailed, {"--exact"}),
                 "found 'y\\r'");
}

TEST_CASE("run-cases: a program prints to a terminal that leaves its bytes unchanged",
          "[run_cases]") {
  for (const char* script : {"test -t 1 && test -t 2 && echo x", "echo x >/dev/stderr",
                             "echo x >/dev/tty", "[ $TERM = dumb ] && echo x"})
    CHECK(grade_script(kOneCase, script, kAllPassed, {"--exact"}) == kOnePassed);
  const string text = "a\tb\n\x03\x04\x13\x7F\xFF\n" + string(100'000, 'c') + '\n';
  CHECK(grade_script("case=a\ninput=" + text + "output=" + text, "cat", kAllPassed, {"--exact"}) ==
        kOnePassed);
}

TEST_CASE("run-cases: checks the exit status where a case asks, in addition to the output",
          "[run_cases]") {
  const string with_exit_code = "case=a\nexpected exit code=3\noutput=x\n";
  CHECK(grade_script(kOneCase, "echo x; exit 139", kAllPassed) == kOnePassed);
  CHECK(grade_script(with_exit_code, "echo x; exit 3", kAllPassed) == kOnePassed);
  CHECK_CONTAINS(grade_script(kOneCase, "echo x; exit 3", kSomeFailed, {"--exact"}),
                 "expected 0, found 3");
  CHECK_CONTAINS(grade_script(with_exit_code, "echo x"), "exit status: expected 3, found 0");
  CHECK_CONTAINS(grade_script(with_exit_code, "echo y; exit 3"), "expected 'x', found 'y'");
  CHECK_CONTAINS(grade_script(kOneCase, "echo x; kill -SEGV $$"), "ended by a signal");
  CHECK_CONTAINS(grade_script(kOneCase, "echo x; kill -PIPE $$"), "ended by a signal");
  CHECK_CONTAINS(grade_script(kOneCase, "echo Traceback; echo IndexError; exit 1"),
                 "  error: IndexError\n");
}

TEST_CASE("run-cases: stops a program beyond 256 KiB of output", "[run_cases]") {
  CHECK(grade_script(kOneCase, "yes x | head -c 262144", kAllPassed) == kOnePassed);
  for (const char* script : {"yes x | head -c 262145", "yes x"})
    CHECK_CONTAINS(grade_script(kOneCase, script), "stopped: printed more than 256 KiB");
}

TEST_CASE("run-cases: runs every case, however many timed out before it", "[run_cases]") {
  // No case has to finish in time.
  const ScopedFile file(repeat_text(kOneCase, 5));
  const Command command = {
      get_build_path("run-cases"), "--timeout", "0.01", file.path, "--", "sleep", "600"};
  const string output = execute_on_terminal(command, "", {{.timeout_seconds = 60}}).process.output;
  CHECK_CONTAINS(output, "case 5 of 5, 4 failed, 4 timed out");
  CHECK_CONTAINS(output, ", cases 1-5\n  stopped: still running after 0.01 s\nNext step: ");
}

TEST_CASE("run-cases: time spent waiting for a processor does not count", "[run_cases]") {
  require_installed("taskset");
  require_installed("python3");
  if (!fs::exists("/proc/self/schedstat")) SKIP_TEST("this kernel does not report waiting time");
  // Beside three busy loops, and at a low priority, the program gets under 0.1 s of its 1.2 s.
  const ScopedFile file("case=a\noutput=late\n");
  const string script =
      R"(for i in 1 2 3; do timeout 60 sh -c 'while :; do :; done' & loops="$loops $!"; done
      "$0" --timeout 1 "$1" -- nice -n 7 "$2" -S -c 'import time
start = time.time()
while time.time() < start + 1.2: pass
print("late")'; kill $loops)";
  const string python =
      trim_whitespace(run_command({"python3", "-c", "import sys; print(sys.executable)"}).output);
  const string processor =
      trim_whitespace(run_command({"cut", "-d", " ", "-f", "39", "/proc/self/stat"}).output);
  CHECK(run_command({"taskset", "-c", processor, "sh", "-c", script, get_build_path("run-cases"),
                     file.path, python})
            .output == kOnePassed);
}

TEST_CASE("run-cases: time during which it is suspended does not count", "[run_cases]") {
  // The program suspends the grader for longer than the timeout, and then needs its input.
  const string script = "kill -STOP $PPID; sleep 1.2; kill -CONT $PPID; cat";
  CHECK(grade_script("case=a\ninput=x\noutput=x\n", script, kAllPassed, {"--timeout", "1"}) ==
        kOnePassed);
}

TEST_CASE("run-cases: shows progress on a terminal, and erases it before the report",
          "[run_cases]") {
  const ScopedFile file(repeat_text(kOneCase, 2));
  const Command command = {get_build_path("run-cases"), file.path, "--", "echo", "y"};
  const string progress = "case 2 of 2, 1 failed, 0 timed out";
  CHECK_CONTAINS(execute_on_terminal(command, "").process.output,
                 progress + '\r' + string(progress.size(), ' ') + "\rFAILED");
}

TEST_CASE("run-cases: a file that Moodle would misparse or corrupt needs --exact", "[run_cases]") {
  const auto check_needs_exact = [](const string& cases, const string& message) {
    CHECK_CONTAINS(grade_script(cases, "wc -c", kCouldNotRun), message);
    CHECK(grade_script(cases, "echo $(wc -c)", kAllPassed, {"--exact"}) == kOnePassed);
  };
  check_needs_exact("case=a\ninput=1\n" + string(4'096, 'a') + "\noutput=4099\n",
                    "FILE: case 1: Moodle's terminal would truncate line 2 of the input at 4095 "
                    "bytes; run-cases --exact");
  check_needs_exact("case=a\ninput=a\x04\noutput=3\n", "the byte 0x04 in line 1");
  check_needs_exact("case=a\noutput=0\nfail message=hidden\n", "FILE: line 3: Moodle would parse");
}

TEST_CASE("run-cases: stops a program whose processes together exceed 1 GiB", "[run_cases]") {
  require_proc_file_system();
  // tail holds an entire line in memory until its input ends, which is after `command`.
  const auto hold_memory_during = [](const string& command) {
    return "{ head -c 600000000 /dev/zero; " + command + "; } | tail -n 1 >/dev/null";
  };
  CHECK(grade_script(kOneCase, hold_memory_during(":") + "; echo x", kAllPassed) == kOnePassed);
  const string holder = hold_memory_during("sleep 600");
  CHECK_CONTAINS(grade_script(kOneCase, holder + " & " + holder),
                 "stopped: used more than 1 GiB of memory");
}

TEST_CASE("run-cases: a signal ends the program and its children, and then run-cases",
          "[run_cases]") {
  const int signal = GENERATE(SIGINT, SIGHUP, SIGQUIT, SIGTERM, SIGKILL);
  const ScopedFile file(kOneCase);
  const string script = "trap '' INT HUP QUIT TERM; sleep " + get_sleep_marker() + " & wait";
  interrupt_command({get_build_path("run-cases"), file.path, "--", "sh", "-c", script}, signal,
                    /*process_count=*/1);
}

TEST_CASE("run-cases: leaves alone a child that it inherited", "[run_cases]") {
  const ProcessResult result = run_in_shell(
      kOneCase, R"(sh -c '(sleep 0.3; echo alive) & exec "$0" "$1" -- echo x' "$0" "$1" | cat)");
  CHECK_CONTAINS(result.output, "alive");
}

TEST_CASE("run-cases: a program gets Moodle's locale, no colour, and the caller's other variables",
          "[run_cases]") {
  const string script =
      R"(LC_ALL=pt_BR.UTF-8 LANGUAGE=pt FORCE_COLOR=1 TERM=xterm OTHER=kept "$0" "$1" -- )"
      "sh -c 'echo $LC_ALL $TERM ${LANGUAGE--} ${FORCE_COLOR--} $OTHER'";
  CHECK(run_in_shell("case=a\noutput=\"C.UTF-8 dumb - - kept\"\n", script).output == kOnePassed);
}

TEST_CASE("run-cases: the stack limit is 8 MiB whatever the caller's", "[run_cases]") {
  const string limit = GENERATE(as<string>{}, "2048", "$(ulimit -H -s)");
  CHECK(run_in_shell("case=a\noutput=8192\n",
                     "ulimit -S -s " + limit + R"(; "$0" "$1" -- sh -c 'ulimit -s')")
            .output == kOnePassed);
}

TEST_CASE("run-cases: Node finds global modules", "[run_cases]") {
  require_installed("node");
  const ClassFixture fixture({});
  fixture.add_file("modules/answer.js", "console.log('x')");
  fixture.add_script("bin/npm", "echo " + fixture.get_path("modules"));
  CHECK(run_in_shell(kOneCase, "PATH=" + fixture.get_path("bin") +
                                   R"sh(:$PATH "$0" "$1" -- node -e "require('answer')")sh")
            .output == kOnePassed);
}

TEST_CASE("run-cases: an ignored SIGCHLD or a closed standard input changes no verdict",
          "[run_cases]") {
  const ScopedFile file("case=a\ninput=x\noutput=x\n");
  const File output = make_temporary_file();
  const Process process({get_build_path("run-cases"), "--exact", file.path, "--", "cat"},
                        STDIN_FILENO, get_descriptor(output), [] {
                          std::signal(SIGCHLD, SIG_IGN);
                          close(STDIN_FILENO);
                        });
  CHECK(process.wait_for_exit().exit_code == kAllPassed);
  CHECK(read_contents(output) == kOnePassed);
}

TEST_CASE("run-cases: shows a repeated failure once, but TAP has a line for each case",
          "[run_cases]") {
  const string cases =
      "case=a\ninput=x\noutput=x\n"
      "case=b # TODO\ninput=2\noutput=x\n"
      "case=c\ninput=2\noutput=x\n";
  CHECK(grade_script(cases, "cat") ==
        "FAILED FILE, cases 2, 3\n"
        "  line 1: expected 'x', found '2'\n"
        "1 passed, 2 failed\n");
  CHECK(grade_script(cases, "cat", kSomeFailed, {"--tap"}) ==
        "1..3\n"
        "ok 1 - a\n"
        "not ok 2 - b \\# TODO\n"
        "#   line 1: expected 'x', found '2'\n"
        "not ok 3 - c\n"
        "#   line 1: expected 'x', found '2'\n"
        "# 1 passed, 2 failed\n");
}

TEST_CASE("run-cases: shows a crash before the answer once, and a later one with its mismatch",
          "[run_cases]") {
  const string cases = "case=a\noutput=x w\ncase=b\noutput=y w\n";
  CHECK(grade_script(cases, "echo ImportError; exit 1") ==
        "FAILED FILE, cases 1, 2\n"
        "  exit status: expected 0, found 1\n"
        "  error: ImportError\n"
        "0 passed, 2 failed\n");
  CHECK_CONTAINS(grade_script(cases, "echo x z; exit 1"), "expected 'x w', found 'x z'");
}

TEST_CASE("run-cases: the next step reproduces a crash, or else explains a wrong answer",
          "[run_cases]") {
  const ClassFixture fixture({});
  const auto make_case = [](const string& name, const string& other_name) {
    return "case=a\ninput=" +
           make_flat_spec({name, other_name}, /*k=*/1, {name + repeat_text(" 0.1", 10)})
               .format_input() +
           "output=" + name + "\n1 0\n0 0\nAccuracy: 1.0000\n";
  };
  const string path = fixture.get_path("it's $x.cases");
  write_file(path, make_case("b", "a") + make_case("c", "b") + make_case("d", "b"));
  const auto run_next_step = [&](const string& script) {
    const vector<string> lines = split_lines(
        run_command({get_build_path("run-cases"), path, "--", "sh", "-c", script}).output);
    const string heading = "Next step: ";
    const string& line = lines.at(lines.size() - 2);
    return line.starts_with(heading) ? run_command({"sh", "-c", line.substr(heading.size())}).output
                                     : "none";
  };
  const string answer = "echo 'b 1 0 0 0'; echo Accuracy: 1.0000";
  CHECK(run_next_step("grep '^d ' && kill -SEGV $$; " + answer).starts_with("d 0.1"));
  const string explanation = run_next_step(answer);
  CHECK(explanation.starts_with("Block 1"));
  CHECK(explanation.ends_with("\nc\n1 0\n0 0\nAccuracy: 1.0000\n"));
  CHECK(run_next_step("./absent") == "none");
}

TEST_CASE("run-cases: the README's sanitizer flags give the line of an index error",
          "[run_cases]") {
  const auto [compiler, file, source] = GENERATE(table<string, string, string>(
      {{"g++", "a.cpp",
        "#include <array>\nint main(int n, char**) {\n std::array<int, 1> a{}; return a[n]; }"},
       {"gcc", "a.c",
        "#include <stdlib.h>\nint main(int n, char** v) { int* a = calloc(1, 4);\n return a[n]; "
        "}"}}));
  require_installed(compiler);
  const ClassFixture fixture({});
  fixture.add_file(file, source);
  const string program = fixture.get_path("program");
  if (run_command(
          {compiler, "-g", "-fsanitize=address,undefined", fixture.get_path(file), "-o", program})
          .exit_code != 0)
    SKIP_TEST(compiler + " has no sanitizers");
  CHECK_CONTAINS(grade_script(kOneCase, program), "  location: " + file + ":3\n");
}

TEST_CASE("run-cases: --list prints the names, and --input one input", "[run_cases]") {
  const string cases = "case=a\noutput=x\ncase=b # TODO\ninput=2\n3\noutput=x\n";
  CHECK(grade_script(cases, "", kAllPassed, {"--list"}) == "a\nb # TODO\n");
  CHECK(grade_script(cases, "", kAllPassed, {"--input", "2"}) == "2\n3\n");
}

TEST_CASE("run-cases: stops with status 2 where it cannot give a verdict", "[run_cases]") {
  for (const string tag :
       {"program to run", "variation", "input end", "output end", "multiline end", "time limit"})
    CHECK(grade_script(kOneCase + replace_all(tag, " ", "") + " = 1\n", "cat", kCouldNotRun) ==
          "run-cases: FILE: line 3: the tag '" + tag + "' is not supported\n");
  CHECK(grade_script("", "cat", kCouldNotRun) ==
        "run-cases: FILE: no line starts with case=; save the file as plain UTF-8\n");
  CHECK(grade_script("case=a\x1B\ninput=1\n", "cat", kCouldNotRun) ==
        "run-cases: FILE: case 'a\\u{1b}' has no output=\n");
  CHECK(grade_script(kOneCase, "cat", kCouldNotRun, {"--only", "2"}) ==
        "run-cases: FILE ends at case 1\n");
  CHECK(grade_script(kOneCase, "", kCouldNotRun, {"--", "./absent"}) ==
        "run-cases: cannot run ./absent: No such file or directory\n");
  CHECK(grade_script(kOneCase, "", kCouldNotRun, {"/"}) ==
        "run-cases: cannot read /: Is a directory\n");
  CHECK(grade_script(kOneCase, "", kCouldNotRun, {"/dev/zero"}) ==
        "run-cases: /dev/zero exceeds the size limit of 128 MiB\n");
  const ProcessResult no_command = run_command({get_build_path("run-cases"), "any.cases"});
  CHECK(get_first_line(no_command.output) == "run-cases: expected a command after --");
  CHECK(no_command.exit_code == kCouldNotRun);
}

TEST_CASE("run-cases --input: ends silently if its pipe is closed", "[run_cases]") {
  const string cases = "case=a\ninput=" + repeat_text("line\n", 100'000) + "output=x\n";
  CHECK(run_in_shell(cases, R"(trap '' PIPE; "$0" --input 1 "$1" | head -n 1)").output == "line\n");
}

TEST_CASE("run-cases: a report that cannot be written gives status 2", "[run_cases]") {
  const string arguments = GENERATE(as<string>{}, "-- echo x", "--tap -- echo y", "--list");
  const string redirection = GENERATE(as<string>{}, ">/dev/full", ">&-");
  const ProcessResult result =
      run_in_shell(kOneCase, R"("$0" "$1" )" + arguments + ' ' + redirection);
  CHECK(result.output == "run-cases: cannot write the report\n");
  CHECK(result.exit_code == kCouldNotRun);
}

}  // namespace grading::test
