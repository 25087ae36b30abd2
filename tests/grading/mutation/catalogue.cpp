#include "grading/mutation/catalogue.h"

#include <stdexcept>

#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

Faults collect_faults(std::initializer_list<void (*)(Faults&)> stages) {
  Faults faults;
  for (const auto add_stage_faults : stages) add_stage_faults(faults);
  return faults;
}

}  // namespace

const Faults& get_prediction_faults() {
  static const Faults faults =
      collect_faults({add_lbp_faults, add_histogram_faults, add_distance_faults,
                      add_neighbour_faults, add_vote_faults});
  return faults;
}

const Faults& get_matrix_faults() {
  static const Faults faults = collect_faults({add_matrix_faults});
  return faults;
}

const Faults& get_accuracy_faults() {
  static const Faults faults = collect_faults({add_accuracy_faults});
  return faults;
}

const Faults& get_all_faults() {
  static const Faults faults = grading::concat_vectors(
      {get_prediction_faults(), get_matrix_faults(), get_accuracy_faults()});
  return faults;
}

const Fault& get_fault(const string& id) {
  const auto fault = ranges::find(get_all_faults(), id, &Fault::id);
  if (fault == get_all_faults().end()) throw std::invalid_argument("unknown fault '" + id + "'");
  return *fault;
}

}  // namespace reference::mutation
