// What a student's browser is sent, in the current locale.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "programs/languages/languages.h"
#include "report/page/hints.h"

namespace puyo {

std::string serve_html(const std::vector<Language>& languages, Hints most);

nlohmann::json result_view(const SubmissionResult& result, Hints hints);
// Of a run on the student's own board.
nlohmann::json board_view(const SubmissionResult& result, Hints most);

}  // namespace puyo
