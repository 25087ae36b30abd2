// Section 7 of main.cpp: whole runs. Seeded inputs, with bin values so coarse that ties are common,
// go through this build, which has the fast paths, and through the build with no flags.
#include <set>

#include "support/input_fixtures.h"

namespace {

struct Interval {
  int min_value;
  int max_value;
};

// The parameters from which one test's inputs are generated.
struct InputDistribution {
  Interval grid_size;
  Interval block_size;
  Interval prototype_count;
  Interval k;
  vector<string> metrics = {"euclidean", "manhattan"};
  vector<double> outliers = {};  // each prototype gets up to two as bin values
};

// Returns ten bin values, each with a space before it. They are multiples of 1 / `denominator` that
// sum to 1, except for the outliers.
string generate_bin_values(const InputDistribution& distribution, int denominator, Random& random) {
  Histogram histogram{};
  for (int count = 0; count < denominator; ++count)
    histogram[random.generate_integer(0, 9)] += 1.0 / denominator;
  for (int count = random.generate_integer(0, 2); count > 0 && !distribution.outliers.empty();
       --count)
    histogram[random.generate_integer(0, 9)] = random.choose_item(distribution.outliers);
  string text;
  for (const double value : histogram) text += format_number(" %.2f", value);
  return text;
}

string generate_input(const InputDistribution& distribution, const string& metric, Random& random) {
  const auto sample_interval = [&](Interval interval) {
    return random.generate_integer(interval.min_value, interval.max_value);
  };
  InputSpec spec;
  spec.grid_size = sample_interval(distribution.grid_size);
  const int image_size = spec.grid_size * sample_interval(distribution.block_size);
  spec.image = make_random_image(image_size, random.choose_item({1, 2, 3, 256}), random);
  spec.class_names = {"wool", "felt", "silk", "jute", "hemp"};
  spec.class_names.resize(random.generate_integer(2, 5));
  spec.metric = metric;
  spec.k = sample_interval(distribution.k);
  const int denominator = random.choose_item({1, 2, 4, 5, 10});
  spec.prototypes.resize(sample_interval(distribution.prototype_count));
  for (string& line : spec.prototypes) {
    line = random.choose_item(spec.class_names);
    line += generate_bin_values(distribution, denominator, random);
  }
  for (int block = 0; block < spec.grid_size * spec.grid_size; ++block)
    spec.true_labels.push_back(random.choose_item(spec.class_names));
  return spec.format_input();
}

std::set<size_t> find_neighbour_set(const Problem& problem, const BinCounts& counts) {
  const vector<PrototypeId> neighbours =
      find_neighbours(compute_distances(problem, normalise_counts(counts)), problem.k);
  std::set<size_t> ids(neighbours.begin(), neighbours.end());
  REQUIRE(ids.size() == neighbours.size());
  return ids;
}

// Compares the neighbours as well as the output, since a wrong neighbour may change no prediction.
void check_against_reference(const string& input, bool includes_flagless = true) {
  const Problem problem = parse_input(input);
  const vector<BinCounts> block_counts = count_bins_fast(problem.mosaic);
  size_t block = 0;
  reference::Pipeline pipeline;
  pipeline.vote = [&](const reference::Problem& parsed, const reference::Neighbours& neighbours) {
    std::set<size_t> expected;
    for (const reference::Neighbour& neighbour : neighbours) expected.insert(neighbour.prototype);
    REQUIRE(find_neighbour_set(problem, block_counts[block]) == expected);
    ++block;
    return reference::predict_class(parsed, neighbours);
  };
  const string report = reference::solve_problem(reference::parse_problem(input), pipeline);
  CHECK_SAME_TEXT(get_output(input), report);
  if (includes_flagless)
    CHECK_SAME_TEXT(run_command({get_flagless_program()}, input).output, report);
}

void check_random_inputs(int input_count, const InputDistribution& distribution) {
  constexpr int kMaxFlaglessRuns = 100;  // each starts a process
  for (int seed = 0; seed < input_count; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const string& metric = distribution.metrics[seed % distribution.metrics.size()];
    check_against_reference(generate_input(distribution, metric, random), seed < kMaxFlaglessRuns);
  }
}

// Applies up to three edits to `text`. Each replaces a few bytes with a fragment that is hard to
// parse.
string mutate_text(string text, Random& random) {
  static const vector<string> fragments = grading::concat_vectors<string>({
      {"", "", "", "\n", "\n", "\n", " ", "\r"},      // repeated, to move tokens often
      {"0", "9", "255", "256", "16384", "1e9"},       // numbers at the limits
      {"-", ".", ",", "e", "#", "P2", "P5", "%n"},    // characters with a meaning
      {"\xC2", "\xA0", "\xEF\xBB", string(1, '\0')},  // incomplete UTF-8, and NUL
      {string(kMaxTokenBytes + 1, '1')},
  });
  for (int edit_count = random.generate_integer(1, 3); edit_count > 0; --edit_count) {
    const size_t offset = random.generate_integer(0, static_cast<int>(text.size()));
    const size_t removed_size = random.choose_item({0, 0, 1, 1, 2, 20});
    text.replace(offset, removed_size, random.choose_item(fragments));
  }
  return text;
}

}  // namespace

