// Pairs a value with its JSON, so that one list of a type's fields serves to write it and to read
// it. That list is a function `fields(JsonMapping&, Type&)`.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/json/json_input.h"
#include "base/text/utf8.h"

namespace puyo {

// Reading throws InputError. `More` is what a value's type needs: a number's least and most, an
// enumeration's names, or further arguments of its `fields`.
class JsonMapping {
 public:
  using Json = nlohmann::ordered_json;

  explicit JsonMapping(Json& target) : target_(&target) {}
  explicit JsonMapping(const JsonField& source) : source_(&source) {}

  bool is_reading() const { return source_ != nullptr; }
  void check(bool holds, std::string_view cause) const {
    if (is_reading() && !holds) source_->refuse(cause);
  }
  // Whether what is read has the field, or what is written is to have it.
  bool has(const char* key, bool is_written) const {
    return is_reading() ? source_->find(key).has_value() : is_written;
  }

  template <class Value, class... More>
  void required(const char* key, Value& value, const More&... more) {
    if (is_reading()) return JsonMapping(source_->at(key)).map(value, more...);
    JsonMapping((*target_)[key]).map(value, more...);
  }
  // Always written. If it is missing or null, reading leaves the value as it is.
  template <class Value, class... More>
  void optional(const char* key, Value& value, const More&... more) {
    if (has(key, true)) required(key, value, more...);
  }
  // The same, but not written if it is empty or 0.
  template <class Value, class... More>
  void unless_empty(const char* key, Value& value, const More&... more) {
    if (has(key, !is_empty(value))) required(key, value, more...);
  }
  // Written for other programs, and never read.
  void derived(const char* key, Json value) {
    if (!is_reading()) (*target_)[key] = std::move(value);
  }

  void map(std::string& text) {
    if (is_reading())
      text = source_->text();
    else
      *target_ = valid_utf8(text);
  }

  template <class Value, class... More>
  void map(Value& value, const More&... more) {
    if constexpr (std::is_class_v<Value>) {
      fields(*this, value, more...);
    } else if (!is_reading()) {
      *target_ = scalar_json(value, more...);
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(source_->one_of(more...));
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = source_->boolean();
    } else if constexpr (std::is_integral_v<Value>) {
      value = static_cast<Value>(source_->count(more...));
    } else {
      value = source_->number(more...);
    }
  }

  template <class Value, class... More>
  void map(std::optional<Value>& value, const More&... more) {
    if (is_reading()) value.emplace();
    if (value) map(*value, more...);
  }

  template <class Value, class... More>
  void map(std::vector<Value>& values, const More&... more) {
    if (is_reading()) {
      values.clear();
      for (const JsonField& item : source_->items())
        JsonMapping{item}.map(values.emplace_back(), more...);
    } else {
      *target_ = Json::array();
      for (Value& value : values) JsonMapping(target_->emplace_back()).map(value, more...);
    }
  }

  template <class Value>
  void map(std::map<std::string, Value>& values) {
    if (is_reading()) {
      for (const auto& [key, member] : source_->members()) JsonMapping{member}.map(values[key]);
    } else {
      *target_ = Json::object();
      for (auto& [key, value] : values) JsonMapping((*target_)[valid_utf8(key)]).map(value);
    }
  }

 private:
  template <class Value, class... More>
  static Json scalar_json(Value value, [[maybe_unused]] const More&... more) {
    if constexpr (std::is_enum_v<Value>)
      return std::span(more...)[static_cast<std::size_t>(value)];
    else
      return value;
  }

  template <class Value>
  static bool is_empty(const Value& value) {
    if constexpr (requires { value.empty(); })
      return value.empty();
    else
      return !value;
  }

  Json* target_ = nullptr;
  const JsonField* source_ = nullptr;
};

// It takes a copy, which `fields` may change into the form that is stored.
template <class Value>
JsonMapping::Json json_of(Value value) {
  JsonMapping::Json json;
  JsonMapping{json}.map(value);
  return json;
}

}  // namespace puyo
