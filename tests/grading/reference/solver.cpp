#include "grading/reference/solver.h"

#include "grading/reference/edition.h"

namespace reference {

Pipeline::Pipeline()
    : preprocess_problem([](Problem& /*problem*/) {}),
      get_block_origin(reference::get_block_origin),
      is_interior_pixel(reference::is_interior_pixel),
      get_adjacent_intensity(reference::get_adjacent_intensity),
      compute_bit(std::greater_equal<>()),
      compute_bin(reference::compute_bin),
      normalise_counts(reference::normalise_counts),
      compute_distance(reference::compute_distance),
      find_nearest(reference::find_nearest),
      vote(reference::predict_class),
      compute_matrix(reference::compute_matrix),
      list_matrix_classes(reference::list_matrix_classes),
      compute_accuracy(reference::compute_accuracy),
      format_accuracy(reference::format_accuracy) {}

BinCounts count_block_bins(const Problem& problem, int block, const Pipeline& pipeline) {
  const Point origin = pipeline.get_block_origin(problem, block);
  const int end_row = std::min(origin.row + problem.block_size, problem.get_image_size());
  const int end_column = std::min(origin.column + problem.block_size, problem.get_image_size());
  BinCounts counts{};
  for (int row = origin.row; row < end_row; ++row)
    for (int column = origin.column; column < end_column; ++column) {
      if (!pipeline.is_interior_pixel(problem, {row, column})) continue;
      const int centre = problem.image[row][column];
      LbpPattern pattern{};
      for (int direction = 0; direction < kDirectionCount; ++direction) {
        const double adjacent = pipeline.get_adjacent_intensity(problem, {row, column}, direction);
        pattern[direction] = pipeline.compute_bit(adjacent, centre);
      }
      ++counts[pipeline.compute_bin(pattern)];
    }
  return counts;
}

Histogram compute_histogram(const Problem& problem, int block, const Pipeline& pipeline) {
  return pipeline.normalise_counts(problem, count_block_bins(problem, block, pipeline));
}

Neighbours compute_candidates(const Problem& problem, const Histogram& histogram,
                              const Stage<decltype(compute_distance)>& metric) {
  Neighbours candidates;
  candidates.reserve(problem.prototypes.size());
  for (const Prototype& prototype : problem.prototypes) {
    const int index = static_cast<int>(candidates.size());
    candidates.emplace_back(metric(problem, histogram, prototype), index, prototype.class_id);
  }
  return candidates;
}

Classification classify_block(const Problem& problem, int block, const Pipeline& pipeline) {
  const Histogram histogram = compute_histogram(problem, block, pipeline);
  Neighbours candidates = compute_candidates(problem, histogram, pipeline.compute_distance);
  const int predicted_class = pipeline.vote(problem, pipeline.find_nearest(problem, candidates));
  return {histogram, std::move(candidates), predicted_class};
}

Predictions predict_classes(const Problem& problem, const Pipeline& pipeline) {
  Predictions predictions(problem.get_block_count());
  for (int block = 0; block < problem.get_block_count(); ++block)
    predictions[block] = classify_block(problem, block, pipeline).predicted_class;
  return predictions;
}

string format_matrix_section(const Problem& problem, const Predictions& predictions,
                             const Pipeline& pipeline) {
  const Matrix matrix = pipeline.compute_matrix(problem, predictions);
  const vector<int> class_ids = pipeline.list_matrix_classes(problem, predictions);
  string text;
  for (const int row : class_ids) {
    for (const int column : class_ids) (text += std::to_string(matrix[row][column])) += ' ';
    text.back() = '\n';
  }
  return text;
}

string format_accuracy_section(const Problem& problem, const Predictions& predictions,
                               const Pipeline& pipeline) {
  return pipeline.format_accuracy(pipeline.compute_accuracy(problem, predictions));
}

string format_output(const Problem& problem, const Predictions& predictions,
                     const Pipeline& pipeline) {
  string output;
  for (const int class_id : predictions) output += problem.class_names[class_id] + '\n';
  output += format_matrix_section(problem, predictions, pipeline);
  return output + kEnglishEdition.accuracy_label + ": " +
         format_accuracy_section(problem, predictions, pipeline) + '\n';
}

string solve_problem(Problem problem, const Pipeline& pipeline) {
  pipeline.preprocess_problem(problem);
  return format_output(problem, predict_classes(problem, pipeline), pipeline);
}

string solve_problem(const string& input) { return solve_problem(parse_problem(input)); }

}  // namespace reference
