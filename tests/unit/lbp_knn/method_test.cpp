// Section 2 of main.cpp: bins, histograms, distances, neighbours, votes and the evaluation.
#include "support/input_fixtures.h"

namespace {

vector<BinCounts> count_image_bins(const reference::Image& image, size_t grid_size) {
  return count_bins(make_mosaic(image, grid_size));
}

reference::Image mirror_image(reference::Image image) {
  for (vector<int>& row : image) ranges::reverse(row);
  return image;
}

reference::Image rotate_clockwise(const reference::Image& image) {
  reference::Image transposed = image;
  for (size_t row = 0; row < image.size(); ++row)
    for (size_t column = 0; column < image.size(); ++column)
      transposed[column][row] = image[row][column];
  return mirror_image(transposed);
}

void require_reference_counts(const reference::Image& image, int grid_size) {
  const reference::Problem problem = make_mosaic_problem(image, grid_size);
  vector<BinCounts> expected(problem.get_block_count());
  for (int block = 0; block < problem.get_block_count(); ++block)
    ranges::copy(reference::count_block_bins(problem, block), expected[block].begin());
  CAPTURE(grid_size, image.size());
  REQUIRE(count_image_bins(image, grid_size) == expected);
}

// Returns the class predicted for a flat block. If `distant_count` is positive, that many distant
// prototypes follow `prototypes`, and there are enough blocks for the fast path's k-d tree.
string classify_flat_block(const string& metric, int k, vector<string> prototypes,
                           int distant_count) {
  for (int index = 0; index < distant_count; ++index)
    prototypes.push_back("far" + repeat_text(' ' + to_string(900'000'000 + index), kBinCount));
  InputSpec spec = make_flat_spec({"far", "b", "a"}, k, prototypes);
  spec.metric = metric;
  spec.image = make_flat_image(/*image_size=*/36);
  spec.grid_size = distant_count > 0 ? 12 : 1;
  const int block_count = spec.grid_size * spec.grid_size;
  spec.true_labels.assign(block_count, "a");
  const string output = get_output(spec.format_input());
  CHECK(output.starts_with(repeat_text(get_first_line(output) + '\n', block_count)));
  return get_first_line(output);
}

// Returns the line of a prototype at `distance` from a flat block, in either metric.
string format_prototype(const string& class_name, const string& distance) {
  return class_name + ' ' + distance + " 0 0 0 0 0 0 0 1 0";
}

// Returns the class, of four, that neighbours of `neighbour_classes` vote for.
ClassId find_voted_class(const vector<ClassId>& neighbour_classes) {
  Problem problem;
  problem.class_names.resize(4);
  problem.prototype_classes = neighbour_classes;
  vector<PrototypeId> neighbours(neighbour_classes.size());
  for (PrototypeId id = 0; id < neighbours.size(); ++id) neighbours[id] = id;
  return find_most_voted_class(count_votes(problem, neighbours));
}

}  // namespace

TEST_CASE("compute_lbp_bin: gives each of the 256 codes the bin of its definition", "[method]") {
  constexpr array<size_t, 8> kClockwiseIndices = {0, 1, 2, 5, 8, 7, 6, 3};  // in a 3 x 3 image
  struct Intensities {
    uint8_t bit_zero;  // of an adjacent pixel whose bit is 0
    uint8_t centre;
    uint8_t bit_one;
  };
  BinCounts codes_per_bin{};
  for (unsigned code = 0; code < 256; ++code) {
    reference::LbpPattern bits{};
    for (const auto& [bit_zero, centre, bit_one] :
         {Intensities{0, 1, 1}, Intensities{127, 128, 255}, Intensities{254, 255, 255}}) {
      Mosaic mosaic = {3, 1, 3, vector<uint8_t>(9, centre)};
      for (size_t index = 0; index < 8; ++index) {
        bits[index] = (code >> index & 1) != 0;
        mosaic.pixels[kClockwiseIndices[index]] = bits[index] ? bit_one : bit_zero;
      }
      CAPTURE(code, centre);
      REQUIRE(compute_lbp_bin(mosaic, /*row=*/1, /*column=*/1) == reference::compute_bin(bits));
    }
    ++codes_per_bin[reference::compute_bin(bits)];
  }
  CHECK(codes_per_bin == BinCounts{1, 8, 8, 8, 8, 8, 8, 8, 1, 198});
}

