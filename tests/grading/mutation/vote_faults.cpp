// Faults in the vote, and predictions that ignore the image.
#include "grading/mutation/distance_formula.h"
#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

// ---- Tied votes ---------------------------------------------------------------------------------

// Predicts `choose_class(problem, tied_classes)`. Those are the classes with the most votes, in
// the order of their neighbours.
Mutator break_vote_ties(int (*choose_class)(const Problem&, const vector<int>& tied_classes)) {
  const auto choose_again = [=](int& predicted_class, const Problem& problem,
                                const Neighbours& neighbours) {
    const vector<int> votes = count_votes(problem, neighbours);
    vector<int> tied_classes;
    for (const Neighbour& neighbour : neighbours)
      if (votes[neighbour.class_id] == votes[predicted_class])
        tied_classes.push_back(neighbour.class_id);
    predicted_class = choose_class(problem, tied_classes);
  };
  return mutate_output(&Pipeline::vote, choose_again);
}

// Returns the first class to reach the maximum number of votes.
int predict_by_running_maximum(const Problem& problem, const Neighbours& neighbours) {
  vector<int> votes(problem.class_names.size());
  int predicted_class = neighbours[0].class_id;
  for (const Neighbour& neighbour : neighbours) {
    ++votes[neighbour.class_id];
    if (votes[neighbour.class_id] > votes[predicted_class]) predicted_class = neighbour.class_id;
  }
  return predicted_class;
}

// Predicts the class with the highest sum of `compute_weight(distance)` over its neighbours.
Mutator weight_votes(double (*compute_weight)(double distance)) {
  const auto predict_by_weight = [=](const Problem& problem, const Neighbours& neighbours) {
    vector<double> sums(problem.class_names.size());
    for (const Neighbour& neighbour : neighbours)
      sums[neighbour.class_id] += compute_weight(decode_distance(neighbour.distance));
    return find_max_index(sums);
  };
  return compose_mutators(use_floating_point, replace_stage(&Pipeline::vote, predict_by_weight));
}

void add_vote_tie_faults(Faults& faults) {
  const auto choose_nearest = [](const Problem&, const vector<int>& ids) { return ids[0]; };
  add_fault(faults, "vote-tie-nearest",
            "at equal votes the class declared first wins, and not the nearest")
      .add_mutant(break_vote_ties(choose_nearest))
      .require_kill("vote tie goes to the first declared")
      .require_kill("vote tie is among the most voted classes")
      .set_minor_rule(MinorRule::kVoteTie);

  const auto choose_last = [](const Problem&, const vector<int>& ids) { return ranges::max(ids); };
  add_fault(faults, "vote-tie-last-declared",
            "at equal votes the class declared first wins, and not the last")
      .add_mutant(break_vote_ties(choose_last))
      .require_kill("vote tie goes to the first declared")
      .set_minor_rule(MinorRule::kVoteTie);

  const auto choose_min_name = [](const Problem& problem, const vector<int>& ids) {
    return sort_classes_by_name(problem, ids).front();
  };
  const auto choose_max_name = [](const Problem& problem, const vector<int>& ids) {
    return sort_classes_by_name(problem, ids).back();
  };
  add_fault(faults, "vote-tie-by-name",
            "at equal votes the class declared first wins, whatever the alphabetical order")
      .add_mutant(break_vote_ties(choose_min_name))
      .add_mutant(break_vote_ties(choose_max_name))
      .require_kill("vote tie goes to the first declared")
      .set_minor_rule(MinorRule::kVoteTie);

  add_fault(faults, "classes-sorted", "the classes keep their declared order; do not sort them")
      .add_mutant(compose_mutators(break_vote_ties(choose_min_name), sort_matrix_by_name()))
      .require_kill("matrix rows are the true labels, as declared");

  add_fault(faults, "vote-tie-running-maximum",
            "at equal votes the class declared first wins; count all the votes before choosing")
      .add_mutant(replace_stage(&Pipeline::vote, predict_by_running_maximum))
      .require_kill("vote tie is among the most voted classes")
      .set_minor_rule(MinorRule::kVoteTie);

  // Every weight is so close to 1 that the distances decide only ties.
  add_fault(faults, "vote-tie-by-distance-sum",
            "at equal votes the class declared first wins, whatever the sum of its distances")
      .add_mutant(weight_votes([](double distance) { return 1 - distance / 1e6; }))
      .require_kill("vote tie is among the most voted classes")
      .set_minor_rule(MinorRule::kVoteTie);
}

// ---- The count of votes -------------------------------------------------------------------------

void add_vote_count_faults(Faults& faults) {
  add_fault(faults, "votes-weighted", "each neighbour has one vote, whatever its distance")
      .add_mutant(weight_votes([](double distance) { return 1 / (distance + 1e-9); }))
      .require_kill("five neighbours vote");

  const auto predict_by_minimum = [](const Problem& problem, const Neighbours& neighbours) {
    const vector<int> votes = count_votes(problem, neighbours);
    return static_cast<int>(ranges::min_element(votes) - votes.begin());
  };
  add_fault(faults, "minimum-votes-win",
            "the class with the fewest votes wins; take the one with the most")
      .add_mutant(replace_stage(&Pipeline::vote, predict_by_minimum));

  const auto accumulate_voters = [voters = Neighbours()](Neighbours& neighbours,
                                                         const Problem&) mutable {
    voters.insert(voters.end(), neighbours.begin(), neighbours.end());
    neighbours = voters;
  };
  add_fault(faults, "votes-not-reset", "the vote counts must start from zero in each block")
      .add_mutant(mutate_input(&Pipeline::vote, accumulate_voters))
      .require_kill("one neighbour decides");
}

// ---- Predictions that ignore the image ----------------------------------------------------------

// Predicts `get_class(problem)` for every block.
Mutator predict_constant(int (*get_class)(const Problem& problem)) {
  return replace_stage(&Pipeline::vote, [=](const Problem& problem, const Neighbours&) {
    return get_class(problem);
  });
}

void add_image_independent_faults(Faults& faults) {
  const auto get_next_label = [block = 0](const Problem& problem, const Neighbours&) mutable {
    return problem.true_labels[block++];
  };
  add_fault(faults, "labels-as-predictions",
            "the true labels are printed as the predictions; classify each block from its pixels")
      .add_mutant(replace_stage(&Pipeline::vote, get_next_label))
      .require_kill_in_every_case();

  add_fault(faults, "constant-prediction",
            "every block gets the same class, whatever its pixels; check the histogram for NaN, "
            "how the prototypes are read, the distances, and the vote")
      .add_mutant(predict_constant([](const Problem&) { return 0; }))
      .add_mutant(
          predict_constant([](const Problem& problem) { return problem.get_class_count() - 1; }))
      .add_mutant(
          predict_constant([](const Problem& problem) { return problem.prototypes[0].class_id; }))
      .require_kill_in_every_case();
}

}  // namespace

void add_vote_faults(Faults& faults) {
  add_vote_tie_faults(faults);
  add_vote_count_faults(faults);
  add_image_independent_faults(faults);
}

}  // namespace reference::mutation
