#include "results/message.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>

namespace puyo {
namespace {

using NamedArguments = std::map<std::string, std::string>;

const Message* find_message(std::string_view id) {
  const Message* row = std::ranges::find(kMessages, id, &Message::id);
  return row == std::end(kMessages) ? nullptr : row;
}

NamedArguments by_name(std::initializer_list<MessageArgument> arguments) {
  NamedArguments named;
  for (const auto& [name, value] : arguments) named[name] = value;
  return named;
}

// Korean has no plural.
std::string filled(const Message& message, const NamedArguments& arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  std::string_view text = translated(message.text);
  for (const auto& [name, value] : arguments) {
    store.push_back(fmt::arg(name.c_str(), value));
    if (name == "count" && value == "1" && !message.singular.empty() && text == message.text)
      text = message.singular;
  }
  return fmt::vformat(text, store);
}

}  // namespace

std::string say(KnownMessage message, std::initializer_list<MessageArgument> arguments) {
  return filled(*message.row, by_name(arguments));
}

std::string say_if_known(std::string_view prefix, std::string_view name,
                         std::initializer_list<MessageArgument> arguments) {
  const Message* message = find_message(fmt::format("{}-{}", prefix, name));
  return message == nullptr ? "" : filled(*message, by_name(arguments));
}

Phrase phrase(KnownMessage message, std::initializer_list<MessageArgument> arguments) {
  Phrase made(say(message, arguments));
  made.id = message.row->id;
  made.arguments = by_name(arguments);
  return made;
}

std::string Phrase::text() const {
  const Message* message = find_message(id);
  if (message == nullptr || current_locale() == Locale::en) return std::string(translated(english));
  try {
    NamedArguments in_locale = arguments;
    for (auto& [name, value] : in_locale) {
      if (name != "file") value = std::string(translated(value));
    }
    return filled(*message, in_locale);
  } catch (const fmt::format_error&) {
    return english;  // another release stored it, with other arguments
  }
}

std::string say_lines(int first, int last, const std::string& file) {
  const std::initializer_list<MessageArgument> place{
      {"first", first}, {"last", last}, {"file", file}};
  if (first >= last) return file.empty() ? say("line", place) : say("line-of-file", place);
  return file.empty() ? say("lines", place) : say("lines-of-file", place);
}

}  // namespace puyo
