#pragma once

#include "engine/core/candidate.h"
#include "programs/languages/program.h"

namespace puyo {

std::optional<std::int64_t> read_answer(std::string_view output, AnswerPlace place);

Outcome outcome_of(const Run& run, const Limits& limits, const Reading& reading);

}  // namespace puyo
