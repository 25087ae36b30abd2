// Section 6 of main.cpp. command_line_test.cpp compares whole runs with the reference.
#include "support/input_fixtures.h"

#ifndef HAS_FAST_PATHS

TEST_CASE("fast paths: are compiled", "[fast_paths]") {
  SKIP_TEST("only an optimised build has the fast paths");
}

#else

namespace {

// Returns the pixels that parse_pixels_fast() takes from `text`.
vector<uint8_t> parse_leading_pixels(const string& text, uint8_t max_intensity = 255) {
  vector<uint8_t> pixels(text.size());
  pixels.resize(parse_pixels_fast(text, max_intensity, pixels.data(), pixels.size()).pixel_count);
  return pixels;
}

// Surrounds `token` with other pixels. `indent` decides whether it starts at an even or odd offset.
string format_pixel_line(const string& token, size_t indent) {
  return "99 " + string(indent, ' ') + token + " 1 22 133 4 55 166\n";
}

}  // namespace

TEST_CASE("parse_pixels_fast: takes 0 to 255 with leading zeros, and no more", "[fast_paths]") {
  for (int value = 0; value < 21'000; value += value < 1'300 ? 1 : 50)
    for (const char* format : {"%d", "%04d", "%07d"})
      for (const size_t indent : {0, 1}) {
        const string line = format_pixel_line(format_number(format, value), indent);
        vector<uint8_t> expected;
        if (value <= 255) expected = {99, static_cast<uint8_t>(value), 1, 22, 133, 4, 55, 166};
        CAPTURE(line);
        REQUIRE(parse_leading_pixels(line) == expected);
      }
}

TEST_CASE("parse_pixels_fast: takes only digits and ASCII white space", "[fast_paths]") {
  for (int byte = 0; byte < 256; ++byte)
    for (const size_t indent : {0, 1}) {
      const string line = format_pixel_line(string(1, static_cast<char>(byte)), indent);
      const bool is_supported = std::isdigit(byte) != 0 || std::isspace(byte) != 0;
      CAPTURE(byte, indent);
      REQUIRE(parse_leading_pixels(line).empty() == !is_supported);
    }
}

TEST_CASE("parse_pixels_fast: stops after the last complete pixel, within limits", "[fast_paths]") {
  const string text = "10\n20\r\n30\n\n40 50 60\n\n7";
  array<uint8_t, 6> pixels{};
  const PixelRun run = parse_pixels_fast(text, /*max_intensity=*/60, pixels.data(), pixels.size());
  CHECK(pixels == array<uint8_t, 6>{10, 20, 30, 40, 50, 60});
  CHECK(run.pixel_count == 6);
  CHECK(text.substr(run.byte_count) == "\n\n7");
  CHECK(run.newline_count == 4);
  CHECK(parse_leading_pixels(text, /*max_intensity=*/59).empty());
  CHECK(parse_pixels_fast(text, 255, pixels.data(), /*max_count=*/5).pixel_count == 0);
}

TEST_CASE("count_bins_by_column: matches count_bins at every size and grid", "[fast_paths]") {
  Random random(3);
  vector<int> image_sizes = {1'029};
  for (int image_size = 1; image_size <= 200; ++image_size) image_sizes.push_back(image_size);
  for (const int image_size : image_sizes) {
    // With one level every pixel has bin 8, which fills a 6-bit counter soonest.
    const reference::Image image =
        make_random_image(image_size, random.choose_item({1, 3, 256}), random);
    for (int grid_size = 1; grid_size <= image_size; ++grid_size) {
      if (image_size % grid_size != 0) continue;
      const Mosaic mosaic = make_mosaic(image, grid_size);
      const vector<BinCounts> expected = count_bins(mosaic);
      vector<BinCounts> actual(expected.size());
      vector<uint64_t> column_counts(image_size);
      count_bins_by_column(mosaic, column_counts.data(), actual.data());
      CAPTURE(image_size, grid_size);
      REQUIRE(actual == expected);
    }
  }
}

TEST_CASE("select_prototypes: keeps the first k copies of identical prototypes", "[fast_paths]") {
  Problem problem;
  problem.k = 2;
  problem.prototypes.assign(1'000, {0.5, 0.5});
  problem.prototypes[998] = {0.5, 0.5 + 1e-12};  // the same in floats
  problem.prototypes[999] = {1};
  vector<PrototypeId> ids;
  for (const Point& point : select_prototypes(problem)) ids.push_back(point.index);
  CHECK(ids == vector<PrototypeId>{0, 1, 998, 999});
}

TEST_CASE("classify_blocks_fast: searches prototypes of all magnitudes", "[fast_paths]") {
  InputSpec spec = make_texture_mosaic({.grid_size = 9, .block_size = 2},
                                       {.prototype_count = 1, .metric = "manhattan", .k = 1});
  spec.prototypes.clear();
  for (int exponent = 8; exponent > -300; --exponent)
    for (size_t bin = 0; bin < kBinCount; ++bin)
      spec.prototypes.push_back("granular" + repeat_text(" 0", bin) + " -1e" + to_string(exponent) +
                                repeat_text(" 0", kBinCount - 1 - bin));
  spec.image = make_flat_image(/*image_size=*/18);
  spec.prototypes.emplace_back("blotchy 0.5 0 0 0 0 0 0 0 1 0");
  const string predictions = repeat_text("blotchy\n", spec.true_labels.size());
  CHECK(get_output(spec.format_input()).substr(0, predictions.size()) == predictions);
}

#endif
