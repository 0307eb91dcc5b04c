#include "judge/lenient/working_around.h"

#include "judge/lenient/choice.h"
#include "programs/running/runner.h"

namespace puyo {
namespace {

Compiled compiled_from(Builder& builder, const Prepared& prepared) {
  Compiled compiled{&builder.toolchain(prepared.attempt.language).language,
                    prepared.compiler_output};
  // A run only has to be told from a hang, which must not cost a whole time limit each time.
  if (const auto& program = prepared.program) {
    const Runners runners = runners_of(*program);
    compiled.program = runners.fresh(runners.budget.for_small_board());
    compiled.colours = runners.colours;
  }
  return compiled;
}

}  // namespace

bool WorkingAround::advance(const Board& failing_board) {
  if (prepared_.program && prepared_.program->interface == Interface::variant) return false;
  const auto compile = [&](const Attempt& attempt) -> std::optional<Compiled> {
    if (!builder_.toolchain(attempt.language).missing.empty()) return std::nullopt;
    return compiled_from(builder_, prepare(builder_, attempt));
  };
  const std::optional<WorkedAround> choice = choose_workarounds(
      {prepared_.attempt, builds_}, compiled_from(builder_, prepared_), failing_board, compile);
  if (!choice) return false;
  prepared_ = prepare(builder_, choice->attempt);
  builds_ = choice->builds;
  return true;
}

std::vector<Workaround> WorkingAround::used() const {
  std::vector<Workaround> all = builds_;
  for (const Workaround& workaround : workarounds_of(prepared_.attempt.reading))
    all.push_back(workaround);
  return all;
}

}  // namespace puyo
