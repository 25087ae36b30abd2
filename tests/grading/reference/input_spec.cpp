#include "grading/reference/input_spec.h"

namespace reference {

using grading::join_line, std::to_string;

string InputSpec::format_header() const {
  return join_line({to_string(image.size()), to_string(image.size())}, '\n');
}

string InputSpec::format_pixels() const {
  string text;
  for (const vector<int>& row : image) {
    for (const int intensity : row) (text += to_string(intensity)) += ' ';
    text.back() = '\n';
  }
  return text;
}

string InputSpec::format_after_pixels() const {
  string text = join_line({to_string(grid_size), to_string(image.size() / grid_size)});
  text += to_string(class_names.size()) + ' ' + join_line(class_names);
  text += join_line({metric, to_string(k)});
  text += to_string(prototypes.size()) + '\n' + join_line(prototypes, '\n');
  return text + join_line(true_labels);
}

string InputSpec::format_input() const {
  return format_header() + format_pixels() + format_after_pixels();
}

Image make_flat_image(int image_size, int intensity) {
  Image image(image_size, vector<int>(image_size, intensity));
  return image;
}

Problem make_mosaic_problem(const Image& image, int grid_size) {
  Problem problem;
  problem.image = image;
  problem.grid_size = grid_size;
  problem.block_size = problem.get_image_size() / grid_size;
  return problem;
}

}  // namespace reference
