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

// A view into a JsonDocument.
class JsonField {
 public:
  JsonField(const nlohmann::ordered_json& value, std::string place)
      : value_(&value), place_(std::move(place)) {}

  bool is_object() const;
  JsonField at(const std::string& key) const;
  // Nothing if it is missing or null.
  std::optional<JsonField> find(const std::string& key) const;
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
  JsonField child(const std::string& key, const nlohmann::ordered_json& value) const;

  const nlohmann::ordered_json* value_;
  std::string place_;
};

class JsonDocument {
 public:
  JsonDocument(const Path& path, std::size_t limit_bytes);
  JsonDocument(const char* name, std::string_view text);

  JsonField root() const { return {*value_, name_ + ": "}; }

 private:
  void parse(std::string_view text);

  std::string name_;
  std::shared_ptr<const nlohmann::ordered_json> value_;
};

}  // namespace puyo
