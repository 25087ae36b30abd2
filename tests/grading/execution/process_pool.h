// Runs jobs in parallel, each in its own process and with its own temporary directory.
#pragma once

#include <expected>
#include <functional>

#include "grading/util/directories.h"

namespace grading {

using JobResult = std::expected<string, string>;  // what the job returned, or its error

struct JobBatch {
  size_t job_count;

  // Runs in the job's process.
  std::function<string(size_t index, const fs::path& temporary_directory)> run_job;

  // Called in this process, in order of `index`.
  std::function<void(size_t index, const JobResult& result)> handle_result;
  std::function<void(size_t finished_count)> report_progress = [](size_t /*finished_count*/) {};
};

// Runs one job more than there are cores. If this process ends, even by SIGKILL, every job is
// terminated and its directory removed.
void run_process_pool(const JobBatch& batch);

}  // namespace grading
