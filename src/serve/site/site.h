// The page, and what its script asks for. Every path follows the token.
//
//   GET    /                                  the page
//   POST   /jobs?client=&language=[&board=]   the body is the source; gives {"job": ID}
//   POST   /jobs/ID[?hint=]                   its place, its progress, or its result to that hint
//   POST   /jobs/ID/leave                     its tab is closing, or reloading
//   DELETE /jobs/ID                           it is cancelled and forgotten
//
// Each takes `locale` too. A refusal is {"error": sentence}.
#pragma once

#include "report/page/hints.h"
#include "serve/site/access.h"
#include "serve/site/job_queue.h"

namespace puyo {

struct SiteSettings {
  Access access;
  std::vector<Language> languages;  // that this machine can run
  Hints hints = Hints::line;        // the most that a student may have
  std::optional<Locale> locale;     // by default the browser's
};

HttpResponse respond(const SiteSettings& site, JobQueue& queue, const HttpRequest& request);

}  // namespace puyo
