// JSON that somebody else may have written. Everything throws InputError, naming the file and the
// line or the field.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/os/files.h"

namespace puyo {

struct ParsedJson;

// A view into a JsonDocument.
class JsonField {
 public:
  JsonField(const ParsedJson& document, const nlohmann::json& value, std::string place, int depth)
      : document_(&document), value_(&value), place_(std::move(place)), depth_(depth) {}

  bool is_object() const;
  bool is_list() const;
  JsonField at(const std::string& key) const;
  // Nothing if it is missing or null.
  std::optional<JsonField> find(const std::string& key) const;
  // In the order in which the file first has each key at this depth.
  std::vector<std::pair<std::string, JsonField>> members() const;
  std::vector<JsonField> items() const;

  bool boolean() const;
  std::uint64_t count(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) const;
  double number(double least, double most) const;
  std::string text() const;
  std::vector<std::string> texts() const;
  std::size_t one_of(std::span<const std::string_view> names) const;

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  JsonField child(const std::string& key, const nlohmann::json& value) const;

  const ParsedJson* document_;
  const nlohmann::json* value_;
  std::string place_;
  int depth_;
};

class JsonDocument {
 public:
  JsonDocument(const Path& path, std::size_t limit_bytes);
  JsonDocument(const char* name, std::string_view text);

  JsonField root() const;

 private:
  std::string name_;
  std::shared_ptr<ParsedJson> parsed_;
};

}  // namespace puyo
