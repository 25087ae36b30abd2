#include "grading/util/random.h"

namespace grading {

Random Random::make_from_entropy() {
  std::random_device entropy_source("/dev/urandom");
  std::vector<std::uint32_t> state(std::mt19937::state_size);
  for (std::uint32_t& value : state) value = entropy_source();
  std::seed_seq seeds(state.begin(), state.end());
  return Random(seeds);
}

int Random::generate_integer(int min_value, int max_value) {
  return min_value + static_cast<int>(engine_() % (max_value - min_value + 1));
}

}  // namespace grading
