#include "variants/proving/prover/path.h"

#include <algorithm>

namespace puyo::prover {

void Path::merge(Circuit& circuit, const Path& other) {
  const auto [own, theirs] = std::ranges::mismatch(conditions, other.conditions);
  const Bit is_this = circuit.all({own, conditions.end()});
  const Bit is_other = circuit.all({theirs, other.conditions.end()});
  conditions.erase(own, conditions.end());
  old_conditions = std::min({old_conditions, other.old_conditions, conditions.size()});
  if (const Bit is_either = circuit.either(is_this, is_other); is_either != kTrue)
    conditions.push_back(is_either);

  memory.merge(circuit, is_other, other.memory);
  std::erase_if(values, [&](const auto& entry) { return !other.values.contains(entry.first); });
  for (auto& [value, word] : values) {
    const std::shared_ptr<const Word>& different = other.values.at(value);
    if (word != different)
      word = std::make_shared<const Word>(choose(circuit, is_other, *different, *word));
  }
}

}  // namespace puyo::prover
