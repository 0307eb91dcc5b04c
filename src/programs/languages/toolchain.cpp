#include "programs/languages/toolchain.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <iterator>

#include "base/os/environment.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "programs/languages/manifest.h"
#include "programs/sandbox/child.h"

namespace puyo {
namespace {

namespace fs = std::filesystem;

bool is_program(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

// pyenv, nvm and rustup put a slow script on the PATH that needs the user's environment, so it is
// asked once, unconfined, for the real tool. It runs in / so that no graded folder configures it.
std::optional<Path> ask_where(Words command) {
  const std::optional<Path> asked = command.empty() ? std::nullopt : find_on_path(command[0]);
  if (!asked) return std::nullopt;
  command[0] = *asked;
  Policy policy;
  policy.command = command;
  policy.folder = "/";
  policy.confined = false;
  for (char** variable = environ; *variable != nullptr; ++variable)
    policy.environment.emplace_back(*variable);
  const Run run = Child(policy).run("", kToolLimits);
  const Path path = trimmed(run.output);
  if (!run.succeeded() || !path.is_absolute() || !is_program(path)) return std::nullopt;
  return fs::canonical(path);
}

std::optional<Path> find_tool(const std::string& name, const Toolchain& so_far) {
  // java must be the one that came with javac.
  if (!so_far.home.empty() && !contains(name, '/') && is_program(so_far.home / "bin" / name)) {
    return so_far.home / "bin" / name;
  }
  const auto locate = so_far.language.locate.find(name);
  const std::optional<Path> on_path = find_on_path(name);
  return on_path && locate != so_far.language.locate.end() ? ask_where(locate->second) : on_path;
}

// A tool's own tree is readable, unless it is one that the user's files may lie in.
Words readable_for(const Path& tool) {
  const Path home = tool.parent_path().parent_path();
  if (tool.parent_path().filename() != "bin") return {tool};
  std::error_code ignored;
  const auto holds = [&](const Path& inner) {
    return (inner / "").native().starts_with((home / "").native());
  };
  const bool shared = holds("/usr/local") || holds(fs::current_path(ignored)) || home == "/opt" ||
                      holds(fs::weakly_canonical(environment_value("HOME"), ignored) / ".local");
  if (!shared) return {home};
  return {tool, home / "lib", home / "libexec", home / "include"};
}

Words expand(const std::string& pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), 0, nullptr, &found);
  Words paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

// A distribution keeps a tool's settings elsewhere, and links to them from the tool's own tree.
void add_with_link_targets(const Path& path, Words& readable) {
  readable.push_back(path);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->is_symlink()) readable.push_back(entry->path());
  }
}

void add_row_paths(const Words& homes, Toolchain& found) {
  for (const std::string& pattern : found.language.readable) {
    if (contains(pattern, "{home}")) {
      for (const std::string& home : homes) {
        for (const std::string& path : expand(boost::replace_all_copy(pattern, "{home}", home)))
          add_with_link_targets(path, found.readable);
      }
      continue;
    }
    for (const std::string& path : expand(pattern)) {
      found.readable.push_back(path);
      // A compiler may have read any of it, and a new header there may hide one that was read.
      found.identity.push_back(stamp_of(path));
    }
  }
}

}  // namespace

std::optional<Path> find_on_path(const std::string& tool) {
  if (tool.starts_with('/')) return is_program(tool) ? std::optional<Path>(tool) : std::nullopt;
  const std::string path = environment_value("PATH");
  for (const std::string& folder : split(path.empty() ? "/usr/bin:/bin" : path, ':')) {
    // ccache's stand-ins could not write their cache from the sandbox.
    if (folder.starts_with('/') && !contains(folder, "ccache") && is_program(Path(folder) / tool)) {
      return Path(folder) / tool;
    }
  }
  return std::nullopt;
}

Toolchain find_toolchain(const Language& language) {
  Toolchain found;
  found.language = language;
  std::string path = "PATH=";
  Words homes;
  for (const Words* command : {&language.build, &language.run}) {
    if (command->empty() || command->front().starts_with('{') ||
        found.tools.contains(command->front()))
      continue;
    const std::optional<Path> tool = find_tool(command->front(), found);
    if (!tool) {
      found.missing = command->front();
      return found;
    }
    const Path real = fs::canonical(*tool);
    struct stat status{};
    ::stat(real.c_str(), &status);
    found.tools[command->front()] = *tool;
    if (found.home.empty()) found.home = real.parent_path().parent_path();
    homes.push_back(real.parent_path().parent_path());
    std::ranges::copy(readable_for(real), std::back_inserter(found.readable));
    // In conda's folders, a link leads to the tool, and its libraries lie beside the link.
    const Path prefix = fs::canonical(tool->parent_path()).parent_path();
    if (prefix != "/" && real.native().starts_with((prefix / "").native()))
      found.readable.push_back(prefix / "lib");
    found.identity.insert(found.identity.end(),
                          {real, std::to_string(status.st_size), std::to_string(status.st_mtime)});
    path += real.parent_path().native() + ':';
  }
  add_row_paths(homes, found);
  found.environment = language.environment;
  found.environment.insert(found.environment.end(),
                           {path + "/usr/bin:/bin", "LC_ALL=C.UTF-8", "ONLINE_JUDGE=1", "BOJ=1"});
  return found;
}

Words Toolchain::command(Words words, std::map<std::string, std::string> values) const {
  values["home"] = home;
  for (std::string& word : words) {
    for (std::size_t at = word.find('{'); at != word.npos; at = word.find('{', at)) {
      const std::size_t end = word.find('}', at);
      const auto known =
          end == word.npos ? values.end() : values.find(word.substr(at + 1, end - at - 1));
      // Any other braces are the user's own, and so are those in a value.
      if (known != values.end()) word.replace(at, end + 1 - at, known->second);
      at += known == values.end() ? 1 : known->second.size();
    }
  }
  if (!words.empty() && tools.contains(words[0])) words[0] = tools.at(words[0]);
  return words;
}

}  // namespace puyo
