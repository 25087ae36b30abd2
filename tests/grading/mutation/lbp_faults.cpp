// Faults in a pixel's LBP code and bin.
#include <memory>

#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

// ---- The image ----------------------------------------------------------------------------------

// Writes each bin over its pixel, so the four adjacent pixels that precede the centre hold bins.
void write_bins_in_place(Pipeline& pipeline) {
  const auto overwritten = std::make_shared<Problem>();
  pipeline.preprocess_problem = [=](const Problem& problem) {
    *overwritten = problem;
    for (int row = 1; row < problem.get_image_size() - 1; ++row)
      for (int column = 1; column < problem.get_image_size() - 1; ++column) {
        LbpPattern pattern{};
        for (int direction = 0; direction < kDirectionCount; ++direction)
          pattern[direction] = get_adjacent_intensity(*overwritten, {row, column}, direction) >=
                               problem.image[row][column];
        overwritten->image[row][column] = compute_bin(pattern);
      }
  };
  pipeline.get_adjacent_intensity = [=](const Problem& problem, Point pixel, int direction) {
    const bool precedes_centre = direction <= 2 || direction == 7;
    return get_adjacent_intensity(precedes_centre ? *overwritten : problem, pixel, direction);
  };
}

void add_image_faults(Faults& faults) {
  add_fault(faults, "image-overwritten",
            "the bins overwrite pixels that are still needed; store them in another array")
      .add_mutant(write_bins_in_place);
}

// ---- The border ---------------------------------------------------------------------------------

// Includes the border pixels, and reads every adjacent pixel with `get_intensity`.
Mutator include_border(const Stage<decltype(get_adjacent_intensity)>& get_intensity) {
  return compose_mutators(
      replace_stage(&Pipeline::is_interior_pixel, [](const Problem&, Point) { return true; }),
      replace_stage(&Pipeline::get_adjacent_intensity, get_intensity));
}

// Includes the border pixels, and applies `map_index` to the row and the column of each adjacent
// pixel. A pixel that is still outside the image has intensity 0.
Mutator pad_image(int (*map_index)(int index, int image_size)) {
  return include_border([=](const Problem& problem, Point pixel, int direction) {
    const int image_size = problem.get_image_size();
    const int row = map_index(pixel.row + kAdjacentOffsets[direction].row, image_size);
    const int column = map_index(pixel.column + kAdjacentOffsets[direction].column, image_size);
    const bool is_inside = std::min(row, column) >= 0 && std::max(row, column) < image_size;
    return is_inside ? problem.image[row][column] : 0;
  });
}

// Also excludes each pixel whose row or column satisfies `is_skipped`.
Mutator skip_pixels(bool (*is_skipped)(const Problem& problem, int index)) {
  return mutate_output(&Pipeline::is_interior_pixel,
                       [=](bool& is_interior, const Problem& problem, Point pixel) {
                         if (is_skipped(problem, pixel.row) || is_skipped(problem, pixel.column))
                           is_interior = false;
                       });
}