TEST_CASE("run_program: matches the reference on tiny inputs", "[command_line]") {
  check_random_inputs(
      5'000, {.grid_size = {1, 4}, .block_size = {1, 5}, .prototype_count = {1, 12}, .k = {1, 8}});
}

TEST_CASE("run_program: matches the reference on several batches and leaves", "[command_line]") {
  check_random_inputs(
      300,
      {.grid_size = {4, 10}, .block_size = {1, 4}, .prototype_count = {20, 200}, .k = {1, 20}});
}

TEST_CASE("run_program: matches the reference on ties across a deep tree", "[command_line]") {
  check_random_inputs(30, {.grid_size = {9, 14},
                           .block_size = {1, 4},
                           .prototype_count = {1'000, 4'000},
                           .k = {1, 40}});
}

TEST_CASE("run_program: matches the reference for large k", "[command_line]") {
  check_random_inputs(
      60,
      {.grid_size = {2, 10}, .block_size = {2, 4}, .prototype_count = {100, 900}, .k = {90, 700}});
}

TEST_CASE("run_program: matches the reference on bin values far outside 0 to 1", "[command_line]") {
  InputDistribution distribution = {
      .grid_size = {1, 11}, .block_size = {1, 4}, .prototype_count = {1, 600}, .k = {1, 200}};

  // Larger outliers would bring unequal distances within the tolerance, where either order is
  // valid.
  distribution.metrics = {"euclidean"};
  distribution.outliers = {-1'000, -2.5, 7, 1'000};
  check_random_inputs(60, distribution);

  distribution.metrics = {"manhattan"};
  distribution.outliers = {-1e9, -2.5, 1e4, 1e9};
  check_random_inputs(60, distribution);
}

TEST_CASE("run_program: matches the reference on texture mosaics", "[command_line]") {
  const InputSpec deep_tree =
      make_texture_mosaic({.grid_size = 20, .block_size = 12},
                          {.prototype_count = 3'000, .metric = "euclidean", .k = 5});
  const InputSpec wide_vote =
      make_texture_mosaic({.grid_size = 30, .block_size = 5},
                          {.prototype_count = 700, .metric = "manhattan", .k = 15}, /*seed=*/2);
  check_against_reference(deep_tree.format_input());
  check_against_reference(wide_vote.format_input());
}

TEST_CASE("run_program: succeeds or gives one parse error on mutated inputs", "[command_line]") {
  const auto cases = read_project_cases(GENERATE("decisions", "spellings", "aids"));
  Random random(1);
  int success_count = 0;
  for (int trial = 0; trial < 7'000; ++trial) {
    const string input = mutate_text(random.choose_item(cases).input, random);
    const ProgramResult result =
        run_in_memory(input, random.choose_item<Arguments>({{}, {"--explain"}, {"--histograms"}}));
    CAPTURE(input, result.errors);
    REQUIRE((is_success(result) || is_parse_error(result)));
    success_count += result.exit_status == 0 ? 1 : 0;
  }
  // The mutations produce both valid and invalid inputs.
  CHECK(success_count > 350);
  CHECK(success_count < 3'500);
}

TEST_CASE("lbp-knn --help: fits one screen and reads no input", "[command_line]") {
  const ProgramResult result = run_in_memory("", {"--help"});
  CHECK(is_success(result));
  CHECK(split_lines(result.output).size() <= 23);
  CHECK(get_max_line_length(result.output) <= 80);
  CHECK_CONTAINS(result.output, "G S");
}
