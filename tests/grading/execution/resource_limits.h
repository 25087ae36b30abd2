// The resources that a graded program may use.
#pragma once

#include "grading/util/strings.h"

namespace grading {

enum class Resource { kTime, kOutput, kMemory, kDisk };

constexpr double kMinTimeoutSeconds = 8;

struct ResourceLimits {
  double timeout_seconds = kMinTimeoutSeconds;
  size_t max_output_kibibytes = 256;  // as on Moodle
  size_t max_memory_gibibytes = 1;
  size_t max_disk_mebibytes = 256;  // in its working directory, if it has one of its own
};

// Returns Moodle's default of 240 s divided by `case_count`, but at least kMinTimeoutSeconds.
double compute_default_timeout(size_t case_count);

// Says why a program that exceeded its limit on `resource` was stopped.
string format_exceeded_limit(Resource resource, const ResourceLimits& limits);

// Sets this process's stack limit to Moodle's 8 MiB, and disables core files.
void apply_process_limits();

// Stops this process from growing one file far beyond `limits.max_disk_mebibytes`.
void apply_file_size_limit(const ResourceLimits& limits);

}  // namespace grading
