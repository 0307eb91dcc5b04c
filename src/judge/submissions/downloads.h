// Tells a site's download from other files. One name cannot, since students choose names too, so
// this goes by all the entries of a folder together.
#pragma once

#include <optional>
#include <vector>

#include "judge/submissions/listing.h"
#include "judge/submissions/selection.h"
#include "judge/submissions/students.h"

namespace puyo {

// Whether it may be a program, or hold one.
bool holds_work(const ListedFile& entry, const std::vector<Language>& languages);

struct SiteEntry {
  const ListedFile* listed;
  SiteName name;
  bool is_work;
};

struct Download {
  Path folder;
  Site site;
  std::vector<SiteEntry> entries;
};

struct DownloadSearch {
  const std::vector<Language>& languages;
  const std::vector<Student>& roster;
  std::optional<Site> given;                   // by the user
  std::optional<Site> doubted = std::nullopt;  // several names were like its own, and not enough so

  // This folder, or those below it.
  std::vector<Download> in(const ListedFile& folder);
  // Just this folder, of which the user has named an entry.
  std::optional<Download> around(const ListedFile& folder) { return choose(folder, 0); }

 private:
  std::optional<Download> choose(const ListedFile& folder, std::size_t work);
};

// Only its letters and digits, in lower case: sites leave out the rest, each in its own way.
std::string bare_name(const std::string& name);

bool is_on_roster(const Student& student, const std::vector<Student>& roster);

}  // namespace puyo
