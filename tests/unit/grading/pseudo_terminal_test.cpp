#include "grading/execution/pseudo_terminal.h"

#include "grading/execution/executor.h"
#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("find_input_corruption: reports exactly the bytes that do not arrive",
          "[pseudo_terminal]") {
  const auto arrives_intact = [](const string& input, double timeout_seconds) {
    return execute_on_terminal({"cat"}, input, {{timeout_seconds}}).process.output == input;
  };
  string harmless_bytes;
  for (int byte = 0; byte < 256; ++byte) {
    const string input = string("a") + static_cast<char>(byte) + "b\n";
    CAPTURE(byte);
    if (PseudoTerminal::find_input_corruption(input)) {
      CHECK_FALSE(arrives_intact(input, /*timeout_seconds=*/0.2));
    } else if (byte != '\r') {  // a case file cannot hold one
      harmless_bytes += input.substr(0, 2);
    }
  }
  CHECK(arrives_intact(harmless_bytes + '\n', /*timeout_seconds=*/8));
}

}  // namespace grading::test
