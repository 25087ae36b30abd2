#include "grading/execution/executor.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("execute_on_terminal: gives one line to each read, no echo, and repeated ends of file",
          "[executor]") {
  const auto run_script = [](const string& script, const string& input) {
    return execute_on_terminal({"sh", "-c", script}, input).process.output;
  };
  CHECK(run_script("test -t 0 && dd bs=100 count=1 2>/dev/null", "a b\nc\n") == "a b\n");
  CHECK(run_script("cat; cat; cat; echo end", "a\n\nb\n") == "a\n\nb\nend\n");
  const string larger_than_buffer = repeat_text(string(4'095, 'a') + '\n', 40);
  CHECK_SAME_TEXT(run_script("sleep 0.1; cat", larger_than_buffer), larger_than_buffer);
}

TEST_CASE("execute_on_terminal: a slow prompt precedes the line that it asks for", "[executor]") {
  require_proc_file_system();
  const string script = "read a; printf 1; read b; sleep 0.05; printf 22; read c; printf 333";
  CHECK(execute_on_terminal({"sh", "-c", script}, "a\nb\nc\n").prompt_sizes ==
        vector<size_t>{1, 3});
}

}  // namespace grading::test
