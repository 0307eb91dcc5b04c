#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

#include "base/jobs/jobs.h"
#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "cli/judge_options.h"
#include "cli/shared_options.h"
#include "report/formats/json.h"
#include "serve/site/site.h"

namespace puyo {
namespace {

constexpr std::uint16_t kUsualPort = 11559;

std::vector<Option> worker_options() {
  return concatenated(
      {limit_options(),
       {lenient_option(), hints_option(), config_option(), no_sandbox_option(), jobs_option()}});
}

Words words_for_workers(const Arguments& arguments) {
  Words words;
  for (const Option& option : worker_options()) {
    for (const std::string& value : arguments.all(option.name))
      words.push_back("--" + option.name + (option.value_name.empty() ? "" : '=' + value));
  }
  return words;
}

std::vector<Language> runnable(std::vector<Language> languages) {
  std::erase_if(languages, [](const Language& row) {
    return row.name == kExecutable || !find_toolchain(row).missing.empty();
  });
  if (languages.empty())
    throw MachineError("no language's tools are installed; 'puyocheck doctor' names them");
  return languages;
}

ExitCode run_serve(const Arguments& arguments, Console& console) {
  if (arguments.has("no-sandbox") && (arguments.has("listen") || arguments.has("host")))
    throw InputError(
        "--listen and --host let others run code on this machine, so they do not go with "
        "--no-sandbox");
  const JudgeSettings settings = chosen_settings(arguments);
  SiteSettings site{
      {new_secret(), arguments.all("host")}, {}, chosen_hints(arguments), std::nullopt};
  if (arguments.has("locale")) site.locale = chosen_locale(arguments);
  const auto port =
      static_cast<std::uint16_t>(arguments.number("port", 0, UINT16_MAX).value_or(kUsualPort));
  JobQueue queue(words_for_workers(arguments), chosen_jobs(arguments),
                 [&](const std::string& text) { console.note("note: " + text); });
  get_ready_to_run(settings);
  site.languages = runnable(settings.languages);

  HttpServer server(arguments.text("listen").value_or("127.0.0.1"), port);
  site.access.is_on_loopback = server.is_on_loopback();
  console.print("http://" + server.host_and_port() + '/' + site.access.token + "/\n");
  console.flush();
  {
    const UseLocale locale(chosen_locale(arguments));
    console.note(say("serve-started"));
    if (!server.is_on_loopback()) console.note(say("serve-is-open"));
  }
  server.run([&](const HttpRequest& request) { return respond(site, queue, request); },
             [&] {
               queue.advance();
               return !was_interrupted();
             });
  return ExitCode::interrupted;
}

}  // namespace

ExitCode run_serve_worker(const std::vector<std::string>& words, Console& console) {
  ::setenv("TMPDIR", words.at(1).c_str(), 1);
  const WorkerTask task = WorkerTask::from_words({words.begin() + 2, words.end()});
  const Arguments arguments(serve_command(), {words.begin() + 2 + WorkerTask::kWords, words.end()});
  JudgeSettings settings = chosen_settings(arguments);
  get_ready_to_run(settings);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  constexpr int kSearchNiceness = 10;  // somebody else's verdict goes before a hint
  if (task.searches) std::ignore = ::nice(kSearchNiceness);
  if (chosen_hints(arguments) < Hints::line) settings.search_seconds = 0;

  std::mutex printing;
  const auto on_progress = [&](std::uint64_t boards) {
    const std::scoped_lock lock(printing);
    write_all(STDOUT_FILENO, std::to_string(boards) + '\n');
  };
  // There is a worker for each core, so with more the memory would grow with their square.
  constexpr int kMostThreads = 2;
  with_jobs(std::min(chosen_jobs(arguments), kMostThreads), [&] {
    console.print(
        run_json(do_task(task, read_standard_input(kLargestRequestBody), settings, on_progress)));
  });
  return ExitCode::ok;
}

Command serve_command() {
  return {
      .name = "serve",
      .operands = "",
      .summary = "grade solutions that are pasted into a web page",
      .description =
          "Prints an address to open in a browser. There a student pastes a solution, gets its "
          "verdict, and asks for hints one at a time, in English or Korean. Only this machine can "
          "reach the page unless you give --listen. It is not made for the open internet.",
      .examples = {{"serve", "a page for yourself"},
                   {"serve --listen 0.0.0.0 --hints step",
                    "a page for a class, which names no line"}},
      .options = concatenated(
          {{{"port", "N", "0 takes a free one (default: 11559)"},
            {"listen", "ADDRESS",
             "the IP address to listen on; 0.0.0.0 is all (default: 127.0.0.1)"},
            repeatable(
                {"host", "NAME", "a name under which browsers may reach it, as through a proxy"}),
            locale_option("the browser's")},
           worker_options()}),
      .run = run_serve,
  };
}

}  // namespace puyo
