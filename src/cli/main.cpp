#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "base/jobs/jobs.h"
#include "base/os/files.h"
#include "base/os/interrupt.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/shared_options.h"
#include "programs/sandbox/launcher.h"
#include "serve/site/worker.h"

namespace puyo {
namespace {

ExitCode dispatch(std::vector<std::string> words, Console& console) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    console.note(program_help(commands));
    return ExitCode::bad_input;
  }
  if (words[0] == kWorkerWord) return run_serve_worker(words, console);
  if (words[0] == "--version") {
    console.print("puyocheck " PUYOCHECK_VERSION "\n");
    return ExitCode::ok;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    console.print(words.size() == 1 ? program_help(commands)
                                    : command_help(find_named("command", words[1], commands)));
    return ExitCode::ok;
  }
  const Command command = find_named("command", words[0], commands);
  words.erase(words.begin());
  const Arguments arguments(command, words);
  if (arguments.has("help")) {
    console.print(command_help(command));
    return ExitCode::ok;
  }
  ExitCode code = ExitCode::ok;
  with_jobs(chosen_jobs(arguments), [&] { code = command.run(arguments, console); });
  return code;
}

ExitCode run(const std::vector<std::string>& words) {
  Console console;
  const auto fail = [&](ExitCode code, const std::string& message) {
    console.try_flush();  // the answers before bad input still count
    console.note(message);
    return code;
  };
  try {
    const ExitCode code = dispatch(words, console);
    console.print_report("");
    return code;
  } catch (const ClosedPipe&) {
    return ExitCode::ok;
  } catch (const Interrupted&) {
    return ExitCode::interrupted;
  } catch (const InputError& error) {
    return fail(ExitCode::bad_input, error.what());
  } catch (const MachineError& error) {
    return fail(ExitCode::machine, std::string("puyocheck: ") + error.what());
  } catch (const std::exception& error) {
    return fail(ExitCode::machine, "puyocheck: " + printable(error.what()));
  }
}

}  // namespace
}  // namespace puyo

int main(int argc, char** argv) {
  if (argc > 1 && argv[1] == puyo::kLauncherWord)
    return puyo::run_launcher({argv + 2, argv + argc});
  // Unwinding could need memory too.
  std::set_new_handler([] {
    puyo::write_all(STDERR_FILENO,
                    "puyocheck: out of memory; see 'ulimit -v', or use fewer --jobs\n");
    ::_exit(static_cast<int>(puyo::ExitCode::machine));
  });
  std::signal(SIGCHLD, SIG_DFL);
  // Both then show as errors of write().
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGINT, [](int) { ::_exit(static_cast<int>(puyo::ExitCode::interrupted)); });
  return static_cast<int>(puyo::run({argv + 1, argv + argc}));
}
