#include "grading/submissions/host_errors.h"

#include "grading/util/escape.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

// The first group is the name of the import. One that starts with . or / is a file that the student
// did not submit, so it does not match.
constexpr std::array kMissingImportPatterns = {
    "ModuleNotFoundError: No module named '([^']+)'",
    "ImportError: ([^ :]+): cannot open shared object file",
    "Cannot find [a-z]+ '([^./][^']*)'",
    "fatal error: '?([^./ ][^ ':]*)(: No such file or directory|' file not found)",
    "error: package ([^ ]+) does not exist\n[[:space:]]*import ",
    "there is no package called [^[:alnum:]]*([[:alnum:].]+)",
};

// Moodle's jail has its own /tmp and /dev/shm, which the sandbox cannot offer.
constexpr const char* kSharedDirectoryPattern =
    "[Pp]ermission denied.*'/tmp/[^/']+'|/tmp/[^/ ]+ \\(Permission denied|"
    "_multiprocessing\\.SemLock\\(";

optional<string> find_missing_import(const string& output) {
  for (const char* pattern : kMissingImportPatterns)
    if (const vector<string> groups = Regex(pattern).find_match(output);
        !groups.empty() && !groups[1].starts_with("java."))  // every JDK has all of those
      return truncate_name(groups[1]);
  return std::nullopt;
}

}  // namespace

optional<Cause> find_host_error(const string& output) {
  // Only the start and the end are searched, since matching can take quadratic time.
  constexpr size_t kEdgeBytes = 8 << 10;
  const string text = output.substr(0, kEdgeBytes) + '\n' +
                      output.substr(output.size() - std::min(output.size(), kEdgeBytes));
  if (text.contains("No space left on device") || text.contains("Disk quota exceeded") ||
      text.contains("ENOSPC"))
    return make_full_disk_cause();
  if (text.contains("internal compiler error") || text.contains("signal terminated program"))
    return Cause("the compiler crashed or was killed; grade again, or set CC or CXX to another");
  if (const optional<string> name = find_missing_import(text)) {
    if (name == "morph" || name == "morph.hpp")
      return Cause("it imports " + *name + "; put the course's file at the top of the download");
    return Cause("it imports " + *name +
                 ", which is not installed; install it, or give 0 if Moodle lacks it too");
  }
  if (Regex(kSharedDirectoryPattern).has_match(text))
    return Cause(
        "the sandbox denied it /tmp or /dev/shm; read the program, and if it is harmless grade it "
        "with --student and --no-sandbox");
  return std::nullopt;
}

Cause make_full_disk_cause() {
  return {"the temporary directory is full; free some space or set TMPDIR, and grade again"};
}

}  // namespace grading
