// Generic operations on vectors.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace grading {

using std::vector;
namespace ranges = std::ranges;

// Appends `item` unless `items` already contains it.
template <class Item>
void append_unique(vector<Item>& items, const Item& item) {
  if (!ranges::contains(items, item)) items.push_back(item);
}

template <class Item>
vector<Item> concat_vectors(std::initializer_list<vector<Item>> vectors) {
  vector<Item> result;
  for (const vector<Item>& items : vectors) result.append_range(items);
  return result;
}

}  // namespace grading
