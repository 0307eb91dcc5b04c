#include "variants/proving/prove_run.h"

#include "base/jobs/jobs.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "diagnosis/explanation/explanation.h"
#include "judge/grading/conclusion.h"
#include "variants/proving/exhaustive.h"
#include "variants/proving/statement.h"

namespace puyo {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kShareOfTests = 0.1;  // of the time

// The prover's counterexample counts only once the real build, or its sanitizers, show it too.
Proof try_to_prove(Builder& builder, const ProverTools& tools, const Intake& intake,
                   const ProofPlan& plan, Findings& findings) {
  const Attempt& attempt = intake.prepared.attempt;
  Build prover;
  Bitcode bitcode;
  std::optional<CompilerTest> compiler_test;
  plan.progress("building the prover, which takes a while the first time");
  parallel_for_each(2, [&](std::size_t task) {
    if (task == 0) prover = build_prover(builder, tools);
    if (task == 1) bitcode = build_bitcode(builder, tools, attempt);
    if (task == 1 && bitcode.build.succeeded)
      compiler_test = find_compiler_test(builder, tools, attempt);
  });
  if (!bitcode.build.succeeded) {
    const std::string error = telling_line(intake.with_own_name(bitcode.build.output));
    const bool is_warning = contains(error, "[-Werror,");
    return {.gaps = {(is_warning ? "clang warns of undefined behaviour in it: "
                                 : "The prover needs clang, which cannot compile it: ") +
                     error}};
  }
  const ProverReport report =
      run_prover(builder, prover, bitcode, attempt,
                 {plan.limits.seconds * (1 - kShareOfTests), plan.limits.megabytes}, plan.progress);
  for (const auto& [name, function] : report.functions) {
    if (!function.board) continue;
    plan.progress("running the prover's counterexample");
    if (!findings.confirm_failure({&*function.board, 1}))
      findings.confirm_memory_error({&*function.board, 1}, attempt);
  }
  return state_proof(functions_of(builder, attempt, intake.prepared.built()), report, compiler_test,
                     builder.settings().conditions.colours, intake);
}

}  // namespace

SubmissionResult run_proving(Builder& builder, Intake intake, const ProofPlan& plan) {
  const Clock::time_point start = Clock::now();
  const bool is_native =
      builder.toolchain(intake.prepared.attempt.language).language.family->compiler ==
      Compiler::gcc;
  const ProverTools tools = is_native ? find_prover_tools() : ProverTools{};
  const Program& program = intake.prepared.built();

  // Most mistakes show at once, and the suite also checks that the real build is what was read.
  plan.progress("running the suite");
  const Trial suite = run_trial(runners_of(program), plan.suite);
  if (skip_if_machine_is_to_blame(builder, intake, suite)) return intake.result;
  Findings findings(builder);
  findings.begin_with(suite);

  Proof proof{.gaps = {"The prover reads only C and C++."}};
  if (is_native && !findings.has_any())
    proof = try_to_prove(builder, tools, intake, plan, findings);
  Coverage coverage;
  if (!proof.gaps.empty() && !findings.has_any()) {
    plan.progress("testing the fall and the groups");
    const std::chrono::duration<double> seconds(plan.limits.seconds * kShareOfTests);
    coverage =
        test_exhaustively(program, builder.settings().conditions.colours, findings,
                          Clock::now() + std::chrono::duration_cast<Clock::duration>(seconds));
    proof.tests = coverage.sentences;
  }

  Trial all = findings.all();
  const std::size_t failed_later = suite.findings.empty() ? all.findings.size() : 0;
  all.passed = suite.passed + coverage.boards;
  all.tried = suite.tried + coverage.boards + failed_later;
  all.evidence.is_as_counted = false;
  conclude(intake, all);
  explain_verdict(builder, intake, all, plan.suite);
  intake.result.proof = findings.has_any() ? Proof{Proof::Result::refuted} : proof;
  intake.result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return intake.result;
}

}  // namespace puyo
