// How download sites name what a student has handed in.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/os/files.h"
#include "results/run_result.h"

namespace puyo {

enum class Site { canvas, moodle, blackboard };
inline constexpr std::array kSites{Site::canvas, Site::moodle, Site::blackboard};
inline constexpr std::array kSiteNames{"Canvas", "Moodle", "Blackboard"};

struct SiteName {
  Student student;       // Blackboard's has no ID yet, and the assignment's title in its name
  std::string own_name;  // what the student called the file
  std::string file_id;   // Canvas's
  bool is_unmistakable = true;  // unlike a plain one of Canvas's, which could be week_3_2024_puyo.c
};

// Only the start of a name is the site's, so the rest has no say in whose it is.
std::optional<SiteName> read_site_name(Site site, const std::string& name);

// Blackboard's receipt begins "Name: Full Name (username)". Empty if this does not.
std::string username_in_receipt(std::string_view start);

// From the first of the path's parts that a site could have named. Only for a stored report that
// has the student's name and not the ID.
std::optional<Student> student_of(const Path& path);

}  // namespace puyo
