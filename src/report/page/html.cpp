#include "report/page/html.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "base/embedded/files.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/page/player_data.h"
#include "report/page/submission_data.h"
#include "report/terminal/run_text.h"

namespace puyo {
namespace {

using Json = nlohmann::json;

std::string page(Json data) {
  return page_html(std::move(data),
                   {"src/report/page/table.js", "src/report/page/charts.js",
                    "src/report/page/address.js", "src/report/page/report.js"},
                   false);
}

// What the class's page adds to the row of the file that counts.
void add_mark(const Mark& mark, Json& row) {
  // A member of a group may have a mark beside the group's.
  const std::string whose = row.contains("review") ? mark.label() + ": " : "";
  if (whose.empty()) row["review"] = printable(mark.review());
  if (mark.teacher.score && whose.empty()) row["teachers_score"] = *mark.teacher.score;
  if (mark.teacher.score)
    row["teacher"].push_back(
        printable(fmt::format("{}you set the score to {:g}.", whose, *mark.teacher.score)));
  if (!mark.teacher.comment.empty())
    row["teacher"].push_back(printable(whose) +
                             "your comment: " + printable_lines(mark.teacher.comment));
}

std::string score_sentence(const Mark& mark) {
  const std::optional<double> score = mark.score();
  const std::optional<double> earned = mark.earned();
  const auto facts = [](double number) {
    return MessageArgument("score", fmt::format("{:g}", number));
  };
  if (!score) return say("no-score");
  if (mark.teacher.score)
    return say("score-by-teacher", {facts(*score)}) +
           (earned ? ' ' + say("score-by-boards", {facts(*earned)}) : "");
  if (mark.submissions.size() == 1) return say("score", {facts(*score)});
  return say("score-of-best", {facts(*score), {"count", mark.submissions.size()}});
}

}  // namespace

std::string page_html(Json data, const std::vector<std::string>& files, bool is_served) {
  const std::string_view locale = kLocaleNames[static_cast<std::size_t>(current_locale())];
  data["locale"] = locale;
  for (const Message& message : kMessages) {
    if (message.id.starts_with("page-") || message.id.starts_with("title-") ||
        (is_served && message.id.starts_with("serve-")))
      data["messages"][std::string(message.id)] = translated(message.text);
  }
  // Inside a script element, only < can end the data early.
  const std::string json = boost::replace_all_copy(data.dump(), "<", "\\u003c");
  std::string script;
  std::string style(embedded_file("src/report/page/style.css"));
  for (const char* name : {"elements", "board", "source", "player", "details"})
    script += embedded_file(fmt::format("src/report/page/{}.js", name));
  for (const std::string& file : files)
    (file.ends_with(".css") ? style : script) += embedded_file(file);
  std::string html(embedded_file("src/report/page/page.html"));
  // From the last to the first, so that nothing put in is searched again.
  const auto put = [&](std::string_view mark, std::string_view text) {
    html.replace(html.find(mark), mark.size(), text);
  };
  put("/*SCRIPT*/", script);
  put("/*DATA*/", json);
  put("/*NOSCRIPT*/", say("needs-javascript"));
  put("/*STYLE*/", style);
  put("/*CONNECT*/", is_served ? "'self'" : "'none'");
  put("/*LOCALE*/", locale);
  return html;
}

std::string run_html(const RunResult& result, const std::vector<Mark>& marks) {
  Json submissions = Json::array();
  for (const SubmissionResult& one : result.submissions)
    submissions.push_back(submission_data(within_hints(one, Hints::fix), Reader::teacher));
  std::vector<std::string> absent;
  for (const Mark& mark : marks) {
    if (mark.best == nullptr) {
      absent.push_back(mark.label());
    } else {
      add_mark(mark, submissions[static_cast<std::size_t>(mark.best - result.submissions.data())]);
    }
  }
  Json notes = notes_data(result.notes, Reader::teacher);
  if (!absent.empty()) notes.push_back(printable("no submission found: " + joined(absent, "; ")));
  Json gone = Json::array();
  for (const std::string& path : result.gone.value_or(std::vector<std::string>{}))
    gone.push_back(printable(path));
  return page(
      {{"title", result.command == "fuzz" ? say("heading-fuzzing") : say("heading-grading")},
       {"subtitle", totals(result)},
       {"notes", notes},
       {"changes", result.gone ? change_totals(result) : ""},
       {"gone", gone},
       {"submissions", submissions}});
}

std::string feedback_html(const Mark& mark, Hints hints) {
  Json submissions = Json::array();
  for (const SubmissionResult* one : mark.submissions)
    submissions.push_back(submission_data(within_hints(*one, hints), Reader::student));
  return page({{"title", say("feedback-title", {{"student", printable(mark.student)}})},
               {"subtitle", score_sentence(mark)},
               {"comment", printable_lines(mark.teacher.comment)},
               {"notes", Json::array()},
               {"gone", Json::array()},
               {"best", mark.best == nullptr ? "" : printable(mark.best->path)},
               {"submissions", submissions}});
}

std::string explain_html(const std::string& title, const Trace& rules,
                         const std::optional<Replay>& other) {
  return page({{"title", say("heading-board")},
               {"subtitle", printable(title)},
               {"player", player_data(rules, other)}});
}

}  // namespace puyo
