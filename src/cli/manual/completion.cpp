#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "cli/arguments.h"
#include "cli/manual/renderings.h"

namespace puyo {
namespace {

std::string shell_word(const std::string& text) {
  return '\'' + boost::replace_all_copy(text, "'", "'\\''") + '\'';
}

// "file", "folder", "one A B", "many A B", or "text" where nothing can be offered.
std::string kind_of_value(const std::string& name, const std::vector<Choice>& choices = {}) {
  if (!choices.empty())
    return (contains(name, ',') ? "many " : "one ") + joined(names_of(choices), " ");
  if (contains(name, "DIR")) return "folder";
  return contains(name, "FILE") || contains(name, "PATH") || contains(name, "JSON") ? "file"
                                                                                    : "text";
}

std::vector<std::string> flags_of(const Option& option) {
  std::vector<std::string> flags{"--" + option.name};
  if (option.letter != '\0') flags.push_back({'-', option.letter});
  return flags;
}

std::string zsh_action(const std::string& kind) {
  if (kind.starts_with("one ")) return '(' + kind.substr(4) + ')';
  if (kind.starts_with("many ")) return "_sequence compadd - " + kind.substr(5);
  if (kind == "text") return " ";
  return kind == "file" ? "_files" : "_files -/";
}

std::string zsh_specification(const Option& option, const std::string& flag) {
  std::string help = option.help;
  for (const std::string sign : {"[", "]", ":"}) boost::replace_all(help, sign, '\\' + sign);
  const std::string start = (option.repeatable ? "*" : "") + flag;
  if (option.value_name.empty()) return fmt::format("{}[{}]", start, help);
  return fmt::format("{}{}[{}]:{}:{}", start, flag.starts_with("--") ? '=' : '+', help,
                     option.value_name,
                     zsh_action(kind_of_value(option.value_name, option.choices)));
}

}  // namespace

std::string bash_tables(const std::vector<Command>& commands) {
  std::string text = fmt::format("  commands={}\n", shell_word(joined(names_of(commands), " ")));
  for (const Command& command : commands) {
    text +=
        fmt::format("  takes[{}]={}\n", shell_word(command.name), kind_of_value(command.operands));
    std::string flags;
    for (const Option& option : command.options) {
      flags += "--" + option.name + ' ';
      if (option.value_name.empty()) continue;
      for (const std::string& flag : flags_of(option)) {
        text += fmt::format("  takes[{}]={}\n", shell_word(command.name + ' ' + flag),
                            shell_word(kind_of_value(option.value_name, option.choices)));
      }
    }
    text += fmt::format("  flags[{}]={}\n", shell_word(command.name), shell_word(flags + "--help"));
  }
  return text;
}

std::string zsh_tables(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("commands+=({})\n[[ $words[2] != {} ]] || options_of_command=(\n",
                        shell_word(command.name + ':' + command.summary), command.name);
    for (const Option& option : command.options) {
      for (const std::string& flag : flags_of(option))
        text += "  " + shell_word(zsh_specification(option, flag)) + '\n';
    }
    if (!command.operands.empty())
      text += "  " + shell_word("*:path:" + zsh_action(kind_of_value(command.operands))) + '\n';
    text += ")\n";
  }
  return text;
}

}  // namespace puyo
