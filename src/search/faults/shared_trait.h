#pragma once

#include "search/faults/diagnosis.h"

namespace puyo {

// A trait that all failing boards share and most passing ones lack. It is named only after a search
// for a failing board without it has found none.
std::optional<Diagnosis> shared_trait(Evidence evidence, std::span<const Counterexample> findings,
                                      const Candidate& candidate, const ColourSet& colours);

}  // namespace puyo
