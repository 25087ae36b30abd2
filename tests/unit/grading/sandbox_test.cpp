#include "grading/execution/sandbox.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "grading/execution/executor.h"
#include "support/class_fixture.h"

namespace grading::test {
namespace {

// A toolchain directory with a private file inside it, a working directory, and a file outside.
struct SandboxFixture {
  SandboxFixture() {
    require_sandbox();
    for (const char* path : {"tools/lib/module", "tools/course/secret", "work/own", "outside"})
      files.add_file(path, "text\n");
  }

  // Returns whether `script` succeeds in the sandbox. It must succeed outside it.
  [[nodiscard]] bool is_allowed(const string& script, const string& interpreter = "sh") const {
    const Sandbox sandbox({.readable_paths = {files.get_path("tools")},
                           .private_paths = {files.get_path("tools/course")}},
                          files.get_path("work"));
    ExecutionOptions options = {.working_directory = files.get_path("work"), .sandbox = &sandbox};
    const auto succeeds = [&] {
      return execute_on_terminal({interpreter, "-c", script}, "line\n", options)
                 .process.exit_code == 0;
    };
    const bool succeeds_in_sandbox = succeeds();
    options.sandbox = nullptr;
    CAPTURE(script);
    CHECK(succeeds());
    return succeeds_in_sandbox;
  }

  ClassFixture files{{}};
};

}  // namespace

TEST_CASE_METHOD(SandboxFixture,
                 "Sandbox: allows the system, the toolchain and the working directory",
                 "[sandbox]") {
  for (const char* script :
       {"cat /etc/passwd ../tools/lib/module own", "cat /dev/stdin >/dev/stdout 2>/dev/null",
        "mkdir d && echo a >d/a && : >d/a && chmod 600 d/a && touch d/a && rm -r d"})
    CHECK(is_allowed(script));
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: denies every other file", "[sandbox]") {
  for (const char* script :
       {"cat ../outside", "cat ../tools/course/secret", "ls ..", "ln -f ../outside link",
        "ln -sf ../outside symlink && cat symlink", "cat /proc/$PPID/environ", "cd /proc/$PPID/cwd",
        "echo a >>../tools/lib/module", "echo a >../new", "rm ../outside"}) {
    CAPTURE(script);
    CHECK_FALSE(is_allowed(script));
  }
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: ignores a change of metadata", "[sandbox]") {
  CHECK_FALSE(is_allowed("chmod +x ../outside; ls -l ../outside | grep ^-..x"));
  CHECK_FALSE(
      is_allowed("touch -c -t 200001010000 ../outside; test own -nt ../outside -a "
                 "../tools/lib/module -nt ../outside"));
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: closes inherited descriptors", "[sandbox]") {
  const File file = make_temporary_file("text\n");
  const int inherited_fd = dup(get_descriptor(file));
  CHECK_FALSE(is_allowed("test -e /proc/self/fd/" + to_string(inherited_fd)));
  close(inherited_fd);
}

TEST_CASE_METHOD(SandboxFixture, "Sandbox: denies sockets", "[sandbox]") {
  const string python = "/usr/bin/python3";  // another may lie outside the readable paths
  require_installed(python);
  CHECK(is_allowed("import socket; socket.socketpair()", python));
  CHECK_FALSE(is_allowed("import socket; socket.create_server(('127.0.0.1', 0))", python));
  CHECK_FALSE(is_allowed("import socket; socket.socket(socket.AF_UNIX)", python));
}

#ifdef __linux__
TEST_CASE_METHOD(SandboxFixture, "Sandbox: denies signals to the grader", "[sandbox]") {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, /*query the ABI version*/ 1) < 6)
    SKIP_TEST("Landlock restricts signals from Linux 6.12");
  CHECK_FALSE(is_allowed("kill -0 $PPID"));
  CHECK(is_allowed("kill -0 $$"));
}
#endif

TEST_CASE("find_private_system_paths: lists the files that only root may read", "[sandbox]") {
  require_sandbox();
  const Paths paths = find_private_system_paths();
  CHECK(ranges::contains(paths, "/etc/shadow"));
  CHECK_FALSE(ranges::contains(paths, "/etc/passwd"));
}

}  // namespace grading::test
