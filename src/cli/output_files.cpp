#include "cli/output_files.h"

#include <fmt/format.h>

#include <map>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

// --baseline and --resume are not among them: a run may bring its own report up to date.
bool is_an_input(const Path& path, const Arguments& arguments) {
  std::error_code ignored;
  for (const auto& inputs : {arguments.operands(), arguments.all("boards"), arguments.all("expect"),
                             arguments.all("config"), arguments.all("variant"),
                             arguments.all("gradebook"), arguments.all("overrides")}) {
    for (const std::string& input : inputs) {
      if (std::filesystem::equivalent(input, path, ignored)) return true;
    }
  }
  return false;
}

}  // namespace

bool may_replace(const Path& path, const KindTest& is_own_kind) {
  std::error_code ignored;
  if (is_stream(path) || !std::filesystem::exists(path, ignored)) return true;
  return std::filesystem::is_regular_file(path, ignored) &&
         (std::filesystem::is_empty(path, ignored) || is_own_kind(path));
}

void require_safe_outputs(const std::vector<OutputFile>& outputs, const Arguments& arguments) {
  std::map<Path, std::string> options_by_path;
  for (const auto& [option, path, is_own_kind, refusal] : outputs) {
    if (path == "-")
      throw InputError("--" + option + " needs a file; standard output has the text report");
    require_writable_file(path);
    const std::string name = printable(path.native());
    if (!is_stream(path) && is_an_input(path, arguments)) {
      throw InputError(fmt::format(
          "--{} would write over {}, which this command reads; give it a file name of its own",
          option, name));
    }
    // As in `grade --marks *.zip`, where the option was taken for a switch.
    if (!may_replace(path, is_own_kind)) {
      throw InputError(
          fmt::format("--{} would write over {}, which {}; give it a file name of its own", option,
                      name, refusal.empty() ? "is not what --" + option + " writes" : refusal));
    }
    std::error_code ignored;
    const Path whole = std::filesystem::absolute(path, ignored);
    const auto [other, is_new] = options_by_path.emplace(
        is_stream(path) ? whole : std::filesystem::weakly_canonical(whole, ignored), option);
    if (!is_new && path != "/dev/null")
      throw InputError("--" + other->second + " and --" + option + " name the same file");
  }
}

void Outputs::make(const std::function<void()>& write) {
  try {
    write();
  } catch (const MachineError& error) {
    failures_.emplace_back(error.what());
  }
}

void Outputs::make_if_given(const std::string& option,
                            const std::function<void(const Path&)>& write) {
  if (const auto path = arguments_.text(option)) make([&] { write(*path); });
}

void Outputs::finish() const {
  if (!failures_.empty()) throw MachineError(joined(failures_, "\n"));
}

std::string first_free(const std::string& stem,
                       const std::function<bool(const std::string&)>& is_free) {
  std::string name = stem;
  for (int copy = 2; !is_free(name); ++copy) name = fmt::format("{}-{}", stem, copy);
  return name;
}

}  // namespace puyo
