// Pages that hold their data as JSON, which the script of report/page turns into elements.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "engine/core/trace.h"
#include "report/page/hints.h"
#include "results/class_marks.h"
#include "results/run_result.h"

namespace puyo {

// With the scripts that all pages share, and then these embedded scripts and style sheets. Only a
// page that is served may send requests.
std::string page_html(nlohmann::json data, const std::vector<std::string>& files, bool is_served);

std::string run_html(const RunResult& result, const std::vector<Mark>& marks);

// Made from one student's submissions, and nothing else of the run.
std::string feedback_html(const Mark& mark, Hints hints);

struct Replay {
  std::string title;
  Trace trace;
  std::string ending;  // "It says 2."
};
std::string explain_html(const std::string& title, const Trace& rules,
                         const std::optional<Replay>& other);

}  // namespace puyo
