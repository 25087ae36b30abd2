// The textures of the generated cases.
#pragma once

#include "grading/reference/stages.h"
#include "grading/util/random.h"

namespace grading {

enum class Texture {
  kSlope,    // the intensity increases downwards and, more slowly, to the right
  kRidges,   // it increases downwards, and is higher in odd columns
  kSteps,    // it increases downwards only
  kStripes,  // it is higher in odd columns only
  kNoise,    // it is random, plus a small gradient
  kCoarse,   // that noise, quantised: the only texture with equal adjacent pixels
};

// Their histograms are so far apart that a minor fault at the border changes no prediction.
constexpr std::array kRegularTextures = {Texture::kSlope, Texture::kRidges, Texture::kSteps,
                                         Texture::kStripes};

// Fills the block of `image` whose upper left pixel is `origin` with `texture`.
void fill_block(reference::Image& image, reference::Point origin, int block_size, Texture texture,
                Random& random);

}  // namespace grading
