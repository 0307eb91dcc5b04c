#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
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
  std::optional<std::uint64_t> number(const std::string& option, std::uint64_t least,
                                      std::uint64_t most) const;
  std::optional<double> decimal(const std::string& option, double least, double most) const;

 private:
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
