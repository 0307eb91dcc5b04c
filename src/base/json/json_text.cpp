#include "base/json/json_text.h"

#include <nlohmann/json.hpp>
#include <tuple>

#include "base/text/utf8.h"

namespace puyo {

std::string json_cause(const std::exception& error) {
  if (dynamic_cast<const nlohmann::json::out_of_range*>(&error) != nullptr)
    return "a number is too large";
  constexpr std::size_t kShownBytes = 160;  // the library quotes the bad token, however long
  const std::string_view detail = error.what();
  return "not JSON: " + shortened(detail.substr(detail.find(": ") + 2), kShownBytes);
}

std::string json_problem(std::string_view text) {
  try {
    // accept() builds nothing and so is quicker, but it gives no cause.
    if (!nlohmann::json::accept(text)) std::ignore = nlohmann::json::parse(text);
    return "";
  } catch (const nlohmann::json::exception& error) {
    return json_cause(error);
  }
}

std::string json_unquoted(std::string_view string) {
  return nlohmann::json::parse(string).get<std::string>();
}

std::string json_quoted(std::string_view text) { return nlohmann::json(valid_utf8(text)).dump(); }

}  // namespace puyo
