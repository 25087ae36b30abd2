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

optional<string> find_missing_import(const string& output) {
  for (const char* pattern : kMissingImportPatterns)
    if (const vector<string> groups = Regex(pattern).find_match(output);
        !groups.empty() && !groups[1].starts_with("java."))  // every JDK has all of those
      return truncate_name(groups[1]);
  return std::nullopt;
}

}  // namespace

optional<EmptyGrade> find_host_error(const string& output) {
  // Only the start and the end are searched, since matching can take quadratic time.
  constexpr size_t kEdgeBytes = 8 << 10;
  const string text = output.substr(0, kEdgeBytes) + '\n' +
                      output.substr(output.size() - std::min(output.size(), kEdgeBytes));
  if (text.contains("internal compiler error") || text.contains("signal terminated program"))
    return EmptyGrade(EmptyGradeReason::kCompilerCrash);
  return find_missing_import(text).transform(
      [](const string& name) { return EmptyGrade(EmptyGradeReason::kMissingImport, name); });
}

}  // namespace grading
