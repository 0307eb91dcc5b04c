#pragma once

#include "variants/proving/prover/doubt.h"
#include "variants/proving/prover_build.h"

namespace puyo {

using ProofProgress = std::function<void(const std::string&)>;

struct ProofLimits {
  double seconds = 120;
  long megabytes = 4096;
};

// What the prover says of one function; variants/proving/prover/claims.h has the details.
struct FunctionProof {
  int highest_answer = -1;
  bool is_suspect = false;
  std::optional<prover::DoubtKind> doubt = std::nullopt;
  SourcePlace place = {};
  std::string what = {};
  std::optional<Board> board = std::nullopt;
};

struct ProverReport {
  std::map<std::string, FunctionProof> functions;  // by name
  bool has_globals = false;

  std::string failure = {};  // a sentence, if there is no other result
};

ProverReport run_prover(Builder& builder, const Build& prover, const Bitcode& bitcode,
                        const Attempt& attempt, const ProofLimits& limits,
                        const ProofProgress& progress);

}  // namespace puyo
