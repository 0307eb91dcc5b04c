#include "cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

namespace po = boost::program_options;

// Two neighbours that are swapped count as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& least = edits[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), edits[i - 1][j] + 1,
                        edits[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = std::min(least, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

std::vector<po::option> parse(const Command& command, const std::vector<std::string>& words) {
  po::options_description described;
  std::vector<std::string> flags{"--help"};
  described.add_options()("help,h", "");
  for (const Option& option : command.options) {
    const std::string names =
        option.letter == '\0' ? option.name : option.name + ',' + option.letter;
    described.add_options()(names.c_str(), new po::untyped_value(option.value_name.empty()), "");
    flags.push_back("--" + option.name);
  }
  try {
    return po::command_line_parser(words)
        .options(described)
        .style(po::command_line_style::default_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string word = error.get_option_name();
    const bool is_for_compiler =
        std::ranges::count(flags, "--flag") > 0 &&
        std::ranges::any_of(std::array{"-m", "-D", "-O", "-std="},
                            [&](const char* start) { return word.starts_with(start); });
    if (is_for_compiler) {
      throw InputError(fmt::format(
          "unknown option '{0}'; to give it to the compiler, write --flag={0}", printable(word)));
    }
    refuse_unknown("option", word.substr(0, word.find('=')), flags);
  } catch (const po::error& error) {
    throw InputError(printable(error.what()));
  }
}

template <class Number>
std::optional<Number> parse_number(std::string_view text, Number least, Number most) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  const bool fits =
      parsed.ec == std::errc{} && parsed.ptr == end && number >= least && number <= most;
  return fits ? std::optional(number) : std::nullopt;
}

}  // namespace

Arguments::Arguments(const Command& command, const std::vector<std::string>& words)
    : options_(command.options) {
  for (const po::option& given : parse(command, words)) {
    const std::string& name = given.string_key;
    const std::string value = given.value.empty() ? "" : given.value[0];
    if (given.position_key >= 0) {
      operands_.push_back(value);
      continue;
    }
    if (name != "help") {
      const Option option = find_named("option", name, command.options);
      if (has(name) && !option.repeatable) throw InputError("--" + name + " is given twice");
      // In `--json --lenient` the value was forgotten, but `--flag=--edition=2021` has one.
      const bool is_next_option = given.original_tokens.size() > 1 && value.starts_with("--");
      if (!option.value_name.empty() && (value.empty() || is_next_option))
        throw InputError(fmt::format("--{} needs a value: {}", name, option.value_name));
    }
    values_[name].push_back(value);
  }
  if (command.operands.empty() && !operands_.empty()) {
    throw InputError(
        fmt::format("{} takes only options, not '{}'", command.name, printable(operands_[0])));
  }
}

std::vector<std::string> Arguments::all(const std::string& option) const {
  return has(option) ? values_.at(option) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& option) const {
  return has(option) ? std::optional(values_.at(option)[0]) : std::nullopt;
}

std::optional<std::string> Arguments::choice(const std::string& option) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  return find_named("value of --" + option, *given, find_named("option", option, options_).choices)
      .name;
}

template <class Number>
std::optional<Number> Arguments::number(const std::string& option,
                                        std::type_identity_t<Number> least, Number most) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  if (const auto number = parse_number(*given, least, most)) return number;
  throw InputError(fmt::format("--{} takes a {}number from {} to {}, not '{}'", option,
                               std::is_integral_v<Number> ? "whole " : "", least, most,
                               printable(*given)));
}
template std::optional<int> Arguments::number(const std::string&, int, int) const;
template std::optional<std::uint64_t> Arguments::number(const std::string&, std::uint64_t,
                                                        std::uint64_t) const;
template std::optional<double> Arguments::number(const std::string&, double, double) const;

std::optional<std::array<std::uint64_t, 2>> Arguments::fraction(const std::string& option,
                                                                std::uint64_t most) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  if (const std::size_t slash = given->find('/'); slash != std::string::npos) {
    const auto whole = parse_number<std::uint64_t>(given->substr(slash + 1), 1, most);
    const auto part = parse_number<std::uint64_t>(given->substr(0, slash), 1, whole.value_or(0));
    if (part && whole) return std::array{*part, *whole};
  }
  throw InputError(fmt::format("--{} takes K/N with K from 1 to N, and N up to {}, not '{}'",
                               option, with_commas(most), printable(*given)));
}

void refuse_unknown(const std::string& what, const std::string& word,
                    const std::vector<std::string>& known) {
  constexpr std::size_t kMostListed = 24;       // a few lines of a terminal
  constexpr std::size_t kNear = 2;              // edits; with more, any short name would be near
  constexpr std::size_t kLongestCompared = 64;  // longer than any name
  const auto distance = [&](const std::string& name) {
    const bool is_its_start = word.size() > 1 && word != "--" && name.starts_with(word);
    return is_its_start ? 1 : edit_distance(lower_case(word.substr(0, kLongestCompared)), name);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  std::string message = fmt::format("unknown {} '{}'", what, printable(word));
  if (nearest != known.end() && distance(*nearest) <= kNear) {
    message += fmt::format("; did you mean '{}'?", *nearest);
  } else if (known.size() <= kMostListed) {
    message += "; choose from " + joined(known);
  } else {
    message += "; choose from " + joined({known.begin(), known.begin() + kMostListed}) + ", ...";
  }
  throw InputError(message);
}

}  // namespace puyo
