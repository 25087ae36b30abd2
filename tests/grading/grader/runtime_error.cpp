#include "grading/grader/runtime_error.h"

#include <ranges>

#include "grading/util/escape.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

constexpr size_t kMaxMatchedLineBytes = 1000;  // matching can take quadratic time

bool is_indented(const string& line) { return line.starts_with(' ') || line.starts_with('\t'); }

// Returns the error that a sanitizer reports, without addresses. It reports abort() too, but the
// assertion or exception that called it says more.
optional<string> find_sanitizer_error(const vector<string>& lines) {
  static const Regex kError("(runtime error: .*)|^SUMMARY: (AddressSanitizer: [^ ]+)");
  for (const string& line : lines)
    if (const vector<string> groups = kError.find_match(line.substr(0, kMaxMatchedLineBytes));
        !groups.empty() && !groups[2].ends_with("ABRT"))
      return truncate_for_display(groups[1] + groups[2]);
  return std::nullopt;
}

// Every runtime names an uncaught error on a line that is not indented, and indents the stack
// trace. An indented line after it that is no stack frame continues the message.
optional<string> find_error_message(const vector<string>& lines) {
  for (const string& line : lines)  // `java File.java` compiles before it runs
    if (const size_t offset = line.find(": error: ");
        offset != string::npos && line.contains(".java:"))
      return truncate_for_display(line.substr(offset + std::size(": error: ") - 1));

  const auto from_error = ranges::find_last_if(lines, [](const string& line) {
    return !is_indented(line) && find_error_name(line) != string::npos;
  });
  if (from_error.empty()) return std::nullopt;
  string message = from_error[0];
  // In C and C++ the function's signature comes first, and may have a kilobyte of template names.
  if (const size_t offset = message.rfind(": Assertion "); offset != string::npos)
    message.erase(0, offset + std::size(": ") - 1);
  if (from_error.size() > 1 && is_indented(from_error[1]) &&
      !trim_whitespace(from_error[1]).starts_with("at "))
    message += ' ' + trim_whitespace(from_error[1]);
  return truncate_for_display(message);
}

bool is_library_path(const string& path) {
  static const Regex kLibraryPath(
      "^<|^node:|/lib(64)?/python|-packages/|/node_modules/|/include/|(^|/)morph\\.(py|hpp)$|"
      "/(libsanitizer|compiler-rt)/");
  return kLibraryPath.has_match(path);
}

// Returns the first location in `lines` that is in no library. The last two groups of `pattern` are
// the path and the line number.
optional<string> find_own_location(ranges::input_range auto&& lines, const string& pattern) {
  const Regex regex(pattern);
  for (const string& line : lines) {
    const vector<string> groups = regex.find_match(line.substr(0, kMaxMatchedLineBytes));
    if (groups.empty()) continue;
    const string& path = groups[groups.size() - 2];
    if (!is_library_path(path))
      return truncate_name(path.substr(path.rfind('/') + 1)) + ':' + groups.back();
  }
  return std::nullopt;
}

optional<string> find_error_location(const vector<string>& lines) {
  // Python lists the innermost frame last.
  const string python_frame = R"re(^ *File "(.+)", line ([0-9]+))re";
  // Node starts with the line that threw or has the syntax error, and then lists the frames.
  const string node_frame = R"(^( +at ([^(]* \()?)?(file:)?(/.*\.[cm]?js):([0-9]+))";
  // A frame of Java's own library has its module's name and a slash before the class.
  const string java_frame = R"(^[[:space:]]+at [^/(]+\((.+\.java):([0-9]+)\))";
  const string java_syntax_error = R"(^(.+\.java):([0-9]+): error: )";
  const string assertion = R"(^([^: ]+: )?([^:]+):([0-9]+): .*Assertion )";

  const string undefined_behaviour = R"(^(.+):([0-9]+):[0-9]+: runtime error: )";
  const string sanitizer_frame = R"(^ +#[0-9]+ ([^:]+):([0-9]+))";  // see set_sanitizer_options()
  const auto is_in_executable = [](const string& line) {
    return !line.ends_with(".so") && !line.substr(line.rfind('/') + 1).contains(".so.");
  };

  const auto is_java_cause = [](const string& line) { return line.starts_with("Caused by: "); };
  return find_own_location(lines | std::views::reverse, python_frame)
      .or_else([&] { return find_own_location(lines, node_frame); })
      .or_else(
          [&] { return find_own_location(ranges::find_last_if(lines, is_java_cause), java_frame); })
      .or_else([&] { return find_own_location(lines, java_frame); })
      .or_else([&] { return find_own_location(lines, java_syntax_error); })
      .or_else([&] { return find_own_location(lines, assertion); })
      .or_else([&] { return find_own_location(lines, undefined_behaviour); })
      .or_else([&] {
        return find_own_location(lines | std::views::filter(is_in_executable), sanitizer_frame);
      });
}

}  // namespace

void set_sanitizer_options(Environment& environment) {
  // A frame gives its source location, and its executable or shared library.
  const string common = "color=never:stack_trace_format='    #%n %S in %m':";
  environment["ASAN_OPTIONS"].insert(0, common + "detect_leaks=0:handle_abort=1:handle_sigill=1:");
  environment["UBSAN_OPTIONS"].insert(0, common + "halt_on_error=1:print_stacktrace=1:");
}

RuntimeError parse_runtime_error(const vector<string>& lines) {
  return {.message = find_sanitizer_error(lines).or_else([&] { return find_error_message(lines); }),
          .location = find_error_location(lines)};
}

size_t find_error_name(const string& line) {
  size_t offset = string::npos;
  for (const char* name : {"Error", "Exception", "Assertion", "terminate called", "runtime error"})
    offset = std::min(offset, line.find(name));
  return offset;
}

}  // namespace grading