TEST_CASE("count_bins: excludes the global border and includes block edges", "[method]") {
  vector<uint32_t> totals;
  for (const BinCounts& counts :
       count_image_bins(make_flat_image(/*image_size=*/12), /*grid_size=*/3))
    totals.push_back(count_interior_pixels(counts));
  CHECK(totals == vector<uint32_t>{9, 12, 9, 12, 16, 12, 9, 12, 9});
}

TEST_CASE("count_bins: uses border pixels as adjacent pixels", "[method]") {
  CHECK(count_image_bins({{9, 9, 0}, {0, 5, 0}, {0, 0, 0}}, /*grid_size=*/1)[0] ==
        BinCounts{0, 0, 1});
}

TEST_CASE("count_bins: mirroring or rotating the image only permutes the blocks", "[method]") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int grid_size = random.generate_integer(1, 4);
    const reference::Image image =
        make_random_image(grid_size * random.generate_integer(1, 20), /*level_count=*/4, random);
    const vector<BinCounts> original = count_image_bins(image, grid_size);
    const vector<BinCounts> mirrored = count_image_bins(mirror_image(image), grid_size);
    const vector<BinCounts> rotated = count_image_bins(rotate_clockwise(image), grid_size);
    for (int block = 0; block < grid_size * grid_size; ++block) {
      const int row = block / grid_size;
      const int column = block % grid_size;
      REQUIRE(original[block] == mirrored[row * grid_size + grid_size - 1 - column]);
      REQUIRE(original[block] == rotated[column * grid_size + grid_size - 1 - row]);
    }
  }
}

TEST_CASE("count_bins: matches the reference at every small size and in large blocks", "[method]") {
  Random random(2);
  for (int image_size = 1; image_size <= 70; ++image_size)
    for (int grid_size = 1; grid_size <= image_size; ++grid_size)
      if (image_size % grid_size == 0)
        require_reference_counts(make_random_image(image_size, /*level_count=*/3, random),
                                 grid_size);
  for (const int level_count : {1, 256})
    require_reference_counts(make_random_image(/*image_size=*/516, level_count, random),
                             /*grid_size=*/2);
  require_reference_counts(make_random_image(/*image_size=*/147 * 7, /*level_count=*/256, random),
                           /*grid_size=*/147);
}

TEST_CASE("normalise_counts: divides by the interior pixels, and gives zeros if none", "[method]") {
  CHECK(normalise_counts({1, 0, 3}) == Histogram{0.25, 0, 0.75});
  CHECK(normalise_counts(count_image_bins({{7}}, /*grid_size=*/1)[0]) == Histogram{});
  CHECK(normalise_counts(count_image_bins({{1, 2}, {3, 4}}, /*grid_size=*/1)[0]) == Histogram{});
}

