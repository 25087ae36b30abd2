// The resources that a graded program may use.
#pragma once

#include "grading/util/strings.h"

namespace grading {

enum class Resource { kTime, kOutput, kMemory };

constexpr double kMinTimeoutSeconds = 8;
constexpr size_t kMaxDiskBytes = 256 << 20;  // in each writable directory of the sandbox

struct ResourceLimits {
  double timeout_seconds = kMinTimeoutSeconds;
  size_t max_output_kibibytes = 256;  // as on Moodle
  size_t max_memory_gibibytes = 1;
};

// Returns Moodle's default of 240 s divided by `case_count`, but at least kMinTimeoutSeconds.
double compute_default_timeout(size_t case_count);

// Says why a program that exceeded its limit on `resource` was stopped.
string format_exceeded_limit(Resource resource, const ResourceLimits& limits);

// Sets this process's stack limit to Moodle's 8 MiB, and disables core files.
void apply_process_limits();

// Limits each file that this process writes to kMaxDiskBytes.
void apply_file_size_limit();

}  // namespace grading
