#include "support/run_command.h"

namespace grading {

ProcessResult run_command(const Command& command, const File& input) {
  const File output = make_temporary_file();
  ProcessResult result =
      Process(command, get_descriptor(input), get_descriptor(output)).wait_for_exit();
  result.output = read_contents(output);
  return result;
}

ProcessResult run_command(const Command& command, const string& input) {
  return run_command(command, make_temporary_file(input));
}

}  // namespace grading
