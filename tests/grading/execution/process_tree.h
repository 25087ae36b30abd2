// Finds, measures and kills the processes of a graded program. Only Linux lists them; elsewhere
// only the program's process group is killed.
#pragma once

#include <sys/types.h>

#include "grading/util/directories.h"
#include "grading/util/files.h"

namespace grading {

// Every descendant that this process gains after the constructor, including orphans.
class ProcessTree {
 public:
  ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;

  // Kills and reaps every process of the tree.
  ~ProcessTree();

  // Makes the kernel kill the process group `group_id` when this process ends, even by SIGKILL.
  void bind_process_group(pid_t group_id) const;

  // Returns the directory in /proc of each thread.
  [[nodiscard]] Paths list_threads() const;

  // Resident memory, since Java, Node and the sanitizers reserve far more than they use.
  [[nodiscard]] double sample_resident_mebibytes() const;

  // Whether a main thread is blocked in select(), poll() or epoll_wait(), as Node's event loop is.
  // A process with children does not count, since it may be a wrapper such as bubblewrap.
  [[nodiscard]] bool is_polling() const;

 private:
  [[nodiscard]] vector<pid_t> list_roots() const;
  [[nodiscard]] vector<pid_t> list_processes() const;

  vector<pid_t> earlier_children_;  // such as a shell's process substitution
  Pipe kill_pipe_ = make_pipe();
};

}  // namespace grading
