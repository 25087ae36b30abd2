// Faults in the confusion matrix and the accuracy.
#include <cmath>

#include "grading/mutation/distance_formula.h"
#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

// ---- The matrix ---------------------------------------------------------------------------------

Mutator mutate_matrix(void (*mutate)(Matrix& matrix)) {
  return mutate_output(&Pipeline::compute_matrix,
                       [=](Matrix& matrix, const Problem&, const Predictions&) { mutate(matrix); });
}

void transpose_matrix(Matrix& matrix) {
  for (size_t row = 0; row < matrix.size(); ++row)
    for (size_t column = 0; column < row; ++column)
      std::swap(matrix[row][column], matrix[column][row]);
}

// Replaces every row of `matrix` with the column sums, as if all rows were one list.
void alias_rows(Matrix& matrix) {
  vector<int> sums(matrix.size());
  for (const vector<int>& row : matrix)
    for (size_t column = 0; column < row.size(); ++column) sums[column] += row[column];
  matrix.assign(sums.size(), sums);
}

void clamp_entries(Matrix& matrix) {
  for (vector<int>& row : matrix)
    for (int& count : row) count = std::min(count, 1);
}

void remove_absent_classes(vector<int>& class_ids, const Problem& problem,
                           const Predictions& predictions) {
  std::erase_if(class_ids, [&](int class_id) {
    return !ranges::contains(problem.true_labels, class_id) &&
           !ranges::contains(predictions, class_id);
  });
}

// ---- The accuracy -------------------------------------------------------------------------------

Mutator transform_accuracy(double (*transform)(double accuracy)) {
  return mutate_output(&Pipeline::compute_accuracy,
                       [=](double& accuracy, const Problem&, const Predictions&) {
                         accuracy = transform(accuracy);
                       });
}

// Prints the accuracy with the printf format `format`.
Mutator replace_accuracy_format(const char* format) {
  return replace_stage(&Pipeline::format_accuracy,
                       [=](double accuracy) { return grading::format_number(format, accuracy); });
}

// Returns the shortest text that parses back to `accuracy`, as JavaScript prints it.
string format_shortest(double accuracy) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), accuracy).ptr};
}

// Returns a mutator that prints with `format`, but 1.0 and 0.0 for 1 and 0, as Python and Java do.
Mutator keep_one_decimal(string (*format)(double accuracy)) {
  return replace_stage(&Pipeline::format_accuracy, [=](double accuracy) {
    const string text = format(accuracy);
    return text.contains('.') ? text : text + ".0";
  });
}

}  // namespace

vector<int> sort_classes_by_name(const Problem& problem, vector<int> class_ids) {
  ranges::sort(class_ids, [&](int left, int right) {
    return problem.class_names[left] < problem.class_names[right];
  });
  return class_ids;
}

Mutator sort_matrix_by_name() {
  return mutate_output(&Pipeline::list_matrix_classes,
                       [](vector<int>& class_ids, const Problem& problem, const Predictions&) {
                         class_ids = sort_classes_by_name(problem, class_ids);
                       });
}

void add_matrix_faults(Faults& faults) {
  add_fault(faults, "matrix-transposed", "the matrix is transposed; rows are true labels")
      .add_mutant(mutate_matrix(transpose_matrix))
      .require_kill("matrix rows are the true labels, as declared");

  // With aliased rows the trace is G * G and the sum is G * G * Ncl, so an accuracy that is
  // computed from the matrix is wrong too.
  const Mutator use_aliased_rows = mutate_matrix(alias_rows);
  const Mutator divide_trace_by_blocks = replace_stage(
      &Pipeline::compute_accuracy, [](const Problem&, const Predictions&) { return 1.0; });
  const Mutator divide_trace_by_sum = replace_stage(
      &Pipeline::compute_accuracy,
      [](const Problem& problem, const Predictions&) { return 1.0 / problem.get_class_count(); });
  add_fault(faults, "matrix-rows-aliased",
            "every row of the matrix holds the column sums; check that the rows are not one shared "
            "list, as with [[0] * n] * n")
      .add_mutant(use_aliased_rows)
      .add_mutant(compose_mutators(use_aliased_rows, divide_trace_by_blocks))
      .add_mutant(compose_mutators(use_aliased_rows, divide_trace_by_sum))
      .require_kill("matrix rows are the true labels, as declared");

  add_fault(faults, "matrix-entries-set-to-one",
            "the matrix entries are set to 1; add 1 for each block")
      .add_mutant(mutate_matrix(clamp_entries));

  add_fault(faults, "matrix-sorted-by-name",
            "the matrix is in alphabetical order; use the declared order of the classes")
      .add_mutant(sort_matrix_by_name())
      .require_kill("matrix rows are the true labels, as declared");

  const Mutator omit_classes = mutate_output(&Pipeline::list_matrix_classes, remove_absent_classes);
  add_fault(faults, "absent-classes-omitted",
            "the matrix omits unused classes; it has every declared class, in the declared order")
      .add_mutant(omit_classes)
      .add_mutant(compose_mutators(omit_classes, sort_matrix_by_name()))  // as scikit-learn does
      .require_kill("twelve long names, some unused");
}

void add_accuracy_faults(Faults& faults) {
  add_fault(faults, "accuracy-integer-division",
            "the accuracy is truncated to an integer; check for an integer division")
      .add_mutant(transform_accuracy(std::floor))
      .require_kill("accuracy is rounded");

  add_fault(faults, "accuracy-percentage",
            "the accuracy is a fraction from 0 to 1, and not a percentage")
      .add_mutant(transform_accuracy([](double accuracy) { return accuracy * 100; }))
      .require_kill("accuracy is rounded");

  add_fault(faults, "accuracy-truncated", "the accuracy is truncated; round it to four decimals")
      .add_mutant(
          transform_accuracy([](double accuracy) { return std::floor(accuracy * 1e4) / 1e4; }))
      .require_kill("accuracy is rounded")
      .set_minor_rule(MinorRule::kDecimals);

  const auto drop_trailing_zeros = [](double accuracy) {
    return grading::format_number("%g", round_to_four_decimals(accuracy));
  };
  add_fault(faults, "accuracy-trailing-zeros",
            "the accuracy must keep its trailing zeros; use %.4f")
      .add_mutant(replace_stage(&Pipeline::format_accuracy, drop_trailing_zeros))
      .add_mutant(keep_one_decimal(drop_trailing_zeros))
      .require_kill("accuracy keeps its trailing zeros")
      .set_minor_rule(MinorRule::kDecimals);

  add_fault(faults, "accuracy-precision", "the accuracy has exactly four decimals; use %.4f")
      .add_mutant(replace_accuracy_format("%.2f"))
      .add_mutant(replace_accuracy_format("%.3f"))
      .add_mutant(replace_accuracy_format("%f"))
      .add_mutant(replace_accuracy_format("%g"))
      .add_mutant(replace_stage(&Pipeline::format_accuracy, format_shortest))
      .add_mutant(keep_one_decimal(format_shortest))
      .require_kill("accuracy is rounded");
}

}  // namespace reference::mutation
