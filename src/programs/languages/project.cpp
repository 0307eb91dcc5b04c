#include "programs/languages/project.h"

#include <algorithm>
#include <charconv>

#include "base/text/ascii.h"
#include "programs/languages/program.h"

namespace puyo {

std::map<std::string, std::string> own_files(const Attempt& attempt, const std::string& lone_name) {
  std::map<std::string, std::string> files = attempt.project.others;
  files[attempt.project.focus.empty() ? lone_name : attempt.project.focus] = attempt.source;
  return files;
}

std::map<std::string, std::string> files_of(const Attempt& attempt, const std::string& lone_name) {
  std::map<std::string, std::string> files = own_files(attempt, lone_name);
  files.insert(attempt.project.shims.begin(), attempt.project.shims.end());
  return files;
}

Words units_of(const Attempt& attempt, const std::string& lone_name) {
  if (attempt.project.entry.empty()) return {lone_name};
  // With ./ before it, no name is taken for an option.
  Words units{"./" + attempt.project.entry};
  for (const auto& [name, text] : own_files(attempt, lone_name)) {
    if (name != attempt.project.entry && !attempt.project.included.contains(name))
      units.push_back("./" + name);
  }
  return units;
}

std::string whole_source(const Attempt& attempt) {
  if (attempt.project.entry.empty()) return attempt.source;
  std::string whole;
  for (const auto& [name, text] : own_files(attempt, "")) whole += text + '\n';
  return whole;
}

Attempt with_focus(Attempt attempt, const std::string& name) {
  Project& project = attempt.project;
  if (!project.others.contains(name)) return attempt;
  project.others[project.focus] = attempt.source;
  attempt.source = project.others.extract(name).mapped();
  project.focus = name;
  return attempt;
}

SourcePlace own_place(const Attempt& attempt, const Language& language, std::string_view text) {
  const auto starts_number = [](char one, char next) { return one == ':' && is_digit(next); };
  const std::size_t colon = std::ranges::adjacent_find(text, starts_number) - text.begin();
  const bool is_lone = attempt.project.entry.empty();
  const std::string path = '/' + Path(text.substr(0, colon)).lexically_normal().native();
  // A library's header may have the same name as one of the project's.
  if (colon == text.size() || (!is_lone && text.starts_with("/usr/"))) return {};
  std::string longest;
  for (const auto& [name, source] : own_files(attempt, language.source)) {
    if (path.ends_with('/' + name) && name.size() > longest.size()) longest = name;
  }
  if (longest.empty()) return {};
  SourcePlace place{is_lone ? "" : longest};
  std::from_chars(text.data() + colon + 1, text.data() + text.size(), place.line);
  constexpr int kLastLine = 1 << 24;  // #line can claim more than a report may hold
  return place.line <= kLastLine ? place : SourcePlace{};
}

}  // namespace puyo
