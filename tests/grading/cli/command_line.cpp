#include "grading/cli/command_line.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "grading/util/escape.h"

namespace grading {
namespace {

// Undoes inherited state that would break the handling of child processes.
void normalise_process_state() {
  std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, a child's exit status is lost
  // The next file opened would take a closed stream's descriptor. A write to these still fails.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(fd, F_GETFD) == -1) open("/dev/null", O_RDONLY);
}

Invocation parse_invocation(int argc, char** argv) {
  const string program = argv[0];
  const vector<string> arguments(argv + 1, argv + argc);
  const auto separator = ranges::find(arguments, "--");
  return {.program_prefix = program.substr(0, program.rfind('/') + 1),
          .arguments = {arguments.begin(), separator},
          .command = {ranges::next(separator, 1, arguments.end()), arguments.end()}};
}

void print_error(const Tool& tool, const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", tool.name.c_str(), escape_text(error.what()).c_str());
}

}  // namespace

int run_tool(const Tool& tool, int argc, char** argv) try {
  normalise_process_state();
  const Invocation invocation = parse_invocation(argc, argv);
  if (!ranges::contains(invocation.arguments, "--help")) return tool.run(invocation);
  print_output(tool.usage, "the usage");
  return 0;
} catch (const UsageError& error) {
  print_error(tool, error);
  std::fputs(tool.usage.c_str(), stderr);
  return kExitError;
} catch (const std::exception& error) {
  print_error(tool, error);
  return tool.failure_status;
}

vector<string> parse_options(const vector<string>& arguments, const vector<Option>& options) {
  vector<string> positional_arguments;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    if (!argument->starts_with("--")) {
      positional_arguments.push_back(*argument);
      continue;
    }
    const auto option = ranges::find(options, *argument, &Option::name);
    if (option == options.end()) throw UsageError("unknown option " + quote_for_display(*argument));
    if (option->takes_value && ++argument == arguments.end())
      throw UsageError(option->name + " requires a value");
    option->apply(*argument);
  }
  return positional_arguments;
}

void print_output(const string& text, const string& description) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw std::runtime_error("cannot write " + description);
}

}  // namespace grading
