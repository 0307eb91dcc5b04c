#include "base/json/json_text.h"

#include <nlohmann/json.hpp>

#include "base/text/utf8.h"

namespace puyo {

std::string json_problem(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return "not JSON: it has a NUL byte";
  if (nlohmann::json::accept(text)) return "";
  try {
    std::ignore = nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view detail = error.what();
    return "not JSON: " + shortened(detail.substr(detail.find(": ") + 2), 160);
  } catch (const nlohmann::json::out_of_range&) {
    return "a number in it is too large";
  }
  return "not JSON";
}

std::string json_unquoted(std::string_view string) {
  return nlohmann::json::parse(string).get<std::string>();
}

std::string json_quoted(std::string_view text) { return nlohmann::json(valid_utf8(text)).dump(); }

}  // namespace puyo
