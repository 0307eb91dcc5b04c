#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "cli/command.h"

namespace puyo {

// A parsed command line. Bad usage throws InputError.
class Arguments {
 public:
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(const std::string& option) const { return values_.contains(option); }
  std::vector<std::string> all(const std::string& option) const;
  std::optional<std::string> text(const std::string& option) const;
  // The text, which must be one of the option's choices.
  std::optional<std::string> choice(const std::string& option) const;
  // For int, std::uint64_t and double.
  template <class Number>
  std::optional<Number> number(const std::string& option, std::type_identity_t<Number> least,
                               Number most) const;
  // K and N of "K/N", where K is from 1 to N.
  std::optional<std::array<std::uint64_t, 2>> fraction(const std::string& option,
                                                       std::uint64_t most) const;

 private:
  std::vector<Option> options_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>> values_;
};

// "unknown WHAT 'word'", with the nearest of the known words or, if none is near, some of them.
[[noreturn]] void refuse_unknown(const std::string& what, const std::string& word,
                                 const std::vector<std::string>& known);

template <class Rows>
std::vector<std::string> names_of(const Rows& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

template <class Rows>
std::vector<Choice> choices_of(const Rows& rows) {
  std::vector<Choice> choices;
  choices.reserve(rows.size());
  for (const auto& row : rows) choices.push_back({std::string(row.name), std::string(row.summary)});
  return choices;
}

template <class Rows>
typename Rows::value_type find_named(const std::string& what, const std::string& name,
                                     const Rows& rows) {
  for (const auto& row : rows) {
    if (row.name == name) return row;
  }
  refuse_unknown(what, name, names_of(rows));
}

}  // namespace puyo
