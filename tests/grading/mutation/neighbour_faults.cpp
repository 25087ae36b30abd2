// Faults in selecting the k nearest prototypes. find_nearest() is stable, so a mutant changes the
// order of ties by permuting the candidates before that stage.
#include <cmath>

#include "grading/mutation/distance_formula.h"
#include "grading/mutation/stage_faults.h"

namespace reference::mutation {
namespace {

Mutator mutate_candidates(const Stage<void(Neighbours& candidates, const Problem&)>& mutate) {
  return mutate_input(&Pipeline::find_nearest, mutate);
}

// ---- The number of neighbours -------------------------------------------------------------------

void add_k_faults(Faults& faults) {
  add_fault(faults, "k-constant", "k appears to be the same in every case; use the k that was read")
      .add_mutant(mutate_problem([](Problem& problem) { problem.k = 3; }))
      .require_kill("one neighbour decides")
      .add_mutant(mutate_problem([](Problem& problem) { problem.k = 5; }));

  add_fault(faults, "k-is-one",
            "only the nearest prototype appears to vote; check the value of k, how the k nearest "
            "are selected, and how their votes are counted")
      .add_mutant(mutate_problem([](Problem& problem) { problem.k = 1; }))
      .require_kill("five neighbours vote");

  add_fault(faults, "all-prototypes-vote", "every prototype appears to vote; only the k nearest do")
      .add_mutant(
          mutate_problem([](Problem& problem) { problem.k = problem.get_prototype_count(); }));

  add_fault(faults, "k-off-by-one",
            "the number of neighbours is off by one; exactly k prototypes vote")
      .add_mutant(mutate_problem([](Problem& problem) { ++problem.k; }))
      .add_mutant(mutate_problem([](Problem& problem) { problem.k = std::max(1, problem.k - 1); }))
      .require_kill("five neighbours vote");
}

// ---- The candidates -----------------------------------------------------------------------------

// Keeps the last prototype of each class, at the index of the first, as a Python dict does.
void deduplicate_in_input_order(Problem& problem) {
  vector<Prototype> kept;
  for (const Prototype& prototype : problem.prototypes) {
    const auto entry = ranges::find(kept, prototype.class_id, &Prototype::class_id);
    (entry == kept.end() ? kept.emplace_back() : *entry) = prototype;
  }
  problem.prototypes = kept;
}

// Keeps the last prototype of each class, as an array indexed by class does.
void deduplicate_in_class_order(Problem& problem) {
  deduplicate_in_input_order(problem);
  ranges::sort(problem.prototypes, {}, &Prototype::class_id);
}

// Removes the prototype with index `get_index(N)`, unless it is the only candidate.
Mutator omit_prototype(int (*get_index)(int prototype_count)) {
  return mutate_candidates([=](Neighbours& candidates, const Problem& problem) {
    if (candidates.size() <= 1) return;
    const int index = get_index(problem.get_prototype_count());
    std::erase_if(candidates,
                  [&](const Neighbour& candidate) { return candidate.prototype == index; });
  });
}

void add_candidate_faults(Faults& faults) {
  add_fault(faults, "one-prototype-per-class",
            "only the last prototype of each class is kept; a class may have several")
      .add_mutant(mutate_problem(deduplicate_in_class_order))
      .require_kill("five neighbours vote")
      .add_mutant(mutate_problem(deduplicate_in_input_order));

  add_fault(faults, "prototype-omitted",
            "the first or the last prototype is ignored; check that all N are read and compared")
      .add_mutant(omit_prototype([](int /*prototype_count*/) { return 0; }))
      .add_mutant(omit_prototype([](int prototype_count) { return prototype_count - 1; }));

  const auto remove_nearest = [](Neighbours& candidates, const Problem&) {
    if (candidates.size() > 1) candidates.erase(ranges::min_element(candidates, is_nearer));
  };
  add_fault(faults, "nearest-skipped",
            "the nearest prototype is skipped; the k nearest start with it")
      .add_mutant(mutate_candidates(remove_nearest));

  const auto keep_first_k = [](Problem& problem) {
    problem.prototypes.resize(std::min(problem.k, problem.get_prototype_count()));
  };
  add_fault(faults, "first-k-vote",
            "every prototype appears equally far, because the first k always vote; check how the "
            "prototypes are read, the distances, and the sort")
      .add_mutant(mutate_problem(keep_first_k));
}

// ---- State that is not reset --------------------------------------------------------------------

// Starts the sum for each of `candidates` from the distance of the previous one.
void accumulate_across_prototypes(Neighbours& candidates, const Problem& problem) {
  double carry = 0;
  for (Neighbour& candidate : candidates) {
    const double distance = decode_distance(candidate.distance);
    carry = problem.is_manhattan ? carry + distance : std::sqrt(carry + distance * distance);
    candidate.distance = encode_distance(carry);
  }
}

void add_state_faults(Faults& faults) {
  add_fault(faults, "distance-sum-not-reset",
            "the sum for each prototype's distance must start from zero")
      .add_mutant(
          compose_mutators(use_floating_point, mutate_candidates(accumulate_across_prototypes)));

  const auto keep_previous_candidates = [nearest = Neighbours()](Neighbours& candidates,
                                                                 const Problem& problem) mutable {
    candidates.insert(candidates.begin(), nearest.begin(), nearest.end());
    nearest = find_nearest(problem, candidates);
  };
  const auto accumulate_across_blocks =
      [sums = vector<Distance>()](Neighbours& candidates, const Problem& problem) mutable {
        sums.resize(problem.prototypes.size());
        for (Neighbour& candidate : candidates)
          candidate.distance = sums[candidate.prototype] += candidate.distance;
      };
  add_fault(faults, "distances-not-reset",
            "distances from the previous block are kept; reset them for each block")
      .add_mutant(mutate_candidates(keep_previous_candidates))
      .add_mutant(mutate_candidates(accumulate_across_blocks));
}

// ---- Ties resolved by another rule --------------------------------------------------------------

using PrototypeOrder = bool (*)(const Problem& problem, int left_index, int right_index);

// At equal distance, orders the prototypes by `is_before` and then by input order.
Mutator break_distance_ties(PrototypeOrder is_before) {
  return mutate_candidates([=](Neighbours& candidates, const Problem& problem) {
    ranges::stable_sort(candidates, [&](const Neighbour& left, const Neighbour& right) {
      return is_before(problem, left.prototype, right.prototype);
    });
  });
}

void add_tie_rule_faults(Faults& faults) {
  const auto is_read_later = [](const Problem&, int left, int right) { return left > right; };
  add_fault(faults, "distance-tie-last-read",
            "at equal distance the prototype read first is nearer, and not the last")
      .add_mutant(break_distance_ties(is_read_later))
      .require_kill("distance tie goes to the first read")
      .set_minor_rule(MinorRule::kDistanceTie);

  const auto has_lower_name = [](const Problem& problem, int left, int right) {
    return problem.class_names[problem.prototypes[left].class_id] <
           problem.class_names[problem.prototypes[right].class_id];
  };
  const auto has_lower_class_id = [](const Problem& problem, int left, int right) {
    return problem.prototypes[left].class_id < problem.prototypes[right].class_id;
  };
  add_fault(faults, "distance-tie-by-class",
            "at equal distance the prototype read first is nearer, whatever its class")
      .add_mutant(break_distance_ties(has_lower_name))
      .add_mutant(break_distance_ties(has_lower_class_id))
      .require_kill("distance tie goes to the first read")
      .set_minor_rule(MinorRule::kDistanceTie);

  const auto has_lower_bin_values = [](const Problem& problem, int left, int right) {
    return problem.prototypes[left].bin_values < problem.prototypes[right].bin_values;
  };
  add_fault(faults, "distance-tie-by-bin-values",
            "at equal distance the prototype read first is nearer, whatever its bin values")
      .add_mutant(break_distance_ties(has_lower_bin_values))
      .require_kill("different prototypes can tie")
      .set_minor_rule(MinorRule::kDistanceTie);
}

// ---- Ties reordered by the sort -----------------------------------------------------------------

void run_selection_sort(Neighbours& candidates, const Problem& /*problem*/) {
  for (auto next = candidates.begin(); next != candidates.end(); ++next)
    std::iter_swap(next, std::min_element(next, candidates.end(), is_nearer));
}

// Keeps the k nearest of `candidates` at the front, by swapping the farthest for any nearer one.
void run_replacement_selection(Neighbours& candidates, const Problem& problem) {
  const auto end = candidates.begin() + std::min(problem.k, static_cast<int>(candidates.size()));
  for (auto next = end; next != candidates.end(); ++next) {
    const auto farthest = std::max_element(candidates.begin(), end, is_nearer);
    if (is_nearer(*next, *farthest)) std::iter_swap(next, farthest);
  }
}

// Substitutes for std::sort, whose order of ties differs between libraries.
void run_quicksort(Neighbours::iterator begin, Neighbours::iterator end) {
  if (end - begin < 2) return;
  const auto pivot = end - 1;
  auto middle = begin;
  for (auto next = begin; next != pivot; ++next) {
    if (!is_nearer(*next, *pivot)) continue;
    std::iter_swap(next, middle);
    ++middle;
  }
  std::iter_swap(middle, pivot);
  run_quicksort(begin, middle);
  run_quicksort(middle + 1, end);
}

void add_sort_faults(Faults& faults) {
  const auto sort_candidates = [](Neighbours& candidates, const Problem&) {
    run_quicksort(candidates.begin(), candidates.end());
  };
  add_fault(faults, "unstable-sort",
            "some predictions are wrong where distances tie; exactly k prototypes vote, and at "
            "equal distance the one read first is nearer; check that the sort is stable, and how "
            "the k are selected")
      .add_mutant(mutate_candidates(run_selection_sort))
      .add_mutant(mutate_candidates(run_replacement_selection))
      .require_kill("distance tie at the k-th neighbour")
      .add_mutant(mutate_candidates(sort_candidates), "distance tie among forty prototypes")
      .set_minor_rule(MinorRule::kDistanceTie);

  // `sorted` keeps the order of the previous block.
  const auto sort_in_place = [sorted = Neighbours()](Neighbours& candidates,
                                                     const Problem&) mutable {
    if (sorted.empty()) sorted = candidates;
    for (Neighbour& entry : sorted)
      for (const Neighbour& candidate : candidates)
        if (candidate.prototype == entry.prototype) entry.distance = candidate.distance;
    ranges::stable_sort(sorted, is_nearer);
    candidates = sorted;
  };
  add_fault(faults, "prototypes-sorted-in-place",
            "sorting the prototypes in place loses their reading order")
      .add_mutant(mutate_candidates(sort_in_place))
      .require_kill("different prototypes can tie")
      .set_minor_rule(MinorRule::kDistanceTie);

  const auto repeat_first_of_tie = [](Neighbours& nearest, const Problem&, const Neighbours&) {
    for (size_t index = 1; index < nearest.size(); ++index)
      if (nearest[index].distance == nearest[index - 1].distance)
        nearest[index] = nearest[index - 1];
  };
  add_fault(faults, "lookup-by-distance",
            "of prototypes at equal distance only the first appears to vote; each has its own "
            "vote, so do not look them up by their distance")
      .add_mutant(mutate_output(&Pipeline::find_nearest, repeat_first_of_tie))
      .require_kill("equal prototypes each vote")
      .set_minor_rule(MinorRule::kDistanceTie);
}

}  // namespace

void add_neighbour_faults(Faults& faults) {
  add_k_faults(faults);
  add_candidate_faults(faults);
  add_state_faults(faults);
  add_tie_rule_faults(faults);
  add_sort_faults(faults);
}

}  // namespace reference::mutation