TEST_CASE("compute_distance: follows the euclidean and manhattan formulas", "[method]") {
  const Histogram a = {0.5, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  const Histogram b = {3.5, 0, 0, 0, 0, 0, 0, 0, 0, -3};
  CHECK(compute_distance(Metric::kEuclidean, a, b) == 5);
  CHECK(compute_distance(Metric::kManhattan, a, b) == 7);
}

TEST_CASE("find_neighbours: takes the nearer prototypes, then ties in reading order", "[method]") {
  const vector<double> distances = {0.5, 0.1 + 0.2, 0.3, 0.25, 0.3};
  CHECK(find_neighbours(distances, /*k=*/1) == vector<PrototypeId>{3});
  CHECK(find_neighbours(distances, /*k=*/2) == vector<PrototypeId>{3, 1});
  CHECK(find_neighbours(distances, /*k=*/3) == vector<PrototypeId>{3, 1, 2});
  CHECK(find_neighbours(distances, /*k=*/5) == vector<PrototypeId>{1, 2, 3, 4, 0});
}

TEST_CASE("is_tie: holds within 1e-15 of the k-th distance and not beyond 1e-14", "[method]") {
  const string metric = GENERATE(as<string>{}, "euclidean", "manhattan");
  const int distant_count = GENERATE(0, 200);
  const auto find_nearest_class = [&](const string& a_distance, const string& b_distance) {
    return classify_flat_block(
        metric, /*k=*/1, {format_prototype("a", a_distance), format_prototype("b", b_distance)},
        distant_count);
  };
  CHECK(find_nearest_class("0.5", "0.5") == "a");
  CHECK(find_nearest_class("0.5", "0.499999999999999") == "a");
  CHECK(find_nearest_class("0.5", "0.499999999999989") == "b");
  CHECK(find_nearest_class("1e-15", "0") == "a");
  CHECK(find_nearest_class("1.1e-14", "0") == "b");
  CHECK(find_nearest_class("1000000", "999999.999999999") == "a");
  CHECK(find_nearest_class("1000000", "999999.999999989") == "b");
}

TEST_CASE("is_tie: holds for every permutation of the same bin values", "[method]") {
  const string metric = GENERATE(as<string>{}, "euclidean", "manhattan");
  const int k = GENERATE(1, 5, 301);
  vector<string> values = {"0.01", "0.03", "0.07", "0.11", "0.13", "0.17", "0.19", "0.23"};
  constexpr int kStride = 53;  // spreads 700 prototypes over the 40,320 permutations
  vector<string> prototypes;
  for (int index = 0; index < 700; ++index) {
    for (int step = 0; step < kStride; ++step) ranges::next_permutation(values);
    // "a" wins by one vote, and only if exactly the first k are chosen.
    const string class_name = index < k && index % 2 == 0 ? "a " : "b ";
    prototypes.push_back(class_name + get_first_line(join_line(values)) + " 0.06 0");
  }
  const int distant_count = GENERATE(0, 200);
  CHECK(classify_flat_block(metric, k, prototypes, distant_count) == "a");
}

TEST_CASE("find_neighbours: orders distances that floats cannot separate", "[method]") {
  const string metric = GENERATE(as<string>{}, "euclidean", "manhattan");
  const double offset = GENERATE(0.0, 0.3, 90.0);
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    vector<string> prototypes(70);
    for (string& line : prototypes) {
      line = random.choose_item({"a", "b"});
      for (size_t bin = 0; bin < kBinCount; ++bin) {
        const double flat_value = bin == 8 ? 1 : 0;
        const double jitter = random.generate_integer(-99, 99) * (1 + offset) * 1e-9;
        line += format_number(" %.9f", offset + flat_value + jitter);
      }
    }
    const int k = random.choose_item({1, 3});
    InputSpec one_block = make_flat_spec({"b", "a"}, k, prototypes);
    one_block.metric = metric;
    REQUIRE(classify_flat_block(metric, k, prototypes, /*distant_count=*/100) ==
            get_first_line(reference::solve_problem(one_block.format_input())));
  }
}

TEST_CASE("classify_blocks: lets all prototypes vote when k exceeds N", "[method]") {
  const vector<string> prototypes = {format_prototype("b", "0"), format_prototype("a", "1"),
                                     format_prototype("a", "2")};
  CHECK(classify_flat_block("euclidean", /*k=*/1'000'000'000, prototypes, /*distant_count=*/0) ==
        "a");
}

TEST_CASE("find_most_voted_class: gives a tied vote to the class declared first", "[method]") {
  CHECK(find_voted_class({2}) == 2);
  CHECK(find_voted_class({0, 3, 3}) == 3);
  CHECK(find_voted_class({3, 1, 2}) == 1);
  CHECK(find_voted_class({3, 3, 0, 2, 2}) == 2);
  CHECK(find_voted_class({1, 1, 3, 3}) == 1);
}

TEST_CASE("find_most_voted_class: matches the reference on all votes of 5 among 4", "[method]") {
  reference::Problem problem;
  problem.class_names.resize(4);
  for (int combination = 0; combination < 1'024; ++combination) {
    vector<ClassId> neighbour_classes;
    reference::Neighbours neighbours;
    for (int index = 0; index < 5; ++index) {
      const int class_id = (combination >> (2 * index)) & 3;  // two bits for each neighbour
      neighbour_classes.push_back(class_id);
      neighbours.push_back({/*distance=*/0, /*prototype=*/index, class_id});
    }
    REQUIRE(static_cast<int>(find_voted_class(neighbour_classes)) ==
            reference::predict_class(problem, neighbours));
  }
}
