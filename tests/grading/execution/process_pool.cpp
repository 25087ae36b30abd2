#include "grading/execution/process_pool.h"

#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <map>
#include <thread>

#include "grading/execution/signals.h"
#include "grading/util/files.h"
#include "grading/util/system_error.h"

namespace grading {
namespace {

using Job = std::function<string(const fs::path& temporary_directory)>;

// A forked process that runs one job. The destructor terminates it, if it is still running.
class Worker {
 public:
  explicit Worker(const Job& job) : id_(fork()) {
    check_system_call(id_ != -1, "fork");
    if (id_ == 0) run_in_child(job);
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    if (has_exited()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }

  bool has_exited() {
    int status = 0;
    if (!wait_status_ && waitpid(id_, &status, WNOHANG) != 0) wait_status_ = status;
    return wait_status_.has_value();
  }

  [[nodiscard]] JobResult get_result() const {
    string text = read_contents(result_file_);
    if (wait_status_ == 0) return text;
    return std::unexpected(text.empty() ? "the grading process was killed, or TMPDIR is full"
                                        : text);
  }

 private:
  // Ends with _exit(), since the destructors of the parent's objects must not run here.
  [[noreturn]] void run_in_child(const Job& job) {
    reset_signals();
    const DeferredSignals deferred_signals;  // the job then stops its program, and returns
    setpgid(0, 0);  // after Ctrl-Z or a kill of the parent's group, the limits are still enforced
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    const bool has_succeeded = getppid() == parent_id_ && write_job_result(job);
    remove_directory(directory_.get_path());  // the parent may be dead
    _exit(has_succeeded && !DeferredSignals::has_pending_signal() ? 0 : 1);
  }

  // Writes what `job` returns, or else the message of its exception.
  bool write_job_result(const Job& job) {
    const int fd = get_descriptor(result_file_);
    try {
      const string result = job(directory_.get_path());
      if (std::cmp_equal(write(fd, result.data(), result.size()), result.size())) return true;
      check_system_call(ftruncate(fd, 0) == 0, "write the result");
    } catch (const std::exception& error) {
      dprintf(fd, "%s", error.what());
    }
    return false;
  }

  TemporaryDirectory directory_;
  File result_file_ = make_temporary_file();
  pid_t parent_id_ = getpid();
  pid_t id_;
  optional<int> wait_status_;
};

}  // namespace

void run_process_pool(const JobBatch& batch) {
  constexpr std::chrono::milliseconds kPollInterval(5);
  // The extra job runs while another waits for the kernel to create or destroy its namespaces.
  const size_t max_worker_count = std::thread::hardware_concurrency() + 1;
  const DeferredSignals deferred_signals;  // destroyed last, so a signal acts after the cleanup
  std::map<size_t, Worker> workers;
  std::map<size_t, JobResult> results;  // that wait for an earlier job's result
  size_t started_count = 0;
  size_t handled_count = 0;
  const auto has_exited = [](auto& entry) { return entry.second.has_exited(); };
  while (handled_count < batch.job_count && !DeferredSignals::has_pending_signal()) {
    if (results.contains(handled_count)) {
      batch.handle_result(handled_count, results.extract(handled_count).mapped());
      ++handled_count;
    } else if (workers.size() < max_worker_count && started_count < batch.job_count) {
      const size_t index = started_count++;
      try {
        workers.try_emplace(index, std::bind_front(batch.run_job, index));
      } catch (const std::system_error& error) {  // such as a full disk
        results[index] = std::unexpected(error.what());
      }
    } else if (const auto worker = ranges::find_if(workers, has_exited); worker != workers.end()) {
      results[worker->first] = worker->second.get_result();
      workers.erase(worker);
    } else {
      batch.report_progress(started_count - workers.size());
      std::this_thread::sleep_for(kPollInterval);
    }
  }
}

}  // namespace grading
