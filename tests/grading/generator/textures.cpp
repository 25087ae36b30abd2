#include "grading/generator/textures.h"

namespace grading {

void fill_block(reference::Image& image, reference::Point origin, int block_size, Texture texture,
                Random& random) {
  // A texture defines a level of four intensities. The parities of a pixel's row and column select
  // one of the four, so no adjacent pixel has the same intensity.
  constexpr int kIntensitiesPerLevel = 4;
  constexpr int kMaxLevel = 255 / kIntensitiesPerLevel;
  constexpr int kLevelsPerCoarseStep = 12;
  constexpr int kIntensitiesPerCoarseStep = 50;

  const int max_level_range = 3 * block_size;  // of a regular texture within a block
  const int base_level = random.generate_integer(0, kMaxLevel - max_level_range);
  const int noise_amplitude =
      random.generate_integer(kLevelsPerCoarseStep, kMaxLevel - max_level_range / 2);
  const auto generate_level = [&](int row, int column) {
    const int gradient = 2 * row + column;
    const int noise = random.generate_integer(0, noise_amplitude) + gradient / 2;
    switch (texture) {
      case Texture::kSlope:
        return base_level + gradient;
      case Texture::kRidges:
        return base_level + row + column % 2 * 2 * block_size;
      case Texture::kSteps:
        return base_level + 2 * row;
      case Texture::kStripes:
        return base_level + column % 2 * block_size;
      case Texture::kNoise:
      case Texture::kCoarse:
        break;
    }
    return noise;
  };
  for (int row = origin.row; row < origin.row + block_size; ++row)
    for (int column = origin.column; column < origin.column + block_size; ++column) {
      const int level = generate_level(row - origin.row, column - origin.column);
      image[row][column] = texture == Texture::kCoarse
                               ? level / kLevelsPerCoarseStep * kIntensitiesPerCoarseStep
                               : level * kIntensitiesPerLevel + row % 2 * 2 + column % 2;
    }
}

}  // namespace grading
