// Faults in locating the blocks, counting their bins and normalising the counts.
#include <cmath>
#include <numeric>

#include "grading/mutation/distance_formula.h"
#include "grading/mutation/stage_faults.h"
#include "grading/reference/input_spec.h"

namespace reference::mutation {
namespace {

// ---- The blocks ---------------------------------------------------------------------------------

// Puts the origins of consecutive blocks `get_stride(problem)` pixels apart.
Mutator replace_block_stride(int (*get_stride)(const Problem& problem)) {
  return replace_stage(&Pipeline::get_block_origin, [=](const Problem& problem, int block) {
    const int stride = get_stride(problem);
    return Point{block / problem.grid_size * stride, block % problem.grid_size * stride};
  });
}

void add_block_faults(Faults& faults) {
  const auto shift_origin = [](Point& origin, const Problem&, int /*block*/) {
    ++origin.row;
    ++origin.column;
  };
  add_fault(
      faults, "blocks-shifted",
      "the blocks are shifted by one pixel; divide the whole image, including its global border")
      .add_mutant(mutate_output(&Pipeline::get_block_origin, shift_origin))
      .require_kill("pixels on a block's edge are counted");

  const auto transpose_origin = [](Point& origin, const Problem&, int /*block*/) {
    std::swap(origin.row, origin.column);
  };
  add_fault(faults, "blocks-column-major",
            "the blocks appear in column order; check that they go row by row, and that no row and "
            "column index is swapped")
      .add_mutant(mutate_output(&Pipeline::get_block_origin, transpose_origin))
      .require_kill("blocks go row by row");

  add_fault(
      faults, "block-stride",
      "the blocks start at the wrong pixels; block (i, j) starts at row i x S and column j x S")
      .add_mutant(replace_block_stride([](const Problem&) { return 1; }))
      .add_mutant(replace_block_stride([](const Problem& problem) { return problem.grid_size; }));
}

// ---- The counts ---------------------------------------------------------------------------------

// Imitates np.histogram(values, bins=10, density=`is_density`). Its bins span the block's minimum
// to its maximum or, if those are equal, a range of width 1 centred on that value.
Mutator rebin_without_range(bool is_density) {
  const auto rebin_counts = [=](Histogram& histogram, const Problem&, const BinCounts&) {
    vector<int> values;
    for (int value = 0; value < kBinCount; ++value)
      if (histogram.counts[value] > 0) values.push_back(value);
    if (values.empty()) return;
    const int width = values.back() - values.front();
    BinCounts counts{};
    for (const int value : values) {
      const int bin = width == 0 ? kBinCount / 2 : (value - values.front()) * kBinCount / width;
      counts[std::min(bin, kBinCount - 1)] += histogram.counts[value];
    }
    histogram.counts = counts;
    if (!is_density) return;
    for (int64_t& count : histogram.counts)
      count *= kBinCount;  // a density divides by the bin width
    histogram.total *= std::max(width, 1);
  };
  return mutate_output(&Pipeline::normalise_counts, rebin_counts);
}

void add_count_faults(Faults& faults) {
  const auto accumulate_counts = [sums = BinCounts{}](BinCounts& counts, const Problem&) mutable {
    for (int bin = 0; bin < kBinCount; ++bin) sums[bin] += counts[bin];
    counts = sums;
  };
  add_fault(faults, "counts-not-reset", "the bin counts must start from zero in each block")
      .add_mutant(mutate_input(&Pipeline::normalise_counts, accumulate_counts))
      .require_kill("each block divides by its own total");

  const auto count_all_blocks = [sums = optional<BinCounts>()](BinCounts& counts,
                                                               const Problem& problem) mutable {
    if (!sums)
      sums = count_block_bins(make_mosaic_problem(problem.image, /*grid_size=*/1), /*block=*/0);
    counts = *sums;
  };
  add_fault(faults, "histograms-aliased",
            "every block appears to have the histogram of the whole image; check each block's "
            "bounds, and that the blocks do not share one list, as with [[0] * 10] * n")
      .add_mutant(mutate_input(&Pipeline::normalise_counts, count_all_blocks));

  const auto clamp_counts = [](BinCounts& counts, const Problem&) {
    for (int64_t& count : counts) count = std::min<int64_t>(count, 1);
  };
  add_fault(faults, "counts-set-to-one", "the bin counts are set to 1; add 1 for each pixel")
      .add_mutant(mutate_input(&Pipeline::normalise_counts, clamp_counts));

  const auto wrap_counts = [](BinCounts& counts, const Problem&) {
    for (int64_t& count : counts) count %= 256;
  };
  add_fault(faults, "counts-overflow", "the bin counts overflow a byte; store them in ints")
      .add_mutant(mutate_input(&Pipeline::normalise_counts, wrap_counts))
      .require_kill("a bin may hold more than 255 pixels");

  add_fault(faults, "histogram-without-range",
            "np.histogram needs range=(0, 10), or its bin edges depend on each block's values")
      .add_mutant(rebin_without_range(/*is_density=*/false))
      .add_mutant(rebin_without_range(/*is_density=*/true))
      .require_kill("more than two transitions go to bin 9");
}

// ---- The normalisation --------------------------------------------------------------------------

// Divides the counts by `get_divisor(L, S)`.
Mutator replace_divisor(int (*get_divisor)(int image_size, int block_size)) {
  return mutate_output(&Pipeline::normalise_counts, [=](Histogram& histogram,
                                                        const Problem& problem, const BinCounts&) {
    histogram.total = get_divisor(problem.get_image_size(), problem.block_size);
  });
}

// Adds each block's counts to the previous block's bin values. Then divides by the sum of that
// array if `divides_by_sum`, and otherwise by the number of interior pixels.
Mutator carry_bin_values(bool divides_by_sum) {
  const auto add_previous_values = [=, values = std::array<double, kBinCount>{}](
                                       Histogram& histogram, const Problem&,
                                       const BinCounts&) mutable {
    const double carry = divides_by_sum ? std::accumulate(values.begin(), values.end(), 0.0) : 0;
    const double divisor = static_cast<double>(histogram.get_divisor()) + carry;
    for (int bin = 0; bin < kBinCount; ++bin) {
      values[bin] = (values[bin] + static_cast<double>(histogram.counts[bin])) / divisor;
      histogram.counts[bin] = std::llround(values[bin] * kBinValueScale);
    }
    if (histogram.total != 0) histogram.total = kBinValueScale;
  };
  return compose_mutators(use_floating_point,
                          mutate_output(&Pipeline::normalise_counts, add_previous_values));
}

// Rounds each bin value to a multiple of 1 / `denominator`, with `round_value`.
Mutator round_bin_values(int denominator, double (*round_value)(double)) {
  const auto round_histogram = [=](Histogram& histogram, const Problem&, const BinCounts&) {
    const auto divisor = static_cast<double>(histogram.get_divisor());
    for (int64_t& count : histogram.counts)
      count = static_cast<int64_t>(round_value(static_cast<double>(count) * denominator / divisor));
    if (histogram.total != 0) histogram.total = denominator;
  };
  return mutate_output(&Pipeline::normalise_counts, round_histogram);
}

void add_normalisation_faults(Faults& faults) {
  add_fault(faults, "divisor-block-area",
            "divide by the block's number of interior pixels, and not by S x S; a block on the "
            "global border has fewer")
      .add_mutant(replace_divisor([](int, int block_size) { return block_size * block_size; }))
      .require_kill("each block divides by its own total")
      .set_minor_rule(MinorRule::kBorder);

  add_fault(faults, "divisor-inner-area",
            "divide by the block's number of interior pixels, and not by (S - 2) x (S - 2)")
      .add_mutant(
          replace_divisor([](int, int block_size) { return (block_size - 2) * (block_size - 2); }))
      .require_kill("each block divides by its own total");

  const auto divide_by_maximum = [](Histogram& histogram, const Problem&, const BinCounts&) {
    histogram.total = ranges::max(histogram.counts);
  };
  add_fault(faults, "divisor-other",
            "the divisor is wrong; divide a block's bin counts by their own sum")
      .add_mutant(replace_divisor([](int image_size, int) { return image_size * image_size; }))
      .add_mutant(
          replace_divisor([](int image_size, int) { return (image_size - 2) * (image_size - 2); }))
      .add_mutant(replace_divisor([](int, int block_size) { return block_size; }))
      .add_mutant(replace_divisor([](int, int) { return kBinCount; }))
      .add_mutant(mutate_output(&Pipeline::normalise_counts, divide_by_maximum));

  add_fault(faults, "counts-not-normalised",
            "the histogram is not normalised; divide the bin counts by their sum")
      .add_mutant(replace_divisor([](int, int) { return 1; }))
      .require_kill("each block divides by its own total");

  add_fault(
      faults, "bin-values-not-reset",
      "the histogram still holds the previous block's bin values; set it to zero for each block")
      .add_mutant(carry_bin_values(/*divides_by_sum=*/false))
      .add_mutant(carry_bin_values(/*divides_by_sum=*/true))
      .require_kill("each block divides by its own total");

  add_fault(faults, "bin-values-truncated",
            "the bin values appear to be 0; check for an integer division, an array of integers, "
            "and that the normalised histogram is the one used")
      .add_mutant(round_bin_values(/*denominator=*/1, std::floor))
      .require_kill("each block divides by its own total");

  add_fault(faults, "bin-values-rounded", "the bin values must not be rounded")
      .add_mutant(round_bin_values(/*denominator=*/100, std::rint))
      .add_mutant(round_bin_values(/*denominator=*/10'000, std::rint))
      .require_kill("bin values and distances are not rounded");
}

}  // namespace

void add_histogram_faults(Faults& faults) {
  add_block_faults(faults);
  add_count_faults(faults);
  add_normalisation_faults(faults);
}

}  // namespace reference::mutation
