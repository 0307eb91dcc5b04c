#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/formats/formats.h"
#include "report/terminal/check_text.h"
#include "report/terminal/run_text.h"
#include "report/terminal/submission_text.h"

namespace puyo {
namespace {

// `printable` spells out all that XML 1.0 forbids.
class Suite {
 public:
  // Jenkins splits a class name at its last dot, so a path cannot go there.
  Suite(const std::string& command, std::size_t cases)
      : class_name_("puyocheck." + command),
        suite_(document_.append_child("testsuites").append_child("testsuite")),
        room_each_(kRoom / std::max<std::size_t>(cases, 1)) {
    suite_.append_attribute("name") = class_name_.c_str();
    for (const char* counter : {"tests", "failures", "errors", "skipped"})
      suite_.append_attribute(counter) = 0;
  }

  // `outcome` is "failure", "error", "skipped" or, for a pass, "system-out".
  void add(const std::string& name, const std::string& file, double seconds,
           const std::string& outcome, const std::string& message, const std::string& details) {
    pugi::xml_node test = suite_.append_child("testcase");
    test.append_attribute("classname") = class_name_.c_str();
    test.append_attribute("name") = printable(name).c_str();
    if (!file.empty()) test.append_attribute("file") = printable(file).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    pugi::xml_node body = test.append_child(outcome.c_str());
    body.text() = shortened(printable_lines(details), room_each_).c_str();
    count("tests");
    if (outcome == "system-out") return;
    body.append_attribute("message") = printable(message).c_str();
    count(outcome == "skipped" ? outcome : outcome + 's');
  }

  std::string text() const {
    std::ostringstream out;
    document_.save(out, "  ", pugi::format_default, pugi::encoding_utf8);
    return out.str();
  }

 private:
  // GitLab takes 30 MB, and escaping can take five times the text.
  static constexpr std::size_t kRoom = 5'000'000;

  void count(const std::string& counter) {
    pugi::xml_attribute attribute = suite_.attribute(counter.c_str());
    attribute = attribute.as_int() + 1;
  }

  std::string class_name_;
  pugi::xml_document document_;
  pugi::xml_node suite_;
  std::size_t room_each_;
};

const char* outcome_of(Verdict verdict) {
  if (verdict == Verdict::ac) return "system-out";
  if (verdict == Verdict::skipped) return "skipped";
  return verdict == Verdict::ce ? "error" : "failure";
}

}  // namespace

std::string run_junit(const RunResult& result) {
  Suite suite(result.command,
              std::ranges::count_if(result.submissions, is_failure, &SubmissionResult::verdict));
  for (const SubmissionResult& one : result.submissions) {
    suite.add(one.path, one.path, one.seconds, outcome_of(one.verdict),
              fmt::format("{}: {}", verdict_name(one.verdict), headline(one)),
              submission_text(one, {}));
  }
  if (result.partial)
    suite.add("(the whole run)", "", 0, "error", "the run did not finish", totals(result));
  return suite.text();
}

std::string check_junit(const CheckResult& result) {
  Suite suite("check", result.solvers.size() + 1);
  for (std::size_t who = 0; who < result.solvers.size(); ++who) {
    const SolverTally& solver = result.solvers[who];
    std::string details;
    for (const Disagreement& found : result.disagreements) {
      if (who < found.opinions.size() && found.opinions[who].dissents)
        details += disagreement_text(found, {});
    }
    suite.add(solver.name, "", solver.seconds, solver.dissents > 0 ? "failure" : "system-out",
              "differs on " + counted(solver.dissents, "board"), details);
  }
  std::string details;
  for (const WrongAnswer& wrong : result.wrong_answers) details += wrong_answer_text(wrong, {});
  if (result.stated_answers > 0) {
    suite.add("stated answers", "", 0, result.wrong_answer_count > 0 ? "failure" : "system-out",
              counted(result.wrong_answer_count, "wrong answer"), details);
  }
  return suite.text();
}

}  // namespace puyo
