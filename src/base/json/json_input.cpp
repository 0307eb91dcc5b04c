#include "base/json/json_input.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/encoding.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

using Json = nlohmann::ordered_json;

// The offset at which nesting passes the limit, if it does.
std::optional<std::size_t> find_excess_nesting(std::string_view text, int limit) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quoted && c == '\\') ++at;
    if (!quoted && c == '/') {  // the parser allows comments
      const bool is_block = text.substr(at).starts_with("/*");
      at = is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (at == text.npos) break;
      at += is_block ? 1 : 0;
    }
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > limit) return at;
  }
  return std::nullopt;
}

}  // namespace

JsonDocument::JsonDocument(const Path& path, std::size_t limit_bytes) : name_(path) {
  std::error_code unknown;
  const bool too_large = std::filesystem::file_size(path, unknown) > limit_bytes && !unknown;
  std::string text = too_large ? "" : read_file(path, limit_bytes + 1);
  if (too_large || text.size() > limit_bytes) {
    throw InputError(
        fmt::format("{}: larger than the limit of {} MiB", printable(name_), limit_bytes >> 20));
  }
  if (const char* encoding = wide_encoding(text))
    text = decode_whole(text, encoding).value_or(text);
  parse(text);
}

JsonDocument::JsonDocument(const char* name, std::string_view text) : name_(name) { parse(text); }

void JsonDocument::parse(std::string_view text) {
  const auto refuse = [&](std::size_t offset, const std::string& cause) {
    const std::string_view before = text.substr(0, offset);
    throw InputError(at_line(name_, 1 + std::count(before.begin(), before.end(), '\n'), cause));
  };
  if (const auto offset = find_excess_nesting(text, 64))
    refuse(*offset, "nested deeper than the limit of 64 levels");
  if (const std::size_t nul = text.find('\0'); nul != text.npos)
    refuse(nul, "not JSON: it has a NUL byte");
  try {
    value_ = std::make_shared<const Json>(Json::parse(text, nullptr, true, true));
  } catch (const Json::parse_error& error) {
    const std::string_view detail = error.what();
    refuse(error.byte - 1,
           error.byte > text.size()
               ? "the JSON is cut off"
               : "not JSON: " + shortened(detail.substr(detail.find(": ") + 2), 160));
  } catch (const Json::out_of_range&) {
    refuse(0, "a number in this file is too large");
  }
}

void JsonField::refuse(std::string_view cause) const {
  const bool is_root = place_.ends_with(": ");
  throw InputError(printable(fmt::format("{}{} {}", place_, is_root ? "the file" : "", cause)));
}

bool JsonField::is_object() const { return value_->is_object(); }

std::optional<JsonField> JsonField::find(const std::string& key) const {
  if (!is_object()) refuse("must be an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return child(key, *member);
}

JsonField JsonField::child(const std::string& key, const Json& value) const {
  return {value, place_ + (place_.ends_with(": ") ? "" : ".") + shortened(key, 60)};
}

JsonField JsonField::at(const std::string& key) const {
  if (auto field = find(key)) return *field;
  refuse(fmt::format("has no \"{}\"", key));
}

std::vector<std::pair<std::string, JsonField>> JsonField::members() const {
  if (!is_object()) refuse("must be an object");
  std::vector<std::pair<std::string, JsonField>> members;
  for (const auto& member : value_->items()) {
    members.emplace_back(member.key(), child(member.key(), member.value()));
  }
  return members;
}

std::vector<JsonField> JsonField::items() const {
  if (!value_->is_array()) refuse("must be a list");
  std::vector<JsonField> items;
  for (const Json& item : *value_)
    items.emplace_back(item, fmt::format("{}[{}]", place_, items.size()));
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
