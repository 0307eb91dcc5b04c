#include "engine/core/cause.h"

#include <cstring>
#include <system_error>

namespace puyo {
namespace {

std::string what_happened(const Cause& cause) {
  if (!cause.words.empty()) return cause.words;
  switch (cause.kind) {
    case Cause::Kind::other: break;
    case Cause::Kind::exit_code: return "exit code " + std::to_string(cause.number);
    case Cause::Kind::not_started:
      return "cannot be started: " + std::generic_category().message(cause.number);
    case Cause::Kind::signal:
      const char* name = ::sigabbrev_np(cause.number);
      return name != nullptr ? std::string("SIG") + name : "signal " + std::to_string(cause.number);
  }
  return "";
}

}  // namespace

std::string cause_text(const Cause& cause) {
  std::string text = what_happened(cause);
  if (cause.line > 0) text.append(" at line ").append(std::to_string(cause.line));
  return cause.in_batch ? text.append(text.empty() ? "" : " ").append("in puyo_chains_batch")
                        : text;
}

}  // namespace puyo
