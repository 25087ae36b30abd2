// bench PROGRAM PEER...   checks the output of PROGRAM on each workload, and times it and the peers
// bench --input NAME      prints the input of the workload NAME
// bench --answer NAME     prints the reference's output for it

#include <unistd.h>

#include <iostream>

#include "bench/workloads.h"
#include "support/run_command.h"

namespace grading {
namespace {

constexpr size_t kMinRounds = 5;
constexpr double kSecondsPerWorkload = 4;

// Runs `command` on all of `input`, and throws unless it exits with status 0.
ProcessResult run_checked(const Command& command, const File& input) {
  lseek(get_descriptor(input), 0, SEEK_SET);
  ProcessResult result = run_command(command, input);
  if (result.exit_code != 0 || result.signal != 0)
    throw std::runtime_error(command[0] + " failed: " + result.output);
  return result;
}

// Prints the median time of each of `programs` on `workload`. The runs are interleaved, and each
// round starts with the next program, so that drift in the machine's speed affects all equally.
void time_workload(const string& bench_path, const string& workload,
                   const vector<string>& programs) {
  // A child's peak memory includes this process's at the fork, so other processes generate the
  // data.
  const File input = make_temporary_file();
  run_checked({"sh", "-c", R"(exec "$0" --input "$1" >&0)", bench_path, workload}, input);
  const string expected = run_checked({bench_path, "--answer", workload}, input).output;
  vector<vector<double>> seconds(programs.size());
  double peak_mebibytes = 0;
  double total_seconds = 0;
  for (size_t round = 0; round < kMinRounds || total_seconds < kSecondsPerWorkload; ++round)
    for (size_t offset = 0; offset < programs.size(); ++offset) {
      const size_t index = (round + offset) % programs.size();
      const ProcessResult result = run_checked({programs[index]}, input);
      if (index == 0 && result.output != expected)
        throw std::runtime_error("wrong answer on workload " + workload);
      if (index == 0) peak_mebibytes = std::max(peak_mebibytes, result.peak_memory_mebibytes);
      seconds[index].push_back(result.elapsed_seconds);
      total_seconds += result.elapsed_seconds;
    }
  for (vector<double>& samples : seconds) ranges::sort(samples);
  const auto get_median_ms = [&](size_t index) {
    return seconds[index][seconds[index].size() / 2] * 1e3;
  };
  std::printf("%-14s %8.1f ms %4.0f MiB", workload.c_str(), get_median_ms(0), peak_mebibytes);
  for (size_t peer = 1; peer < programs.size(); ++peer) {
    const string name = programs[peer].substr(programs[peer].rfind('/') + 1);
    std::printf(" | %s %8.1f ms %6.2fx", name.c_str(), get_median_ms(peer),
                get_median_ms(peer) / get_median_ms(0));
  }
  std::cout << '\n' << std::flush;
}

Workload find_workload(const string& name) {
  for (const Workload& workload : list_workloads())
    if (workload.name == name) return workload;
  throw std::invalid_argument("unknown workload '" + name + "'");
}

void run_benchmark(const string& bench_path, const vector<string>& arguments) {
  if (arguments.size() < 2) throw std::invalid_argument("usage: bench PROGRAM PEER...");
  if (arguments[0] == "--input") {
    std::cout << format_workload(find_workload(arguments[1]));
  } else if (arguments[0] == "--answer") {
    std::cout << reference::solve_problem(
        make_workload_spec(find_workload(arguments[1])).format_input());
  } else {
    for (const Workload& workload : list_workloads())
      time_workload(bench_path, workload.name, arguments);
  }
}

}  // namespace
}  // namespace grading

int main(int argc, char** argv) try {
  grading::run_benchmark(argv[0], {argv + 1, argv + argc});
  return 0;
} catch (const std::exception& error) {
  std::cerr << "bench: " << error.what() << '\n';
  return 1;
}
