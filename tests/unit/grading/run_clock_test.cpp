#include "grading/execution/run_clock.h"

#include "support/class_fixture.h"

namespace grading::test {
namespace {

// Returns the clock after `wall_seconds`, in which each of `thread_count` threads spends those
// fractions of the time running and waiting.
double simulate_run(int wall_seconds, int thread_count, double running_fraction,
                    double waiting_fraction) {
  const ClassFixture files({});
  RunClock clock;
  Paths threads;
  for (int index = 0; index < thread_count; ++index)
    threads.emplace_back(files.get_path(to_string(index)));
  for (int second = 1; second <= wall_seconds; ++second) {
    for (int step = 19; step >= 0; --step)
      clock.advance_to(second - step * 0.05, /*waits_for_grader=*/false);
    for (const fs::path& thread : threads)
      files.add_file(thread / "schedstat",
                     format_number("%.0f ", second * running_fraction * 1e9) +
                         format_number("%.0f 1\n", second * waiting_fraction * 1e9));
    clock.deduct_waiting(threads);
  }
  return std::round(clock.get_seconds() * 100) / 100;
}

}  // namespace

TEST_CASE("RunClock: counts running and sleeping, and not waiting for a processor", "[run_clock]") {
  CHECK(simulate_run(10, 1, /*running_fraction=*/1, /*waiting_fraction=*/0) == 10);
  CHECK(simulate_run(10, 1, /*running_fraction=*/0, /*waiting_fraction=*/0) == 10);
  CHECK(simulate_run(10, 1, /*running_fraction=*/0.1, /*waiting_fraction=*/0.9) == 1);
  CHECK(simulate_run(10, 1, /*running_fraction=*/0.1, /*waiting_fraction=*/0.5) == 5);
}

TEST_CASE("RunClock: threads that wait for each other gain no time", "[run_clock]") {
  CHECK(simulate_run(10, 10, /*running_fraction=*/0.2, /*waiting_fraction=*/0.8) == 10);
}

TEST_CASE("RunClock: a suspension counts for 0.1 s, and waiting for input not at all",
          "[run_clock]") {
  RunClock clock;
  clock.advance_to(1000, /*waits_for_grader=*/false);
  clock.advance_to(1000.05, /*waits_for_grader=*/true);
  CHECK(clock.get_seconds() == 0.1);
}

TEST_CASE("RunClock: gives no verdict after 300 s of waiting", "[run_clock]") {
  CHECK_THROWS_WITH(simulate_run(310, 1, /*running_fraction=*/0.01, /*waiting_fraction=*/0.99),
                    "the machine is overloaded: a program waited 300 s for a processor");
}

}  // namespace grading::test
