// Functions that change stages of the reference solution's pipeline.
#pragma once

#include "grading/reference/solver.h"

namespace reference::mutation {

// A mutator wraps the current stage where it can, so that mutators compose.
using Mutator = std::function<void(Pipeline&)>;

// Returns a mutator that assigns `replacement` to `stage`.
template <class Signature>
Mutator replace_stage(Stage<Signature> Pipeline::* stage,
                      const std::type_identity_t<Stage<Signature>>& replacement) {
  return [=](Pipeline& pipeline) { pipeline.*stage = replacement; };
}

// Returns a mutator that runs `stage` and then calls `mutate(result, arguments...)`. Here and in
// mutate_input(), each pipeline gets its own copy of `mutate`, which may therefore keep state.
template <class Result, class... Arguments>
Mutator mutate_output(Stage<Result(Arguments...)> Pipeline::* stage,
                      const std::type_identity_t<Stage<void(Result&, Arguments...)>>& mutate) {
  return [=](Pipeline& pipeline) {
    pipeline.*stage = [run_stage = pipeline.*stage, mutate](Arguments... arguments) {
      Result result = run_stage(arguments...);
      mutate(result, arguments...);
      return result;
    };
  };
}

// Returns a mutator that calls `mutate(input, problem)` and then runs `stage` on that input.
template <class Result, class Input>
Mutator mutate_input(Stage<Result(const Problem&, const Input&)> Pipeline::* stage,
                     const std::type_identity_t<Stage<void(Input&, const Problem&)>>& mutate) {
  return [=](Pipeline& pipeline) {
    pipeline.*stage = [run_stage = pipeline.*stage, mutate](const Problem& problem, Input input) {
      mutate(input, problem);
      return run_stage(problem, input);
    };
  };
}

// Returns a mutator that calls `mutate(problem)` before the first block is classified.
Mutator mutate_problem(void (*mutate)(Problem& problem));

// Returns a mutator that applies `first` and then `second`.
Mutator compose_mutators(const Mutator& first, const Mutator& second);

// Applies `mutators`, in order, to the correct pipeline.
Pipeline make_pipeline(const vector<Mutator>& mutators);

// Returns the output of make_pipeline(`mutators`) for `problem`.
string solve_mutated(const Problem& problem, const vector<Mutator>& mutators);

}  // namespace reference::mutation

namespace grading {
namespace mutation = reference::mutation;
}  // namespace grading
