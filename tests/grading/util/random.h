// Random numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace grading {

// Uses the engine's raw output, since the standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  // Seeds the engine's entire state from the system's entropy source.
  static Random make_from_entropy();

  // Returns an integer from `min_value` to `max_value` inclusive.
  int generate_integer(int min_value, int max_value);

  template <class Item>
  Item choose_item(const std::vector<Item>& items) {
    return items[generate_integer(0, static_cast<int>(items.size()) - 1)];
  }

  template <class Item>
  Item choose_item(std::initializer_list<Item> items) {
    return choose_item(std::vector(items));
  }

  template <class Item>
  std::vector<Item> shuffle_items(std::vector<Item> items) {
    for (int index = 1; index < static_cast<int>(items.size()); ++index)
      std::swap(items[index], items[generate_integer(0, index)]);
    return items;
  }

 private:
  explicit Random(std::seed_seq& seeds) : engine_(seeds) {}

  std::mt19937 engine_;
};

}  // namespace grading
