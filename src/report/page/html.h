// Pages that hold their data as JSON, which the script of report/page turns into elements.
#pragma once

#include <optional>
#include <string>

#include "engine/core/trace.h"
#include "results/class_marks.h"
#include "results/run_result.h"

namespace puyo {

std::string run_html(const RunResult& result, const std::vector<Mark>& marks);

// Made from one student's submissions, and nothing else of the run.
std::string feedback_html(const Mark& mark);

struct Replay {
  std::string title;
  Trace trace;
  std::string ending;  // "It says 2."
};
std::string explain_html(const std::string& title, const Trace& rules,
                         const std::optional<Replay>& other);

}  // namespace puyo
