#include "support/texture_mosaic.h"

namespace grading {
namespace {

// Returns triangle waves plus noise. A higher `class_id` has longer waves and less noise, and an
// odd one has waves along both axes.
reference::Image sample_texture(int class_id, int image_size, Random& random) {
  constexpr int kMinIntensity = 25;
  constexpr int kWaveHeight = 70;
  constexpr int kMaxNoise = 90;  // with two waves, the maximum intensity is then 255
  const int half_period = random.generate_integer(2, 4) + 2 * class_id;
  const int phase = random.generate_integer(0, 2 * half_period);
  const int noise = random.generate_integer(2, kMaxNoise >> class_id);
  const auto compute_wave = [&](int offset) {
    return std::abs((offset + phase) % (2 * half_period) - half_period) * kWaveHeight / half_period;
  };
  const bool has_both_axes = class_id % 2 == 1;
  reference::Image image = reference::make_flat_image(image_size);
  for (int row = 0; row < image_size; ++row)
    for (int column = 0; column < image_size; ++column) {
      const int waves = compute_wave(column) + (has_both_axes ? compute_wave(row) : 0);
      image[row][column] = kMinIntensity + waves + random.generate_integer(0, noise);
    }
  return image;
}

}  // namespace

reference::Image make_random_image(int image_size, int level_count, Random& random) {
  reference::Image image = reference::make_flat_image(image_size);
  for (vector<int>& row : image)
    for (int& intensity : row)
      intensity = random.generate_integer(0, level_count - 1) * 255 / std::max(1, level_count - 1);
  return image;
}

reference::InputSpec make_texture_mosaic(const GridSpec& grid, const ClassifierSpec& classifier,
                                         std::uint32_t seed) {
  constexpr int kClassCount = 4;
  Random random(seed);
  const auto [grid_size, block_size] = grid;
  reference::InputSpec spec;
  spec.image = reference::make_flat_image(grid_size * block_size);
  spec.grid_size = grid_size;
  spec.class_names = {"granular", "checkered", "striped", "blotchy"};
  spec.metric = classifier.metric;
  spec.k = classifier.k;
  for (int block = 0; block < grid_size * grid_size; ++block) {
    const int class_id = random.generate_integer(0, kClassCount - 1);
    const reference::Image sample = sample_texture(class_id, block_size, random);
    const int top = block / grid_size * block_size;
    const int left = block % grid_size * block_size;
    for (int row = 0; row < block_size; ++row)
      ranges::copy(sample[row], &spec.image[top + row][left]);
    spec.true_labels.push_back(spec.class_names[class_id]);
  }
  for (int index = 0; index < classifier.prototype_count; ++index) {
    const int class_id = index % kClassCount;
    const reference::Image sample = sample_texture(class_id, block_size + 2, random);  // + border
    const reference::Histogram histogram =
        reference::compute_histogram(reference::make_mosaic_problem(sample, 1), 0);
    string line = spec.class_names[class_id];
    for (int bin = 0; bin < reference::kBinCount; ++bin)
      line += ' ' + format_number(classifier.bin_value_format, histogram.get_bin_value(bin));
    spec.prototypes.push_back(line);
  }
  return spec;
}

}  // namespace grading
