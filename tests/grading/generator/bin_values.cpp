#include "grading/generator/bin_values.h"

#include <cmath>

namespace grading {

BinValues round_to_millionths(const reference::Histogram& histogram) {
  BinValues values(reference::kBinCount);
  for (int bin = 0; bin < reference::kBinCount; ++bin)
    values[bin] = (histogram.counts[bin] * kMillion + histogram.total / 2) / histogram.total;
  return values;
}

int find_largest_bin(const BinValues& values) {
  return static_cast<int>(ranges::max_element(values) - begin(values));
}

BinValues shift_towards_bin(const BinValues& values, int bin, Millionths thousandths) {
  BinValues shifted = values - values * thousandths / Millionths{1'000};
  shifted[bin] += kMillion * thousandths / 1'000;
  return shifted;
}

BinValues generate_displacement(const BinValues& origin, Millionths length, const string& metric,
                                Random& random) {
  constexpr int kMaxComponent = 9'999;  // arbitrary, since the vector is scaled afterwards
  const int largest_bin = find_largest_bin(origin);
  BinValues direction(reference::kBinCount);
  int previous_bin = largest_bin;  // loses what the next bin gains
  for (int bin = 0; bin < reference::kBinCount; ++bin) {
    if (origin[bin] < length || bin == largest_bin) continue;
    direction[bin] = random.generate_integer(-kMaxComponent, kMaxComponent);
    direction[previous_bin] -= direction[bin];
    previous_bin = bin;
  }
  const BinValues squares = direction * direction;
  const BinValues magnitudes = abs(direction);
  const Millionths norm =
      metric == "euclidean" ? std::llround(std::sqrt(squares.sum())) : magnitudes.sum();
  return direction * length / (norm + 1);  // `norm` may be 0
}

string format_prototype(const string& class_name, BinValues values) {
  values[find_largest_bin(values)] += kMillion - values.sum();
  string line = class_name;
  for (const Millionths value : values)
    line += value == 0 ? " 0" : format_number(" %.6f", static_cast<double>(value) / kMillion);
  return line;
}

}  // namespace grading
