// Builds a random input: first its image, then its prototypes, then its true labels.
#pragma once

#include <functional>

#include "grading/generator/bin_values.h"
#include "grading/generator/textures.h"
#include "grading/reference/input_spec.h"

namespace grading {

// A block whose texture is not given gets a regular texture, at random.
struct MosaicLayout {
  int grid_size;
  int block_size;
  optional<Texture> inner_texture = {};   // of the blocks that do not touch the image's border
  optional<Texture> border_texture = {};  // of the others
};

// A cluster is the prototypes near one regular texture, and consists of groups. Each cluster
// permutes the classes, so kClassA may be a different class in each.
enum ClusterClass { kClassA, kClassB, kClassC, kClassD };
enum DistanceBand { kNear, kMiddle, kFar };  // from the texture's mean histogram

// Scattered prototypes are at slightly different distances. Identical ones tie with all other
// identical prototypes in their band.
enum Spread { kScattered, kIdentical };

struct PrototypeGroup {
  int count;
  Spread spread;
  int cluster_class;
  DistanceBand band;
};

class InputBuilder {
 public:
  // Generates the image, five class names and the metric.
  InputBuilder(Random& random, const MosaicLayout& layout);

  [[nodiscard]] int get_block_count() const { return spec.grid_size * spec.grid_size; }
  [[nodiscard]] BinValues compute_bin_values(int block) const;

  // As the free function, with this input's metric.
  BinValues generate_displacement(const BinValues& origin, Millionths length);

  void add_prototype(const string& class_name, const BinValues& values);

  // Adds a cluster of `groups`, which are in ascending order of band, for each regular texture in
  // the image other than the layout's inner_texture.
  void add_clusters(const vector<PrototypeGroup>& groups);

  // Calls `visit_block` for each block that has the layout's inner_texture, with its histogram and
  // a new permutation of the class names.
  void visit_inner_blocks(const std::function<void(const BinValues& histogram,
                                                   const vector<string>& names)>& visit_block);

  // Shuffles the prototypes, generates the true labels and returns the input.
  string finish_input();

  reference::InputSpec spec;
  int correct_count = 0;  // of the blocks whose true label will be their predicted class

 private:
  vector<int> generate_block_order();
  void generate_image();
  [[nodiscard]] BinValues compute_mean_histogram(Texture texture) const;
  void add_cluster(BinValues centre, const vector<PrototypeGroup>& groups);

  Random& random_;
  MosaicLayout layout_;
  vector<Texture> textures_;  // by block
};

}  // namespace grading
