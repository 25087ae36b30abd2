#include "grading/execution/sandbox.h"

#include <unistd.h>

#include <csignal>

#include "grading/execution/executor.h"
#include "support/class_fixture.h"

namespace grading::test {
namespace {

// A toolchain directory with private paths inside it, a submission, and a file outside.
struct SandboxFixture {
  SandboxFixture() {
    require_sandbox();
    for (const char* path : {"tools/lib/module", "tools/course/secret", "tools/course/venv/module",
                             "tools/solution", "work/own", "outside"})
      files.add_file(path, "text\n");
    fs::create_directory_symlink("tools", files.get_path("link"));
  }

  // In `script`, $0 is the fixture's root and $1 is this process's id.
  [[nodiscard]] ExecutionResult execute_script(const string& script,
                                               bool uses_sandbox = true) const {
    const Sandbox sandbox(
        {.readable_paths = {files.get_path("link"), files.get_path("tools/course/venv")},
         .private_paths = {files.get_path("tools/course"), files.get_path("tools/solution")}},
        get_build_path("grade-class"));
    return execute_on_terminal(
        {"sh", "-c", script, files.get_path(""), to_string(getpid())}, "line\n",
        {.directory = files.get_path("work"), .sandbox = uses_sandbox ? &sandbox : nullptr});
  }

  [[nodiscard]] ProcessResult run_script(const string& script, bool uses_sandbox = true) const {
    return execute_script(script, uses_sandbox).process;
  }

  // Checks that `script` succeeds only without the sandbox.
  void check_denied(const string& script) const {
    CAPTURE(script);
    CHECK(run_script(script).exit_code != 0);
    CHECK(run_script(script, /*uses_sandbox=*/false).exit_code == 0);
  }

  ClassFixture files{{}};
};

}  // namespace

TEST_CASE_METHOD(SandboxFixture,
                 "Sandbox: allows the system, the toolchain and its own directories", "[sandbox]") {
  for (const char* script :
       {"cat /etc/passwd $0/link/lib/module $0/tools/course/venv/module own",
        "cat /dev/stdin >/dev/stdout 2>/dev/null && echo a >/dev/tty",
        "echo a >own && touch ~/a /tmp/a /dev/shm/a && chmod 600 own && rm own a"}) {
    const ProcessResult result = run_script(script);
    CAPTURE(script, result.output);
    CHECK(result.exit_code == 0);
  }
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: denies every other file", "[sandbox]") {
  for (const char* script :
       {"cat $0/outside", "cat $0/tools/course/secret", "cat $0/link/solution", "cat $0/work/own",
        "cat /proc/$PPID/exe >/dev/null", "echo a >>$0/tools/lib/module",
        "chmod +x $0/tools/lib/module", "rm $0/outside"})
    check_denied(script);
  CHECK(run_script("touch /a || touch /dev/a || touch /run/submission/a").exit_code != 0);
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: hides the grader's descriptors, process and namespaces",
                 "[sandbox]") {
  const File file = make_temporary_file("text\n");
  const int inherited_fd = dup(get_descriptor(file));
  check_denied("test -e /proc/self/fd/" + to_string(inherited_fd));
  close(inherited_fd);
  check_denied("kill -0 $1");
  for (const string name : {"ipc", "net", "pid", "user"})
    check_denied("test $(readlink /proc/self/ns/" + name + ") = '" +
                 fs::read_symlink("/proc/self/ns/" + name).string() + '\'');
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: limits each writable directory to 256 MiB",
                 "[sandbox]") {
  CHECK(run_script("for d in . /tmp /dev/shm; do echo $(($(stat -f -c '%b * %S' $d) >> 20)); done")
            .output == "256\n256\n256\n");
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: tells a fatal signal from an exit code", "[sandbox]") {
  const auto get_status = [&](const string& script) {
    const ProcessResult result = run_script(script);
    return std::pair(result.exit_code, result.signal);
  };
  CHECK(get_status("exit 139") == std::pair(139, 0));
  CHECK(get_status("kill -SEGV $$") == std::pair(0, SIGSEGV));
  CHECK(get_status("kill -PIPE $$") == std::pair(0, SIGPIPE));
  CHECK(get_status("kill -KILL $PPID; kill -KILL 0") == std::pair(0, SIGKILL));
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: its own failure is an error and no verdict",
                 "[sandbox]") {
  fs::remove_all(files.get_path("work"));
  CHECK_THROWS_WITH(run_script(":"), Catch::Matchers::StartsWith("bwrap: "));
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: a slow prompt precedes the line that it asks for",
                 "[sandbox]") {
  CHECK(execute_script("sleep 0.1; printf 22; read a").prompt_sizes == vector<size_t>{2});
}

}  // namespace grading::test
