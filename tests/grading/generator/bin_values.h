// Histograms in fixed point, so that every compiler generates the same prototypes.
#pragma once

#include <valarray>

#include "grading/reference/stages.h"
#include "grading/util/random.h"

namespace grading {

using Millionths = long long;
using BinValues = std::valarray<Millionths>;  // one for each bin

constexpr Millionths kMillion = 1'000'000;

BinValues round_to_millionths(const reference::Histogram& histogram);

// Returns the first bin with the maximum of `values`.
int find_largest_bin(const BinValues& values);

// Returns `values` with `thousandths` / 1000 of every value moved into `bin`.
BinValues shift_towards_bin(const BinValues& values, int bin, Millionths thousandths);

// Returns a vector of `length` under `metric`, in a random direction. Adding it to `origin`, or
// subtracting it, preserves the sum and makes no bin value negative.
BinValues generate_displacement(const BinValues& origin, Millionths length, const string& metric,
                                Random& random);

// Returns a prototype's input line, with the largest of `values` adjusted so that they sum to 1.
string format_prototype(const string& class_name, BinValues values);

}  // namespace grading
