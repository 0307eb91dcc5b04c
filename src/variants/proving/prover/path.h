#pragma once

#include "variants/proving/prover/module.h"

namespace puyo::prover {

// The boards for which the program is at one place, and what it holds for them. No board is on two
// paths.
struct Path {
  Memory memory;
  std::vector<Bit> conditions = {};
  std::size_t old_conditions = 0;  // how many of them are about earlier steps of the game
  std::map<Value, std::shared_ptr<const Word>> values = {};  // that another block uses

  // Where two paths meet.
  void merge(Circuit& circuit, const Path& other);
};

}  // namespace puyo::prover
