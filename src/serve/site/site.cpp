#include "serve/site/site.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "serve/site/views.h"

namespace puyo {
namespace {

using Json = nlohmann::json;
using Query = std::map<std::string, std::string>;

// As URLSearchParams writes it. A language of the user's may be called c++20.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    const bool is_escape =
        text[at] == '%' && digits.size() == 2 && consists_of(digits, "0123456789ABCDEFabcdef");
    if (is_escape) {
      plain += static_cast<char>(std::stoi(std::string(digits), nullptr, 16));
      at += digits.size();
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
    }
  }
  return plain;
}

Query query_of(const std::string& target) {
  Query query;
  for (const std::string& pair : split(target.substr(target.find('?') + 1), '&')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string::npos)
      query[pair.substr(0, equals)] = unescaped(pair.substr(equals + 1));
  }
  return query;
}

// Browsers list the languages in the order of preference.
Locale locale_for(const SiteSettings& site, const HttpRequest& request, const std::string& asked) {
  if (const std::optional<Locale> locale = find_locale(asked)) return *locale;
  if (site.locale) return *site.locale;
  for (const std::string& wanted : split(request.accept_language, ',')) {
    if (const std::optional<Locale> locale = find_locale(trimmed(wanted))) return *locale;
  }
  return Locale::en;
}

HttpResponse refusal(unsigned status, const std::string& sentence) {
  return {status, Json{{"error", sentence}}.dump()};
}

std::optional<HttpResponse> refusal_for(const std::string& client, const JobQueue& queue) {
  if (queue.has_too_many(client))
    return refusal(429, say("serve-too-many", {{"count", JobQueue::kMostForAClient}}));
  if (queue.is_full())
    return refusal(503, say("serve-queue-full", {{"count", JobQueue::kMostWaiting}}));
  return std::nullopt;
}

HttpResponse submit(const SiteSettings& site, JobQueue& queue, Query& query,
                    const std::string& source) {
  WorkerTask task{query["language"]};
  if (std::ranges::count(site.languages, task.language, &Language::name) == 0)
    return refusal(400, say("serve-no-language"));
  if (trimmed(source).empty()) return refusal(400, say("serve-no-code"));
  if (query.contains("board")) {
    task.board = board_from_letters(query["board"]);
    if (!task.board || !is_settled(*task.board)) return refusal(400, say("serve-bad-board"));
  }
  if (const auto refused = refusal_for(query["client"], queue)) return *refused;
  return {200, Json{{"job", queue.add({query["client"], source, task})}}.dump()};
}

HttpResponse status_of(const SiteSettings& site, JobQueue& queue, Job& job,
                       const std::string& hint) {
  const auto* name = std::ranges::find(kHintNames, hint);
  const Hints asked =
      name == kHintNames.end() ? Hints::none : static_cast<Hints>(name - kHintNames.begin());
  if (asked > site.hints) return refusal(403, say("serve-no-hint"));
  if (asked > Hints::board && job.result && job.result->counterexample && !job.task.searches &&
      !job.task.board) {
    if (const auto refused = refusal_for(job.client, queue)) return *refused;
    queue.add_search(job);
  }
  if (job.result && (!job.is_busy() || asked <= Hints::board)) {
    const Json view =
        job.task.board ? board_view(*job.result, site.hints) : result_view(*job.result, asked);
    return {200, Json{{"result", view}}.dump()};
  }
  if (!job.worker) return {200, Json{{"place", queue.place_of(job)}}.dump()};
  return {200, Json{{"boards", job.worker->boards_run()}, {"searches", job.task.searches}}.dump()};
}

}  // namespace

HttpResponse respond(const SiteSettings& site, JobQueue& queue, const HttpRequest& request) {
  const std::optional<std::string> target = site.access.admit(request);
  Query query = query_of(target.value_or(""));
  const UseLocale locale(locale_for(site, request, query["locale"]));
  if (request.is_too_large)
    return refusal(413, say("serve-too-large", {{"limit", kLargestRequestBody >> 10}}));
  if (!target) return {403, say("serve-forbidden") + '\n', "text/plain"};

  const std::string path = target->substr(0, target->find('?'));
  if (request.method == "GET" && (path.empty() || path == "/"))
    return {200, serve_html(site.languages, site.hints), "text/html"};
  if (request.method == "POST" && path == "/jobs") return submit(site, queue, query, request.body);
  const Words parts = split(path, '/');
  Job* job = parts.size() > 2 && path.starts_with("/jobs/") && request.method != "GET"
                 ? queue.find(parts[2])
                 : nullptr;
  if (job == nullptr) return refusal(404, say("serve-not-found"));
  if (request.method == "DELETE") {
    queue.remove(parts[2]);
  } else if (parts.back() == "leave") {
    job->has_left = true;
  } else {
    return status_of(site, queue, *job, query["hint"]);
  }
  return {200, "{}"};
}

}  // namespace puyo
