// What player.js draws.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "report/page/html.h"

namespace puyo {

nlohmann::json player_data(const Trace& rules, const std::optional<Replay>& other);

// The candidate's own steps, as far as they were seen, or else those of the diagnosed fault.
nlohmann::json player_data(const Counterexample& found, const std::optional<Diagnosis>& diagnosis);

}  // namespace puyo
