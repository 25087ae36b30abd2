#include "grading/mutation/mutator.h"

namespace reference::mutation {

Mutator mutate_problem(void (*mutate)(Problem& problem)) {
  return [=](Pipeline& pipeline) {
    pipeline.preprocess_problem = [run_stage = pipeline.preprocess_problem,
                                   mutate](Problem& problem) {
      run_stage(problem);
      mutate(problem);
    };
  };
}

Mutator compose_mutators(const Mutator& first, const Mutator& second) {
  return [=](Pipeline& pipeline) {
    first(pipeline);
    second(pipeline);
  };
}

Pipeline make_pipeline(const vector<Mutator>& mutators) {
  Pipeline pipeline;
  for (const Mutator& mutator : mutators) mutator(pipeline);
  return pipeline;
}

string solve_mutated(const Problem& problem, const vector<Mutator>& mutators) {
  return solve_problem(problem, make_pipeline(mutators));
}

}  // namespace reference::mutation