void add_border_faults(Faults& faults) {
  const auto keep_index = [](int index, int /*size*/) { return index; };
  const auto clamp_index = [](int index, int size) { return std::clamp(index, 0, size - 1); };
  const auto wrap_index = [](int index, int size) { return (index + size) % size; };
  const auto reflect_index = [](int index, int size) {
    return index == size ? size - 2 : std::abs(index);
  };
  add_fault(faults, "image-padded",
            "pixels on the global border are counted; count only interior pixels, and do not pad "
            "the image")
      .add_mutant(pad_image(keep_index))
      .add_mutant(pad_image(clamp_index))
      .add_mutant(pad_image(wrap_index))
      .add_mutant(pad_image(reflect_index))
      .require_kill("the global border is in no histogram")
      .set_minor_rule(MinorRule::kBorder);

  const auto is_before_last = [](const Problem& problem, Point pixel) {
    return std::max(pixel.row, pixel.column) < problem.get_image_size() - 1;
  };
  add_fault(faults, "pixel-loop-from-zero",
            "the first row and column are counted, but are on the global border; in Python, index "
            "-1 wraps around")
      .add_mutant(compose_mutators(pad_image(wrap_index),
                                   replace_stage(&Pipeline::is_interior_pixel, is_before_last)));

  const auto clear_border_bits = [](const Problem& problem, Point pixel, int direction) {
    if (!is_interior_pixel(problem, pixel)) return -1.0;  // less than any centre
    return get_adjacent_intensity(problem, pixel, direction);
  };
  add_fault(faults, "border-in-bin-zero",
            "pixels on the global border are counted in bin 0; count only interior pixels")
      .add_mutant(include_border(clear_border_bits))
      .require_kill("the global border is in no histogram")
      .set_minor_rule(MinorRule::kBorder);

  const auto is_first_interior = [](const Problem&, int index) { return index == 1; };
  const auto is_last_interior = [](const Problem& problem, int index) {
    return index == problem.get_image_size() - 2;
  };
  add_fault(faults, "pixel-loop-off-by-one",
            "a loop over the pixels is off by one; counting from 0, the interior rows and columns "
            "are 1 to L - 2 inclusive")
      .add_mutant(skip_pixels(is_first_interior))
      .add_mutant(skip_pixels(is_last_interior))
      .require_kill("the global border is in no histogram")
      .set_minor_rule(MinorRule::kBorder);

  const auto is_block_edge = [](const Problem& problem, int index) {
    const int offset = index % problem.block_size;
    return offset == 0 || offset == problem.block_size - 1;
  };
  add_fault(faults, "block-edges-skipped",
            "pixels on a block's edge are skipped; only the global border is excluded")
      .add_mutant(skip_pixels(is_block_edge))
      .require_kill("pixels on a block's edge are counted");

  const auto is_last_in_block = [](const Problem& problem, int index) {
    return (index + 1) % problem.block_size == 0;
  };
  add_fault(
      faults, "block-truncated",
      "each block loses its last row and column; the offsets in a block are 0 to S - 1 inclusive")
      .add_mutant(skip_pixels(is_last_in_block));
}

// ---- The adjacent pixels ------------------------------------------------------------------------

// Samples each diagonal at distance 1, by bilinear interpolation, as scikit-image does.
void interpolate_diagonals(Pipeline& pipeline) {
  constexpr double kCornerWeight = 0.5;    // (sqrt(2) / 2) squared
  constexpr double kEdgeWeight = 0.20711;  // sqrt(2) / 2 - kCornerWeight
  pipeline.get_adjacent_intensity = [get_intensity = pipeline.get_adjacent_intensity](
                                        const Problem& problem, Point pixel, int direction) {
    const bool is_diagonal = direction % 2 == 0;
    if (!is_diagonal) return get_intensity(problem, pixel, direction);
    const int centre = problem.image[pixel.row][pixel.column];
    const auto get_difference = [&](int rotation) {
      return get_intensity(problem, pixel, (direction + rotation) % kDirectionCount) - centre;
    };
    return centre + kCornerWeight * get_difference(0) +
           kEdgeWeight * (get_difference(1) + get_difference(7));
  };
}

// Takes bit i from the adjacent pixel in `directions[i]`.
Mutator remap_directions(const std::array<int, kDirectionCount>& directions) {
  return [=](Pipeline& pipeline) {
    pipeline.get_adjacent_intensity = [=, get_intensity = pipeline.get_adjacent_intensity](
                                          const Problem& problem, Point pixel, int direction) {
      return get_intensity(problem, pixel, directions[direction]);
    };
  };
}

