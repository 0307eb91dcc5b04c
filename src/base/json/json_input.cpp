#include "base/json/json_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <tuple>

#include "base/json/json_text.h"
#include "base/text/ascii.h"
#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {

using Json = nlohmann::json;

struct ParsedJson {
  Json root;
  // Json sorts an object's keys. This ranks each key by where it first came at its depth.
  std::map<std::pair<int, std::string>, std::size_t> ranks;
};

namespace {

std::string read_json_text(const Path& path, std::size_t limit_bytes) {
  std::error_code unknown;
  const bool too_large = std::filesystem::file_size(path, unknown) > limit_bytes && !unknown;
  const std::string bytes = too_large ? "" : read_file(path, limit_bytes + 1);
  if (!too_large && bytes.size() <= limit_bytes) return unicode_text(bytes);
  throw InputError(fmt::format("{}: larger than the limit of {} MiB", printable(path.native()),
                               limit_bytes >> 20));
}

}  // namespace

JsonDocument::JsonDocument(const Path& path, std::size_t limit_bytes)
    : JsonDocument(path.c_str(), read_json_text(path, limit_bytes)) {}

JsonDocument::JsonDocument(const char* name, std::string_view text)
    : name_(name), parsed_(std::make_shared<ParsedJson>()) {
  const auto refuse = [&](std::size_t offset, const std::string& cause) {
    throw InputError(at_line(name_, 1 + std::ranges::count(text.substr(0, offset), '\n'), cause));
  };
  if (contains(text, '\0')) refuse(text.find('\0'), "not JSON: it has a NUL byte");
  // Each value costs tens of bytes, so a text that is nothing but values could fill the memory.
  constexpr std::size_t kFreeValues = 1'000'000;
  constexpr std::size_t kFewestBytesPerValue = 6;
  const std::size_t values =
      std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
  if (values > kFreeValues + text.size() / kFewestBytesPerValue)
    refuse(0, "too many values for a file of this size, so it is none of ours");
  std::istringstream stream{std::string(text)};
  // Asked of the buffer, since tellg() fails once the stream has met its end.
  const auto last_byte_read = [&] {
    return static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
  };
  // This pass keeps no value: with a callback, the parser rescans a list for each object kept.
  const auto survey = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    using enum Json::parse_event_t;
    if (event == key) parsed_->ranks.try_emplace({depth, parsed}, parsed_->ranks.size());
    if (depth == 64 && (event == object_start || event == array_start))
      refuse(last_byte_read(), "nested deeper than the limit of 64 levels");
    return false;
  };
  try {
    std::ignore = Json::parse(stream, survey, true, true);
    parsed_->root = Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    refuse(error.byte - 1, error.byte > text.size() ? "the JSON is cut off" : json_cause(error));
  } catch (const Json::out_of_range& error) {
    refuse(last_byte_read(), json_cause(error));
  }
}

JsonField JsonDocument::root() const { return {*parsed_, parsed_->root, name_ + ": ", 0}; }

void JsonField::refuse(std::string_view cause) const {
  throw InputError(printable(fmt::format("{}{} {}", place_, depth_ == 0 ? "the file" : "", cause)));
}

bool JsonField::is_object() const { return value_->is_object(); }

bool JsonField::is_list() const { return value_->is_array(); }

std::optional<JsonField> JsonField::find(const std::string& key) const {
  if (!is_object()) refuse("must be an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return child(key, *member);
}

JsonField JsonField::child(const std::string& key, const Json& value) const {
  constexpr std::size_t kShownBytes = 60;
  const char* dot = depth_ == 0 ? "" : ".";
  return {*document_, value, place_ + dot + shortened(key, kShownBytes), depth_ + 1};
}

JsonField JsonField::at(const std::string& key) const {
  if (auto field = find(key)) return *field;
  refuse(fmt::format("has no \"{}\"", key));
}

std::vector<std::pair<std::string, JsonField>> JsonField::members() const {
  if (!is_object()) refuse("must be an object");
  std::vector<std::pair<std::string, JsonField>> members;
  for (const auto& member : value_->items())
    members.emplace_back(member.key(), child(member.key(), member.value()));
  std::ranges::sort(members, {}, [&](const auto& member) {
    return document_->ranks.at({depth_ + 1, member.first});
  });
  return members;
}

std::vector<JsonField> JsonField::items() const {
  if (!value_->is_array()) refuse("must be a list");
  std::vector<JsonField> items;
  for (const Json& item : *value_)
    items.emplace_back(*document_, item, fmt::format("{}[{}]", place_, items.size()), depth_ + 1);
  return items;
}

bool JsonField::boolean() const {
  if (!value_->is_boolean()) refuse("must be true or false");
  return value_->get<bool>();
}

std::uint64_t JsonField::count(std::uint64_t least, std::uint64_t most) const {
  if (!value_->is_number_unsigned()) refuse("must be a whole number, and not negative");
  const auto number = value_->get<std::uint64_t>();
  if (number < least || number > most) refuse(fmt::format("must be from {} to {}", least, most));
  return number;
}

double JsonField::number(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most) {
    refuse(fmt::format("must be a number from {} to {}", least, most));
  }
  return value_->get<double>();
}

std::string JsonField::text() const {
  if (!value_->is_string()) refuse("must be a string");
  return value_->get<std::string>();
}

std::vector<std::string> JsonField::texts() const {
  std::vector<std::string> texts;
  for (const JsonField& item : items()) texts.push_back(item.text());
  return texts;
}

std::size_t JsonField::one_of(std::span<const std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), text());
  if (found == names.end()) refuse("must be one of " + joined({names.begin(), names.end()}));
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace puyo
