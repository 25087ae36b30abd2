// lbp-knn as a judge builds and runs it: with no flags, on a terminal and within Moodle's limits.
#include <map>

#include "grading/execution/executor.h"
#include "grading/execution/pseudo_terminal.h"
#include "support/input_fixtures.h"

namespace {

// Writes `input` to a terminal that stays open, so `command` never reads the end of the file.
ProcessResult run_on_terminal(const grading::Command& command, const string& input) {
  const grading::PseudoTerminal terminal;
  REQUIRE(terminal.write_input(input) == input.size());
  return grading::execute_with_input(command, terminal.get_program_fd(), {{.timeout_seconds = 30}})
      .process;
}

// Returns the output of `script`, in which "$0" is the program, and then a line with its exit
// status.
string run_in_shell(const string& script, const string& input) {
  return run_command({"sh", "-c", script + "; echo $?", get_flagless_program()}, input).output;
}

// The program reads `input`, followed by the output of the shell command `input_command`.
string run_in_128_mebibytes(const string& input, const string& input_command = ":") {
  return run_in_shell("{ cat; " + input_command + "; } 2>/dev/null | (ulimit -v 131072; \"$0\")",
                      input);
}

// Returns the command of each installed g++ 11 to 14, by version.
std::map<int, string> find_judge_compilers() {
  std::map<int, string> compilers;
  for (const string name : {"g++", "g++-11", "g++-12", "g++-13", "g++-14"}) {
    if (!is_installed(name)) continue;
    // Not -dumpversion: on a Mac, g++ is Clang, which gives its own version there and 4 here.
    const int version = std::stoi(run_command({name, "-E", "-P", "-"}, "__GNUC__").output);
    if (version >= 11 && version <= 14) compilers[version] = name;
  }
  return compilers;
}

constexpr const char* kInputBeforeN = "3 3\n1 1 1\n1 1 1\n1 1 1\n1 3\n1 a\nmanhattan 1\n";

}  // namespace

TEST_CASE("main.cpp: compiles within Moodle's 115 MiB on a bare g++ 11 to 14", "[lbp_knn]") {
  const std::map<int, string> compilers = find_judge_compilers();
  if (compilers.empty()) SKIP_TEST("no g++ 11 to 14 is installed");
  for (const auto& [version, compiler] : compilers) {
    CAPTURE(compiler);
    const ProcessResult result =
        run_command({compiler, get_source_path("src/main.cpp"), "-o", "/dev/null"});
    CHECK(result.exit_code == 0);
    CHECK(result.output.empty());
    CHECK(result.peak_memory_mebibytes <= 115);
  }
}

TEST_CASE("main.cpp: gives one error before C++17, which names the flag to add", "[lbp_knn]") {
  const string standard = GENERATE(as<string>{}, "-std=gnu++98", "-std=gnu++14");
  const string script = "\"$0\" " COMPILER_ARGUMENTS " " + standard + " -fsyntax-only \"$1\"";
  const string output =
      run_command({"sh", "-c", script, COMPILER, get_source_path("src/main.cpp")}).output;
  CHECK_CONTAINS(output, "add -std=c++17");
  CHECK(output.find("error:") == output.rfind("error:"));
}

TEST_CASE("main.cpp: takes the accuracy's label from ACCURACY_LABEL", "[lbp_knn]") {
  const ProcessResult result =
      run_command({get_build_path("lbp-knn-acuracia")}, read_example_input());
  CHECK(result.output ==
        replace_all(reference::solve_problem(read_example_input()), "Accuracy", "Acuracia"));
}

TEST_CASE("lbp-knn: answers on a terminal before the end of the input", "[lbp_knn]") {
  const string input = make_texture_mosaic({.grid_size = 3, .block_size = 8},
                                           {.prototype_count = 12, .metric = "euclidean", .k = 3})
                           .format_input();  // fits the terminal's buffer
  const ProcessResult result =
      run_on_terminal({GENERATE(get_flagless_program(), get_build_path("lbp-knn"))}, input);
  CHECK(result.output == reference::solve_problem(input));
  CHECK(result.exit_code == 0);
  CHECK(result.signal == 0);
}

TEST_CASE("lbp-knn: reports a typed error at once, whatever the declared size", "[lbp_knn]") {
  const string program = GENERATE(get_flagless_program(), get_build_path("lbp-knn"));
  CHECK_CONTAINS(run_on_terminal({program}, "3\n3\n1 1 1\n1 256 1\n").output, "line 4: pixel");
  CHECK_CONTAINS(run_on_terminal({program}, "9000\n9000\n1\nx\n").output, "line 4: pixel");
  CHECK_CONTAINS(run_on_terminal({program}, kInputBeforeN + string("1000000\nb\n")).output,
                 "line 9: unknown class");
}

TEST_CASE("lbp-knn --histograms: answers on a terminal after G S", "[lbp_knn]") {
  CHECK(
      run_on_terminal({get_flagless_program(), "--histograms"}, "P2 3 3 9 1 1 1 1 1 1 1 1 1\n1 3\n")
          .output == "0 0 0 0 0 0 0 0 1 0\n");
}

TEST_CASE("lbp-knn: reports an excessive count as the end of the input in 128 MiB", "[lbp_knn]") {
  const string longest_row = repeat_text("7 ", kMaxImageSize) + '\n';
  const string prototype = "a 0 0 0 0 0 0 0 0 1 0\n";
  for (const string& input :
       {string("16384\n16384\n"), string("16384 16384 1 2 3\n"), "16384 16384\n" + longest_row,
        "P5 16384 16384 255\n" + longest_row, "P2 16384 16384 255\n" + longest_row,
        kInputBeforeN + string("1000000\n"),
        kInputBeforeN + ("1000000\n" + repeat_text(prototype, 100))})
    CHECK_CONTAINS(run_in_128_mebibytes(input), "found the end of the input\n1\n");
}

TEST_CASE("lbp-knn: rejects a token of 200 MB for its length in 128 MiB", "[lbp_knn]") {
  for (const char* input : {"", "3 3\n1 ", "P2 ", "1 1 1 1 1 1 ", kInputBeforeN})
    CHECK_CONTAINS(run_in_128_mebibytes(input, "head -c 200000000 /dev/zero | tr '\\0' 0"),
                   "must be at most 1024 bytes long, found '" + string(48, '0') + "...'\n1\n");
}

TEST_CASE("lbp-knn: fits a million prototypes in 128 MiB, but not the largest image", "[lbp_knn]") {
  const string prototypes = "echo 1000000; yes 'a 0 0 0 0 0 0 0 0 1 0' | head -n 1000000; echo a";
  CHECK(run_in_128_mebibytes(kInputBeforeN, prototypes) == "a\n1\nAccuracy: 1.0000\n0\n");
  CHECK(run_in_128_mebibytes("P5 16384 16384 255\n", "head -c 268435456 /dev/zero") ==
        "lbp-knn: out of memory\n1\n");
}

TEST_CASE("lbp-knn: reports a failure to write or to read", "[lbp_knn]") {
  for (const char* script : {"\"$0\" >/dev/full", "\"$0\" >&-"})
    CHECK(run_in_shell(script, read_example_input()) == "lbp-knn: cannot write the output\n1\n");
  CHECK(run_in_shell("\"$0\" </", "") == "lbp-knn: cannot read the input\n1\n");
}