void add_adjacency_faults(Faults& faults) {
  add_fault(faults, "diagonals-interpolated",
            "the diagonal adjacent pixels are interpolated, as scikit-image does; use the pixels "
            "themselves")
      .add_mutant(interpolate_diagonals)
      .require_kill("each adjacent pixel gives a bit, clockwise");

  const std::array row_major = {0, 1, 2, 7, 3, 6, 5, 4};
  const std::array bottom_row_reversed = {0, 1, 2, 3, 6, 5, 4, 7};
  add_fault(faults, "offsets-out-of-order",
            "the eight adjacent pixels are not in circular order; take them clockwise, and not row "
            "by row")
      .add_mutant(remap_directions(row_major))
      .add_mutant(remap_directions(bottom_row_reversed))
      .require_kill("each adjacent pixel gives a bit, clockwise");

  Fault& duplicated =
      add_fault(faults, "offset-duplicated",
                "one adjacent pixel is read twice and another never; check the eight offsets");
  for (int direction = 0; direction < kDirectionCount; ++direction) {
    const int row_negated = (14 - direction) % kDirectionCount;
    const int column_negated = (10 - direction) % kDirectionCount;
    for (const int replacement : {row_negated, column_negated}) {
      std::array directions = {0, 1, 2, 3, 4, 5, 6, 7};
      directions[direction] = replacement;
      if (replacement != direction) duplicated.add_mutant(remap_directions(directions));
    }
  }
}

// ---- The bits -----------------------------------------------------------------------------------

void use_signed_bytes(Pipeline& pipeline) {
  pipeline.compute_bit = [compute_bit = pipeline.compute_bit](double adjacent, double centre) {
    const auto wrap_byte = [](double value) { return value > 127 ? value - 256 : value; };
    return compute_bit(wrap_byte(adjacent), wrap_byte(centre));
  };
}

void add_bit_faults(Faults& faults) {
  add_fault(faults, "strict-comparison",
            "an adjacent pixel equal to the centre must give bit 1; use >= and not >")
      .add_mutant(replace_stage(&Pipeline::compute_bit, std::greater<>()))
      .require_kill("an equal adjacent pixel gives bit 1")
      .set_minor_rule(MinorRule::kEqualPixels);

  add_fault(faults, "bits-inverted",
            "the bits appear inverted; check that a bit is 1 when adjacent >= centre, and that the "
            "popcount counts the 1 bits")
      .add_mutant(replace_stage(&Pipeline::compute_bit, std::less<>()))
      .add_mutant(replace_stage(&Pipeline::compute_bit, std::less_equal<>()))
      .require_kill("each adjacent pixel gives a bit, clockwise");

  add_fault(faults, "bits-always-set",
            "every pixel appears to be in bin 8; check the eight offsets, the popcount and the "
            "comparison: a difference of unsigned bytes is never negative")
      .add_mutant(replace_stage(&Pipeline::compute_bit, [](double, double) { return true; }))
      .require_kill("each adjacent pixel gives a bit, clockwise");

  add_fault(faults, "signed-pixels",
            "intensities above 127 become negative; store them in unsigned bytes or in ints")
      .add_mutant(use_signed_bytes)
      .require_kill("each adjacent pixel gives a bit, clockwise");

  const auto compare_as_text = [](double adjacent, double centre) {
    return std::to_string(static_cast<int>(adjacent)) >= std::to_string(static_cast<int>(centre));
  };
  add_fault(faults, "pixels-as-text",
            "the intensities are compared as strings; convert them to integers")
      .add_mutant(replace_stage(&Pipeline::compute_bit, compare_as_text));
}

// ---- The bin ------------------------------------------------------------------------------------

Mutator replace_uniformity_test(bool (*is_uniform)(int transition_count)) {
  return replace_stage(&Pipeline::compute_bin, [=](const LbpPattern& pattern) {
    return is_uniform(count_transitions(pattern)) ? compute_popcount(pattern) : kNonUniformBin;
  });
}

