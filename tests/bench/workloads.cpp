#include "bench/workloads.h"

namespace grading {
namespace {

using reference::InputSpec;

string get_class_name(const string& line) { return line.substr(0, line.find(' ')); }

void make_prototypes_equal(InputSpec& spec) {
  for (string& line : spec.prototypes)
    line = get_class_name(line) + " 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1";
}

// A flat image has only bin 8, so permuting the values of bins 0 to 7 keeps the distance.
void make_prototypes_equidistant(InputSpec& spec) {
  for (vector<int>& row : spec.image) ranges::fill(row, 7);
  vector<string> values = {"0.01", "0.02", "0.05", "0.07", "0.1", "0.13", "0.17", "0.2"};
  for (string& line : spec.prototypes) {
    ranges::next_permutation(values);
    line = get_class_name(line) + ' ' + join_strings(" ", values) + " 0.25 0";
  }
}

void use_1000_classes(InputSpec& spec) {
  Random random(1);
  spec.class_names.clear();
  for (int id = 0; id < 1'000; ++id) spec.class_names.push_back("class" + to_string(id));
  for (string& line : spec.prototypes)
    line.replace(0, line.find(' '), random.choose_item(spec.class_names));
  for (string& label : spec.true_labels) label = random.choose_item(spec.class_names);
}

}  // namespace

InputSpec make_workload_spec(const Workload& workload) {
  InputSpec spec = make_texture_mosaic(workload.grid, workload.classifier);
  if (workload.adjust_spec != nullptr) workload.adjust_spec(spec);
  return spec;
}

string format_workload(const Workload& workload) {
  const InputSpec spec = make_workload_spec(workload);
  if (workload.pixel_format == nullptr) return spec.format_input();
  string text = spec.format_header();
  for (const vector<int>& row : spec.image) {
    for (const int intensity : row) text += format_number(workload.pixel_format, intensity);
    text.back() = '\n';
  }
  return text + spec.format_after_pixels();
}

vector<Workload> list_workloads() {
  return {
      {"course",
       {.grid_size = 3, .block_size = 16},
       {.prototype_count = 12, .metric = "euclidean", .k = 3}},
      {"pixels",
       {.grid_size = 64, .block_size = 64},
       {.prototype_count = 64, .metric = "euclidean", .k = 3}},
      {"blocks",
       {.grid_size = 256, .block_size = 4},
       {.prototype_count = 32, .metric = "manhattan", .k = 3}},
      {"prototypes-l2",
       {.grid_size = 128, .block_size = 16},
       {.prototype_count = 20'000, .metric = "euclidean", .k = 5}},
      {"prototypes-l1",
       {.grid_size = 128, .block_size = 16},
       {.prototype_count = 20'000, .metric = "manhattan", .k = 5}},
      {"wide-vote",
       {.grid_size = 128, .block_size = 12},
       {.prototype_count = 1'000, .metric = "manhattan", .k = 15}},

      // Corner cases, where a fast path can be slower than a simple method.
      {"equal",
       {.grid_size = 48, .block_size = 8},
       {.prototype_count = 5'000, .metric = "euclidean", .k = 5},
       make_prototypes_equal},
      {"equidistant",
       {.grid_size = 48, .block_size = 8},
       {.prototype_count = 5'000, .metric = "euclidean", .k = 5},
       make_prototypes_equidistant},
      {"k-is-n",
       {.grid_size = 32, .block_size = 8},
       {.prototype_count = 2'001, .metric = "euclidean", .k = 2'001}},
      {"k-is-half-n",
       {.grid_size = 32, .block_size = 8},
       {.prototype_count = 2'001, .metric = "manhattan", .k = 1'001}},
      {"one-block",
       {.grid_size = 1, .block_size = 16},
       {.prototype_count = 100'000, .metric = "euclidean", .k = 5}},
      {"17-digits",
       {.grid_size = 4, .block_size = 16},
       {.prototype_count = 30'000, .metric = "euclidean", .k = 5, .bin_value_format = "%.17f"}},
      {"one-pixel",
       {.grid_size = 512, .block_size = 1},
       {.prototype_count = 32, .metric = "manhattan", .k = 3}},
      {"1000-classes",
       {.grid_size = 64, .block_size = 8},
       {.prototype_count = 2'000, .metric = "euclidean", .k = 5},
       use_1000_classes},
      {"pixel-a-line",
       {.grid_size = 32, .block_size = 48},
       {.prototype_count = 32, .metric = "euclidean", .k = 3},
       nullptr,
       "%d\n"},
      {"zero-padded",
       {.grid_size = 32, .block_size = 48},
       {.prototype_count = 32, .metric = "euclidean", .k = 3},
       nullptr,
       "%05d "},
  };
}

}  // namespace grading
