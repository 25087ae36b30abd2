#include "grading/generator/input_builder.h"

#include <numeric>

namespace grading {

InputBuilder::InputBuilder(Random& random, const MosaicLayout& layout)
    : random_(random), layout_(layout) {
  constexpr int kClassCount = 5;
  spec.grid_size = layout.grid_size;
  spec.metric = random.choose_item({"euclidean", "manhattan"});
  spec.class_names = random.shuffle_items(
      split_arguments("bark brick canvas chalk clay coral cork denim felt fern foam fur glass "
                      "granite grass gravel hemp jute lace linen marble moss paper rust sand silk "
                      "slate straw tweed wool"));
  spec.class_names.resize(kClassCount);
  // Few of these give an accuracy that ends in 0 or rounds up, which would kill a minor fault.
  correct_count =
      random.choose_item(layout.grid_size == 3 ? vector{2, 3, 4} : vector{7, 9, 11, 13});
  generate_image();
}

BinValues InputBuilder::compute_bin_values(int block) const {
  return round_to_millionths(
      compute_histogram(reference::make_mosaic_problem(spec.image, spec.grid_size), block));
}

BinValues InputBuilder::generate_displacement(const BinValues& origin, Millionths length) {
  return grading::generate_displacement(origin, length, spec.metric, random_);
}

void InputBuilder::add_prototype(const string& class_name, const BinValues& values) {
  spec.prototypes.push_back(format_prototype(class_name, values));
}

void InputBuilder::add_clusters(const vector<PrototypeGroup>& groups) {
  for (const Texture texture : kRegularTextures)
    if (ranges::contains(textures_, texture) && texture != layout_.inner_texture)
      add_cluster(compute_mean_histogram(texture), groups);
}

void InputBuilder::visit_inner_blocks(
    const std::function<void(const BinValues&, const vector<string>&)>& visit_block) {
  for (int block = 0; block < get_block_count(); ++block)
    if (textures_[block] == layout_.inner_texture)
      visit_block(compute_bin_values(block), random_.shuffle_items(spec.class_names));
}

string InputBuilder::finish_input() {
  spec.prototypes = random_.shuffle_items(spec.prototypes);
  spec.true_labels.assign(get_block_count(),
                          spec.class_names[0]);  // placeholders, so that the input parses
  const reference::Problem problem = reference::parse_problem(spec.format_input());
  const reference::Predictions predictions = predict_classes(problem);
  const int class_count = problem.get_class_count();
  const vector<int> blocks = generate_block_order();
  for (int index = 0; index < get_block_count(); ++index) {
    const int block = blocks[index];
    const int offset = index < correct_count ? 0 : random_.generate_integer(1, class_count - 1);
    spec.true_labels[block] = spec.class_names[(predictions[block] + offset) % class_count];
  }
  return spec.format_input();
}

vector<int> InputBuilder::generate_block_order() {
  vector<int> blocks(get_block_count());
  ranges::iota(blocks, 0);
  return random_.shuffle_items(blocks);
}

void InputBuilder::generate_image() {
  const int block_size = layout_.block_size;
  const int last = spec.grid_size - 1;
  // The last regular texture is reserved, since it may be the inner_texture.
  const size_t texture_count = kRegularTextures.size() - (layout_.inner_texture ? 1 : 0);
  const vector<int> permutation = generate_block_order();
  spec.image = reference::make_flat_image(spec.grid_size * block_size);
  for (int block = 0; block < get_block_count(); ++block) {
    const int row = block / spec.grid_size;
    const int column = block % spec.grid_size;
    const bool is_on_border = row == 0 || row == last || column == 0 || column == last;
    const Texture texture = (is_on_border ? layout_.border_texture : layout_.inner_texture)
                                .value_or(kRegularTextures[permutation[block] % texture_count]);
    textures_.push_back(texture);
    fill_block(spec.image, {row * block_size, column * block_size}, block_size, texture, random_);
  }
}

BinValues InputBuilder::compute_mean_histogram(Texture texture) const {
  const Millionths block_count = ranges::count(textures_, texture);
  BinValues mean(reference::kBinCount);
  for (int block = 0; block < get_block_count(); ++block)
    if (textures_[block] == texture) mean += compute_bin_values(block) / block_count;
  return mean;
}

void InputBuilder::add_cluster(BinValues centre, const vector<PrototypeGroup>& groups) {
  constexpr int kRareBin = 2;  // small in every texture, so a shift towards it moves away from all
  constexpr Millionths kThousandthsPerBand = 150;
  constexpr Millionths kScatterRadius = 20'000;
  const vector<string> names = random_.shuffle_items(spec.class_names);
  int band = kNear;
  for (const PrototypeGroup& group : groups) {
    for (; band < group.band; ++band)
      centre = shift_towards_bin(centre, kRareBin, kThousandthsPerBand);
    for (int index = 0; index < group.count; ++index) {
      BinValues values = centre;
      if (group.spread == kScattered) values += generate_displacement(centre, kScatterRadius);
      add_prototype(names.at(group.cluster_class), values);
    }
  }
}

}  // namespace grading