// Passes the pattern to `map_code` as an 8-bit code, and uses the result as the bin.
Mutator compute_bin_from_code(int (*map_code)(int code)) {
  return replace_stage(&Pipeline::compute_bin, [=](const LbpPattern& pattern) {
    int code = 0;
    for (int bit = 0; bit < kDirectionCount; ++bit) code |= static_cast<int>(pattern[bit]) << bit;
    return map_code(code);
  });
}

void add_bin_faults(Faults& faults) {
  add_fault(faults, "uniformity-test",
            "the wrong patterns are treated as uniform; check the transition count, and that a "
            "uniform pattern has 0 or 2 transitions")
      .add_mutant(replace_uniformity_test([](int count) { return count == 0; }))
      .add_mutant(replace_uniformity_test([](int count) { return count == 2; }))
      .require_kill("more than two transitions go to bin 9")
      .add_mutant(replace_uniformity_test([](int count) { return count <= 4; }))
      .add_mutant(replace_uniformity_test([](int count) { return count > 2; }));

  const auto accumulate_transitions = [count = 0](const LbpPattern& pattern) mutable {
    count += count_transitions(pattern);
    return count <= 2 ? compute_popcount(pattern) : kNonUniformBin;
  };
  add_fault(faults, "transitions-not-reset",
            "nearly every pixel appears to be in bin 9; check that the transition count starts "
            "from zero for each pixel, and the test for a uniform pattern")
      .add_mutant(replace_stage(&Pipeline::compute_bin, accumulate_transitions));

  const auto allow_one_linear_transition = [](const LbpPattern& pattern) {
    const int linear_count = count_transitions(pattern) - (pattern.back() != pattern.front());
    return linear_count <= 1 ? compute_popcount(pattern) : kNonUniformBin;
  };
  add_fault(faults, "transitions-not-circular",
            "the transition count is circular, from the last bit to the first too, and a uniform "
            "pattern has at most 2")
      .add_mutant(replace_stage(&Pipeline::compute_bin, allow_one_linear_transition));

  add_fault(faults, "bin-from-code",
            "the bin is computed from the value of the LBP code; use its popcount")
      .add_mutant(compute_bin_from_code([](int code) { return code % kBinCount; }))
      .add_mutant(compute_bin_from_code([](int code) { return std::min(code, kNonUniformBin); }));

  const auto use_transition_count = [](const LbpPattern& pattern) {
    return count_transitions(pattern) <= 2 ? count_transitions(pattern) : kNonUniformBin;
  };
  add_fault(faults, "bin-from-transitions",
            "a uniform pattern's bin is its popcount, and not its transition count")
      .add_mutant(replace_stage(&Pipeline::compute_bin, use_transition_count));

  const auto clamp_to_bin_eight = [](const LbpPattern& pattern) {
    return std::min(compute_bin(pattern), 8);
  };
  const auto wrap_to_bin_zero = [](const LbpPattern& pattern) {
    return compute_bin(pattern) % kNonUniformBin;
  };
  const auto clear_bin_nine = [](BinCounts& counts, const Problem&) { counts[kNonUniformBin] = 0; };
  add_fault(faults, "bin-nine-empty",
            "bin 9 appears empty; check the transition count, and that a pattern with more than 2 "
            "transitions is counted in bin 9")
      .add_mutant(replace_stage(&Pipeline::compute_bin, compute_popcount))
      .add_mutant(replace_stage(&Pipeline::compute_bin, clamp_to_bin_eight))
      .add_mutant(mutate_input(&Pipeline::normalise_counts, clear_bin_nine))
      .require_kill("more than two transitions go to bin 9")
      .add_mutant(replace_stage(&Pipeline::compute_bin, wrap_to_bin_zero));
}

}  // namespace

void add_lbp_faults(Faults& faults) {
  add_image_faults(faults);
  add_border_faults(faults);
  add_adjacency_faults(faults);
  add_bit_faults(faults);
  add_bin_faults(faults);
}

}  // namespace reference::mutation
