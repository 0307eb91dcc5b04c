#include "diagnosis/watch/watched_source.h"

#include <algorithm>

#include "base/text/ascii.h"

namespace puyo {

void WatchedSource::look_up(std::span<const WatchLog> logs) {
  std::vector<Site> unknown;
  const auto want = [&](const std::vector<Site>& sites) {
    for (const Site site : sites) {
      if (lines_.try_emplace(site).second) unknown.push_back(site);
    }
  };
  for (const WatchLog& log : logs) {
    want(log.last_stack);
    for (const WatchLog::Write& write : log.writes) want(write.stack);
    want(log.visited());
  }
  const Lines lines = find_lines_(unknown);
  for (std::size_t at = 0; at < unknown.size(); ++at) {
    const auto code = code_.find(lines[at].file);
    if (code != code_.end() && std::cmp_less_equal(lines[at].line, code->second.size()))
      lines_[unknown[at]] = lines[at];
  }
}

std::vector<Site> WatchedSource::known_sites() const {
  std::vector<Site> sites(lines_.size());
  std::ranges::transform(lines_, sites.begin(), [](const auto& entry) { return entry.first; });
  return sites;
}

Lines WatchedSource::lines_of(const std::vector<Site>& sites) const {
  Lines lines;
  for (const Site site : sites) {
    const auto line = lines_.find(site);
    if (line != lines_.end() && line->second.line > 0 &&
        std::ranges::count(lines, line->second) == 0)
      lines.push_back(line->second);
  }
  return lines;
}

std::string_view WatchedSource::text_of(const SourcePlace& line) const {
  return code_.at(line.file).at(line.line - 1);
}

bool WatchedSource::says(const SourcePlace& line,
                         std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](auto word) { return contains(text_of(line), word); });
}

Lines WatchedSource::statements_at(const std::vector<Site>& sites) const {
  Lines lines;
  for (SourcePlace line : lines_of(sites)) {
    do {
      lines.push_back(line);
      ++line.line;
    } while (trimmed(text_of(lines.back())).ends_with(';') &&
             std::cmp_less_equal(line.line, code_.at(line.file).size()) &&
             !says(line, {"{", "}", "if", "else", "for", "while"}));
  }
  return lines;
}

Lines WatchedSource::loop_of(const WatchLog& log) const {
  constexpr int kMostBlankLines = 8;  // of comments, between the head and the first statement
  const Lines lines = lines_of(log.loop);
  if (lines.empty()) return {};
  auto [first, last] = std::ranges::minmax(lines);
  if (first.file != last.file) return {};
  // The head of an endless loop has no code of its own.
  for (int line = first.line - 1; line > 0 && line >= first.line - kMostBlankLines; --line) {
    std::string text(text_of({first.file, line}));
    std::erase_if(text, [](char c) { return contains(" \t\r{", c); });
    if (text == "while(1)" || text == "while(true)" || text == "for(;;)" || text == "do")
      first.line = line;
    if (!text.empty()) break;
  }
  return {first, last};
}

}  // namespace puyo
