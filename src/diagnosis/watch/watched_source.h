#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>

#include "diagnosis/watch/watch_log.h"

namespace puyo {

// The user's lines that the sites of a watched program stand for.
class WatchedSource {
 public:
  // `code` has each file's lines, without comments.
  WatchedSource(SiteLines find_lines, std::map<std::string, Words> code)
      : find_lines_(std::move(find_lines)), code_(std::move(code)) {}

  // All of their sites at once, since it may take a process. Any other site has no line.
  void look_up(std::span<const WatchLog> logs);
  std::vector<Site> known_sites() const;

  // In the sites' order, each once.
  Lines lines_of(const std::vector<Site>& sites) const;
  // A compiler's block is known by its first line alone, so those that follow are added.
  Lines statements_at(const std::vector<Site>& sites) const;
  // The first and last line of the loop in which it was stopped; none unless they are in one file.
  Lines loop_of(const WatchLog& log) const;
  bool says(const SourcePlace& line, std::initializer_list<std::string_view> words) const;

 private:
  std::string_view text_of(const SourcePlace& line) const;

  SiteLines find_lines_;
  std::map<std::string, Words> code_;
  std::map<Site, SourcePlace> lines_;
};

}  // namespace puyo
