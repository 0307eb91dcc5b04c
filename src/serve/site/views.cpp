#include "serve/site/views.h"

#include <nlohmann/json.hpp>

#include "engine/reading/suite.h"
#include "engine/solvers/bfs.h"
#include "report/page/html.h"
#include "report/page/player_data.h"
#include "report/page/submission_data.h"
#include "report/terminal/explanation_text.h"
#include "serve/http/exchange.h"

namespace puyo {
namespace {

nlohmann::json student_data(const SubmissionResult& result, Hints hints) {
  SubmissionResult told = within_hints(result, hints);
  told.source_text.clear();  // the editor has it
  return submission_data(told, Reader::student);
}

}  // namespace

std::string serve_html(const std::vector<Language>& languages, Hints most) {
  nlohmann::json data{
      {"example", player_data(bfs::trace(sample_board()), std::nullopt)},
      {"sample", board_text(sample_board())},
      {"boards", built_in_suite().size()},
      {"largest_source", kLargestRequestBody},
      {"languages", nlohmann::json::array()},
      {"hints", std::vector(kHintNames.begin(), kHintNames.begin() + static_cast<int>(most) + 1)}};
  for (const Language& language : languages)
    data["languages"].push_back({{"name", language.name}, {"extensions", language.extensions}});
  return page_html(data,
                   {"src/serve/page/editor.js", "src/serve/page/board_editor.js",
                    "src/serve/page/job.js", "src/serve/page/serve.js", "src/serve/page/serve.css"},
                   true);
}

nlohmann::json result_view(const SubmissionResult& result, Hints hints) {
  // Of a program that never reads the board, there is only its own error to show.
  const bool has_hints = result.counterexample && result.counterexample->board_matters;
  nlohmann::json view = student_data(result, has_hints ? hints : Hints::board);
  view["has_hints"] = has_hints;
  if (!result.counterexample || !has_hints) return view;
  if (hints == Hints::none) {
    view["opening"] = say("serve-failed");
  } else if (hints == Hints::step && view["findings"][0]["inside"].get<std::string>().empty()) {
    view["opening"] = say("serve-no-step");
  } else if (hints == Hints::line && result.counterexample->places.empty()) {
    view["opening"] = say("serve-no-line");
  } else if (hints == Hints::fix && !result.repair) {
    view["opening"] = say("serve-no-fix");
  }
  return view;
}

nlohmann::json board_view(const SubmissionResult& result, Hints most) {
  nlohmann::json view = student_data(result, std::min(most, Hints::step));
  if (const auto& found = result.counterexample) {
    nlohmann::json& finding = view["findings"][0];
    finding["what"] = found->is_wrong_step()
                          ? say("serve-board-right", {{"expected", found->expected}})
                          : outcome_sentence(*found);
    finding["remark"] = finding["input"] = view["opening"] = "";
  }
  return view;
}

}  // namespace puyo
