#include "results/message.h"

#include <fmt/args.h>

#include <algorithm>

namespace puyo {

std::optional<KnownMessage> find_message(std::string_view id) {
  const Message* row = std::ranges::find(kMessages, id, &Message::id);
  return row == std::end(kMessages) ? std::nullopt : std::optional(KnownMessage(*row));
}

std::string say(KnownMessage message, std::initializer_list<MessageArgument> arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  std::string_view text = message.row->text;
  for (const auto& [name, value] : arguments) {
    store.push_back(fmt::arg(name, value));
    if (name == std::string_view("count") && value == "1" && !message.row->singular.empty())
      text = message.row->singular;
  }
  return fmt::vformat(text, store);
}

std::string say_lines(int first, int last, const std::string& file) {
  const std::initializer_list<MessageArgument> place{
      {"first", first}, {"last", last}, {"file", file}};
  if (first >= last) return file.empty() ? say("line", place) : say("line-of-file", place);
  return file.empty() ? say("lines", place) : say("lines-of-file", place);
}

}  // namespace puyo
