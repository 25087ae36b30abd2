#include "grading/execution/resource_limits.h"

#include <sys/resource.h>

#include "grading/util/system_error.h"

namespace grading {
namespace {

bool set_limit(int resource, rlim_t soft_limit, rlim_t hard_limit) {
  const rlimit limit = {.rlim_cur = soft_limit, .rlim_max = hard_limit};
  return setrlimit(resource, &limit) == 0;
}

}  // namespace

double compute_default_timeout(size_t case_count) {
  constexpr size_t kMoodleActivitySeconds = 240;
  const size_t seconds_per_case = kMoodleActivitySeconds / case_count;  // Moodle rounds down too
  return std::max(static_cast<double>(seconds_per_case), kMinTimeoutSeconds);
}

string format_exceeded_limit(Resource resource, const ResourceLimits& limits) {
  switch (resource) {
    case Resource::kTime:
      return format_number("stopped: still running after %g s", limits.timeout_seconds);
    case Resource::kOutput:
      return format_number("stopped: printed more than %zu KiB", limits.max_output_kibibytes);
    case Resource::kMemory:
      return format_number("stopped: used more than %zu GiB of memory",
                           limits.max_memory_gibibytes);
  }
  std::unreachable();
}

void apply_process_limits() {
  constexpr rlim_t kStackBytes = 8 << 20;
  rlimit inherited{};
  getrlimit(RLIMIT_STACK, &inherited);
  check_system_call(set_limit(RLIMIT_STACK, kStackBytes, RLIM_INFINITY) ||
                        set_limit(RLIMIT_STACK, kStackBytes, inherited.rlim_max),
                    "raise the stack limit to 8 MiB, above this shell's ulimit -H -s");
  set_limit(RLIMIT_CORE, 0, 0);
}

void apply_file_size_limit() { set_limit(RLIMIT_FSIZE, kMaxDiskBytes, kMaxDiskBytes); }

}  // namespace grading
