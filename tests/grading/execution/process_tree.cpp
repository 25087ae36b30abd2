#include "grading/execution/process_tree.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <csignal>
#include <fstream>

#include "grading/util/system_error.h"

namespace grading {
namespace {

fs::path get_proc_path(pid_t id) { return "/proc/" + to_string(id); }

vector<pid_t> list_children(pid_t id) {
  vector<pid_t> children;
  for (const fs::path& thread : try_list_directory(get_proc_path(id) / "task")) {
    std::ifstream file(thread / "children");
    for (pid_t child = 0; file >> child;) children.push_back(child);
  }
  return children;
}

}  // namespace

ProcessTree::ProcessTree() : earlier_children_(list_children(getpid())) {
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

ProcessTree::~ProcessTree() {
  // The children of a killed root are reparented to this process, and become the next roots.
  for (vector<pid_t> roots = list_roots(); !roots.empty(); roots = list_roots()) {
    for (const pid_t id : roots) kill(id, SIGKILL);
    for (const pid_t id : roots) waitpid(id, nullptr, 0);
  }
}

void ProcessTree::bind_process_group([[maybe_unused]] pid_t group_id) const {
#ifdef __linux__
  // When one end of an asynchronous pipe is closed, the owner of the other end gets its signal.
  for (const int fd : {get_descriptor(kill_pipe_.read_end), get_descriptor(kill_pipe_.write_end)})
    check_system_call(fcntl(fd, F_SETOWN, -group_id) == 0 && fcntl(fd, F_SETSIG, SIGKILL) == 0 &&
                          fcntl(fd, F_SETFL, O_ASYNC) == 0,
                      "bind the program's process group to the grader");
#endif
}

vector<pid_t> ProcessTree::list_roots() const {
  vector<pid_t> roots = list_children(getpid());
  std::erase_if(roots, [&](pid_t id) { return ranges::contains(earlier_children_, id); });
  return roots;
}

vector<pid_t> ProcessTree::list_processes() const {
  vector<pid_t> ids = list_roots();
  for (size_t index = 0; index < ids.size(); ++index) ids.append_range(list_children(ids[index]));
  return ids;
}

Paths ProcessTree::list_threads() const {
  Paths threads;
  for (const pid_t id : list_processes())
    threads.append_range(try_list_directory(get_proc_path(id) / "task"));
  return threads;
}

double ProcessTree::sample_resident_mebibytes() const {
  double page_count = 0;
  for (const pid_t id : list_processes()) {
    double virtual_pages = 0;
    double resident_pages = 0;
    std::ifstream(get_proc_path(id) / "statm") >> virtual_pages >> resident_pages;
    page_count += resident_pages;
  }
  return page_count * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

bool ProcessTree::is_polling() const {
#ifdef __linux__
  constexpr std::array kPollingCalls = {
      SYS_pselect6, SYS_ppoll, SYS_epoll_pwait,
#ifdef SYS_select
      SYS_select,   SYS_poll,  SYS_epoll_wait,
#endif
  };
  return ranges::any_of(list_processes(), [&](pid_t id) {
    int call_number = 0;  // the file holds "running" unless the thread is blocked
    return std::ifstream(get_proc_path(id) / "syscall") >> call_number &&
           ranges::contains(kPollingCalls, call_number) && list_children(id).empty();
  });
#else
  return false;
#endif
}

}  // namespace grading
