#include "variants/proving/statement.h"

#include <fmt/format.h>

#include "base/text/wording.h"

namespace puyo {
namespace {

using Doubt = prover::DoubtKind;

constexpr const char* kAdviceOnTime = "--time allows more, and fewer --colours need less.";

std::string at(const SourcePlace& place, const Intake& intake) {
  return place.line == 0 ? "" : fmt::format(" at {}:{}", intake.path_of(place.file), place.line);
}

std::string rows_of(const Board& board) {
  Words rows;
  for (int row = std::min(top_row(board), kRows - 1); row < kRows; ++row)
    rows.emplace_back(board.row(row));
  return joined(rows, " ");
}

std::string reason_for(const FunctionProof& proof, bool has_globals, const Intake& intake) {
  const std::string where = at(proof.place, intake);
  if (proof.board) {
    return fmt::format(
        "As the prover reads it, {} on the board whose lowest rows are {}. The real build shows "
        "nothing wrong there, but {}.",
        proof.doubt == Doubt::wrong ? proof.what + " is wrong" : "it " + proof.what + where,
        rows_of(*proof.board),
        has_globals ? "the prover allows for anything that earlier calls may leave in its globals"
                    : "another compiler may");
  }
  if (proof.is_suspect) {
    return "On some board, a step of its loop seems to break the rules, but no board was found "
           "on which that changes the answer.";
  }
  if (!proof.doubt) return "The prover did not get to it, or found no plain function of that name.";
  switch (*proof.doubt) {
    case Doubt::unfinished:
      return fmt::format("The time ran out. Among the parts that were left is {}{}. {}", proof.what,
                         where, kAdviceOnTime);
    case Doubt::out_of_time:
      return fmt::format("The time ran out while the prover followed the code{}. {}", where,
                         kAdviceOnTime);
    case Doubt::undefined: return fmt::format("Before its first call, it {}{}.", proof.what, where);
    default: return fmt::format("The prover cannot model the code{}: {}.", where, proof.what);
  }
}

std::string claim_for(const std::string& function, int highest_answer, const std::string& boards) {
  if (function == "puyo_step") {
    return fmt::format(
        "On {}, puyo_step leaves the board that the rules leave, and returns the number of puyos "
        "that popped.",
        boards);
  }
  if (highest_answer == kMaxChains) {
    return fmt::format(
        "On {}, puyo_chains returns the right answer: 0 exactly when nothing pops, and else the "
        "number of steps, however many.",
        boards);
  }
  return fmt::format("On {} whose answer is {}, puyo_chains returns that answer.", boards,
                     highest_answer == 0 ? "0" : fmt::format("at most {}", highest_answer));
}

void add_grounds(bool has_unproved_writers, Proof& proof) {
  proof.claims.emplace_back(
      "In those calls no index is outside its array, and no pointer that is used is outside its "
      "variable or misaligned. No result depends on memory that was never set. No signed integer "
      "overflows, no shift is too far, and nothing is divided by zero.");
  proof.assumptions.emplace_back(
      "The real build does what the source says, as clang reads it. So the compiler is right, "
      "headers from elsewhere mean the same to both compilers, and nothing relies on the order in "
      "which operands are worked out.");
  proof.assumptions.emplace_back(
      "The source keeps its promises to the compiler: strict aliasing, restrict, attributes, and "
      "one definition for each name.");
  proof.assumptions.emplace_back("The prover and CaDiCaL are right. They are tested, not proved.");
  if (has_unproved_writers) {
    proof.assumptions.emplace_back(
        "The calls that are not proved do not change globals that the proved ones read.");
  }
}

}  // namespace

Proof state_proof(const Words& functions, const ProverReport& report,
                  const std::optional<CompilerTest>& compiler_test, const ColourSet& colours,
                  const Intake& intake) {
  if (!report.failure.empty()) return {.gaps = {report.failure}};
  const std::string boards =
      "every settled board" + (colours.is_all() ? "" : " in the colours " + colours.letters());
  Proof proof{Proof::Result::proved};
  for (const std::string& name : functions) {
    if (name == "puyo_chains_batch") {
      proof.gaps.emplace_back("puyo_chains_batch. The prover takes one board at a time.");
      continue;
    }
    const FunctionProof one =
        report.functions.contains(name) ? report.functions.at(name) : FunctionProof{};
    if (one.highest_answer >= 0)
      proof.claims.push_back(claim_for(name, one.highest_answer, boards));
    if (one.highest_answer == kMaxChains) continue;
    proof.gaps.push_back(fmt::format(
        "{}{}. {}", name,
        one.highest_answer < 0 ? "" : fmt::format(", on answers above {}", one.highest_answer),
        reason_for(one, report.has_globals, intake)));
    // Short chains alone are enough only beside a proved step.
    if (one.highest_answer < 1 || one.is_suspect || !report.functions.contains("puyo_step"))
      proof.result = Proof::Result::undecided;
  }

  if (!proof.claims.empty()) add_grounds(report.has_globals && !proof.gaps.empty(), proof);
  if (compiler_test && !proof.claims.empty()) {
    return {.gaps = {fmt::format(
                "The code asks about {}{}, on which clang and the real build's compiler differ. So "
                "the prover, which needs clang, may have read other code than is run.",
                compiler_test->macro, at(compiler_test->place, intake))}};
  }
  return proof;
}

}  // namespace puyo
