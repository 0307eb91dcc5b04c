#pragma once

#include <concepts>
#include <initializer_list>
#include <map>
#include <string>

#include "results/message_table.h"
#include "results/translation.h"

namespace puyo {

// One of kMessages, by its id. Any other id does not compile.
struct KnownMessage {
  consteval KnownMessage(const char* id) {
    while (row->id != id) ++row;
  }
  const Message* row = kMessages;
};

struct MessageArgument {
  MessageArgument(const char* argument, std::string text)
      : name(argument), value(std::move(text)) {}
  MessageArgument(const char* argument, std::integral auto number)
      : name(argument), value(std::to_string(number)) {}
  const char* name;
  std::string value;
};

// In the current locale.
std::string say(KnownMessage message, std::initializer_list<MessageArgument> arguments = {});

// The same for the id PREFIX-NAME, or nothing if there is none: a later release may have stored the
// name.
std::string say_if_known(std::string_view prefix, std::string_view name,
                         std::initializer_list<MessageArgument> arguments = {});

// A sentence that is kept, to be shown later in any locale.
struct Phrase {
  Phrase(std::string text) : english(std::move(text)) {}
  Phrase(const char* text) : english(text) {}
  std::string text() const;
  bool operator==(const Phrase&) const = default;

  std::string english;
  // Only for one with arguments. Any other is found in a catalogue by its English.
  std::string id;
  std::map<std::string, std::string> arguments;
};
Phrase phrase(KnownMessage message, std::initializer_list<MessageArgument> arguments);

// "line 7", "lines 7 to 9 of fall.c". The file may be empty.
std::string say_lines(int first, int last, const std::string& file);

}  // namespace puyo
