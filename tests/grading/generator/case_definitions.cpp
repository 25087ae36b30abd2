#include "grading/generator/case_definitions.h"

namespace grading {

vector<CaseDefinition> make_case_definitions() {
  return {
      // Codes and bins
      {"an equal adjacent pixel gives bit 1",
       make_inner_match_generator(Texture::kCoarse, /*block_size=*/6)},
      {"each adjacent pixel gives a bit, clockwise",
       make_inner_match_generator(Texture::kNoise, /*block_size=*/6)},
      {"more than two transitions go to bin 9",
       make_inner_match_generator(Texture::kNoise, /*block_size=*/7)},

      // Histograms
      {"the global border is in no histogram", make_full_match_generator(/*block_size=*/6)},
      {"each block divides by its own total", make_full_match_generator(/*block_size=*/5)},
      {"pixels on a block's edge are counted",
       make_inner_match_generator(Texture::kNoise, /*block_size=*/5)},
      {"a bin may hold more than 255 pixels",
       make_regular_generator(/*grid_size=*/3, /*block_size=*/18)},
      {"bin values and distances are not rounded", make_precise_match_generator()},
      {"blocks go row by row", make_regular_generator(/*grid_size=*/3, /*block_size=*/6)},

      // Distance
      {"euclidean sums squared differences", make_near_tie_generator("euclidean")},
      {"manhattan sums absolute differences", make_near_tie_generator("manhattan")},
      {"a prototype at distance zero is nearest", make_match_and_near_tie_generator("euclidean")},

      // Neighbours
      {"one neighbour decides",
       make_cluster_and_near_tie_generator(
           "manhattan", /*k=*/1,
           {{1, kScattered, kClassA, kNear}, {2, kScattered, kClassB, kFar}})},
      {"five neighbours vote",
       make_cluster_and_near_tie_generator("euclidean", /*k=*/5,
                                           {{2, kScattered, kClassA, kNear},
                                            {3, kScattered, kClassB, kMiddle},
                                            {1, kScattered, kClassA, kFar}})},
      {"eleven neighbours vote",
       make_cluster_and_near_tie_generator(
           "manhattan", /*k=*/11,
           {{5, kScattered, kClassA, kNear}, {6, kScattered, kClassB, kMiddle}})},
      {"most votes win without a majority",
       make_cluster_and_near_tie_generator("manhattan", /*k=*/5,
                                           {{1, kScattered, kClassA, kNear},
                                            {1, kScattered, kClassB, kMiddle},
                                            {1, kScattered, kClassC, kMiddle},
                                            {2, kScattered, kClassD, kMiddle}})},

      // Ties
      {"distance tie goes to the first read",
       make_cluster_generator(/*k=*/1, {{1, kIdentical, kClassA, kNear},
                                        {1, kIdentical, kClassB, kNear},
                                        {2, kIdentical, kClassC, kNear}})},
      {"distance tie at the k-th neighbour",
       make_cluster_generator(/*k=*/3, {{1, kScattered, kClassA, kNear},
                                        {1, kScattered, kClassB, kNear},
                                        {1, kIdentical, kClassA, kFar},
                                        {1, kIdentical, kClassB, kFar}})},
      {"different prototypes can tie", make_exact_tie_generator()},
      {"equal prototypes each vote",
       make_cluster_generator(/*k=*/3,
                              {{1, kIdentical, kClassA, kNear}, {2, kIdentical, kClassB, kNear}})},
      {"distance tie among forty prototypes", make_wide_tie_generator(/*class_count=*/10)},
      {"vote tie goes to the first declared",
       make_cluster_generator(/*k=*/3, {{1, kScattered, kClassA, kNear},
                                        {1, kScattered, kClassB, kMiddle},
                                        {1, kScattered, kClassC, kMiddle}})},
      {"vote tie is among the most voted classes",
       make_cluster_generator(/*k=*/5, {{1, kScattered, kClassA, kNear},
                                        {2, kScattered, kClassB, kMiddle},
                                        {2, kScattered, kClassC, kMiddle}})},

      // The evaluation. 5/9, 6/9 and 7/9 round up; 8/16, 10/16 and 12/16 end in a zero.
      {"matrix rows are the true labels, as declared",
       make_regular_generator(/*grid_size=*/3, /*block_size=*/6)},
      {"twelve long names, some unused", make_long_name_generator(/*class_count=*/12)},
      {"accuracy is rounded",
       make_accuracy_generator(/*grid_size=*/3, /*correct_counts=*/{5, 6, 7})},
      {"accuracy keeps its trailing zeros",
       make_accuracy_generator(/*grid_size=*/4, /*correct_counts=*/{8, 10, 12})},

      // The whole exercise
      {"whole exercise on blocks of two by two",
       make_realistic_generator(/*block_size=*/2, "euclidean", /*k=*/1),
       IncidentalKills::kAllButDistanceTies},
      {"whole exercise with euclidean",
       make_realistic_generator(/*block_size=*/5, "euclidean", /*k=*/3),
       IncidentalKills::kAllButDistanceTies},
      {"whole exercise with manhattan",
       make_realistic_generator(/*block_size=*/5, "manhattan", /*k=*/5),
       IncidentalKills::kAllButDistanceTies},
  };
}

}  // namespace grading
