#include "engine/core/cause.h"

#include <charconv>
#include <csignal>
#include <cstring>
#include <system_error>

namespace puyo {
namespace {

constexpr std::string_view kAtLine = " at line ";
constexpr std::string_view kInBatch = "in puyo_chains_batch";

std::string what_happened(const Cause& cause) {
  switch (cause.kind) {
    case Cause::Kind::other: break;
    case Cause::Kind::exit_code: return "exit code " + std::to_string(cause.number);
    case Cause::Kind::not_started:
      return "cannot be started: " + std::generic_category().message(cause.number);
    case Cause::Kind::signal:
      const char* name = ::sigabbrev_np(cause.number);
      return name != nullptr ? std::string("SIG") + name : "signal " + std::to_string(cause.number);
  }
  return cause.words;
}

}  // namespace

std::string cause_text(const Cause& cause) {
  std::string text = what_happened(cause);
  if (cause.line > 0) text.append(kAtLine).append(std::to_string(cause.line));
  return cause.in_batch ? text.append(text.empty() ? "" : " ").append(kInBatch) : text;
}

Cause cause_from_text(std::string_view text) {
  Cause cause{.in_batch = text.ends_with(kInBatch)};
  std::string_view rest = cause.in_batch ? text.substr(0, text.size() - kInBatch.size()) : text;
  if (cause.in_batch && rest.ends_with(' ')) rest.remove_suffix(1);
  if (const std::size_t at = rest.rfind(kAtLine); at != rest.npos) {
    std::from_chars(rest.data() + at + kAtLine.size(), rest.data() + rest.size(), cause.line);
    rest = rest.substr(0, at);
  }
  for (const auto kind : {Cause::Kind::exit_code, Cause::Kind::signal, Cause::Kind::not_started}) {
    for (int number = 0; number < 256 && !rest.empty(); ++number) {
      Cause guess{kind, number, "", cause.line, cause.in_batch};
      if (cause_text(guess) == text) return guess;
    }
  }
  cause.words = rest;
  return cause_text(cause) == text ? cause : Cause{.words = std::string(text)};
}

}  // namespace puyo
