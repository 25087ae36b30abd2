#include "grading/generator/input_generators.h"

namespace grading {
namespace {

constexpr Millionths kExactMatchRadius = 2'000;  // far less than one pixel's part of a bin value

// With these, a slightly miscounted block of a regular texture keeps its prediction.
void add_texture_prototypes(InputBuilder& builder) {
  builder.add_clusters({{1, kScattered, kClassA, kNear}});
}

// Adds a prototype of class `names[0]` at `histogram`, and two opposite pairs at `radius` from it.
void add_exact_match(InputBuilder& builder, const BinValues& histogram, const vector<string>& names,
                     Millionths radius) {
  builder.add_prototype(names[0], histogram);
  for (const int index : {1, 3}) {
    const BinValues displacement = builder.generate_displacement(histogram, radius);
    builder.add_prototype(names[index], histogram + displacement);
    builder.add_prototype(names[index + 1], histogram - displacement);
  }
}

// Adds a prototype for each of `names`, at slightly increasing distances from `histogram`.
void add_near_tie(InputBuilder& builder, const BinValues& histogram, const vector<string>& names) {
  constexpr Millionths kMinDistance = 25'000;
  constexpr Millionths kDistanceIncrement = 15;  // large enough for floats to resolve
  Millionths distance = kMinDistance;
  for (const string& name : names) {
    builder.add_prototype(name, histogram + builder.generate_displacement(histogram, distance));
    distance += kDistanceIncrement;
  }
}

string finish_with_exact_matches(InputBuilder& builder, Millionths radius) {
  add_texture_prototypes(builder);
  builder.visit_inner_blocks([&](const BinValues& histogram, const vector<string>& names) {
    add_exact_match(builder, histogram, names, radius);
  });
  return builder.finish_input();
}

// Each of the `class_count` names is a prefix of the longer ones, and overflows a small buffer.
InputBuilder make_long_name_builder(int class_count, Random& random) {
  InputBuilder builder(random, {.grid_size = 3, .block_size = 6});
  string name = builder.spec.class_names[0] + "_with_" + builder.spec.class_names[1];
  vector<string> names;
  for (int number = 1; number <= class_count; ++number) {
    name += to_string(number % 10);
    names.push_back(name);
  }
  builder.spec.class_names = random.shuffle_items(names);
  return builder;
}

}  // namespace

InputGenerator make_inner_match_generator(Texture inner_texture, int block_size) {
  return [=](Random& random) {
    InputBuilder builder(
        random, {.grid_size = 4, .block_size = block_size, .inner_texture = inner_texture});
    return finish_with_exact_matches(builder, kExactMatchRadius);
  };
}

InputGenerator make_full_match_generator(int block_size) {
  return [=](Random& random) {
    InputBuilder builder(random, {.grid_size = 3,
                                  .block_size = block_size,
                                  .inner_texture = Texture::kNoise,
                                  .border_texture = Texture::kNoise});
    return finish_with_exact_matches(builder, kExactMatchRadius);
  };
}

InputGenerator make_precise_match_generator() {
  return [](Random& random) {
    InputBuilder builder(random,
                         {.grid_size = 4, .block_size = 6, .inner_texture = Texture::kNoise});
    builder.spec.metric = "manhattan";  // squared distances would be within a program's tolerance
    return finish_with_exact_matches(builder, /*radius=*/40);
  };
}

InputGenerator make_near_tie_generator(const string& metric) {
  return [=](Random& random) {
    InputBuilder builder(random,
                         {.grid_size = 6, .block_size = 5, .inner_texture = Texture::kNoise});
    builder.spec.metric = metric;
    add_texture_prototypes(builder);
    builder.visit_inner_blocks([&](const BinValues& histogram, const vector<string>& names) {
      add_near_tie(builder, histogram, {names[0], names[1], names[2]});
    });
    return builder.finish_input();
  };
}

InputGenerator make_match_and_near_tie_generator(const string& metric) {
  return [=](Random& random) {
    InputBuilder builder(random,
                         {.grid_size = 4, .block_size = 8, .inner_texture = Texture::kNoise});
    builder.spec.metric = metric;
    add_texture_prototypes(builder);
    int visit_count = 0;
    builder.visit_inner_blocks([&](const BinValues& histogram, const vector<string>& names) {
      if (visit_count++ % 2 == 0) {
        add_exact_match(builder, histogram, names, kExactMatchRadius);
      } else {
        add_near_tie(builder, histogram, {names[0], names[1], names[2]});
      }
    });
    return builder.finish_input();
  };
}

InputGenerator make_cluster_generator(int k, const vector<PrototypeGroup>& groups) {
  return [=](Random& random) {
    InputBuilder builder(random, {.grid_size = 3, .block_size = 6});
    builder.spec.k = k;
    builder.add_clusters(groups);
    return builder.finish_input();
  };
}

InputGenerator make_cluster_and_near_tie_generator(const string& metric, int k,
                                                   const vector<PrototypeGroup>& groups) {
  return [=](Random& random) {
    InputBuilder builder(random,
                         {.grid_size = 3, .block_size = 6, .inner_texture = Texture::kNoise});
    builder.spec.metric = metric;
    builder.spec.k = k;
    builder.add_clusters(groups);
    builder.visit_inner_blocks([&](const BinValues& histogram, const vector<string>& names) {
      vector<string> alternating_names(k + 1);
      for (int index = 0; index <= k; ++index) alternating_names[index] = names[index % 2];
      add_near_tie(builder, histogram, alternating_names);
    });
    return builder.finish_input();
  };
}

// Each prototype moves one pixel to a different bin. A block has 64 pixels, so the bin values are
// exact in binary.
InputGenerator make_exact_tie_generator() {
  return [](Random& random) {
    constexpr Millionths kOnePixel = kMillion / 64;
    constexpr int kFirstEmptyBin = 3;
    InputBuilder builder(random,
                         {.grid_size = 4, .block_size = 8, .inner_texture = Texture::kStripes});
    add_texture_prototypes(builder);
    builder.visit_inner_blocks([&](const BinValues& histogram, const vector<string>& names) {
      for (int index = 0; index < 3; ++index) {
        BinValues values = histogram;
        values[find_largest_bin(histogram)] -= kOnePixel;
        values[kFirstEmptyBin + index] += kOnePixel;
        builder.add_prototype(names[index], values);
      }
    });
    return builder.finish_input();
  };
}

InputGenerator make_wide_tie_generator(int class_count) {
  return [=](Random& random) {
    InputBuilder builder = make_long_name_builder(class_count, random);
    vector<PrototypeGroup> groups(class_count);
    for (int index = 0; index < class_count; ++index) groups[index] = {1, kIdentical, index, kNear};
    builder.add_clusters(groups);
    return builder.finish_input();
  };
}

InputGenerator make_regular_generator(int grid_size, int block_size) {
  return [=](Random& random) {
    InputBuilder builder(random, {.grid_size = grid_size, .block_size = block_size});
    add_texture_prototypes(builder);
    return builder.finish_input();
  };
}

InputGenerator make_long_name_generator(int class_count) {
  return [=](Random& random) {
    InputBuilder builder = make_long_name_builder(class_count, random);
    add_texture_prototypes(builder);
    return builder.finish_input();
  };
}

InputGenerator make_accuracy_generator(int grid_size, const vector<int>& correct_counts) {
  return [=](Random& random) {
    InputBuilder builder(random, {.grid_size = grid_size, .block_size = 6});
    add_texture_prototypes(builder);
    builder.correct_count = random.choose_item(correct_counts);
    return builder.finish_input();
  };
}

InputGenerator make_realistic_generator(int block_size, const string& metric, int k) {
  return [=](Random& random) {
    constexpr int kPrototypeCount = 15;
    constexpr int kUsedClassCount = 3;
    InputBuilder builder(
        random, {.grid_size = 5, .block_size = block_size, .inner_texture = Texture::kCoarse});
    builder.spec.metric = metric;
    builder.spec.k = k;
    for (int index = 0; index < kPrototypeCount; ++index) {
      const int block = random.generate_integer(0, builder.get_block_count() - 1);
      const int bin = random.generate_integer(0, reference::kBinCount - 1);
      const int thousandths = random.generate_integer(10, 200);
      builder.add_prototype(builder.spec.class_names[index % kUsedClassCount],
                            shift_towards_bin(builder.compute_bin_values(block), bin, thousandths));
    }
    return builder.finish_input();
  };
}

}  // namespace grading
