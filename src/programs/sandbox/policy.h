#pragma once

#include <string>
#include <vector>

namespace puyo {

// What a child is, and what it may do beyond reading the system's programs and libraries.
struct Policy {
  enum class Role {
    program,   // threads only; plain files in its folder
    forking,   // processes too
    compiler,  // folders and links too, and changes of mode and time that are quietly ignored
  };

  std::vector<std::string> command;  // the first word is a path
  std::vector<std::string> environment;
  std::string folder;  // where it runs, and all that it may write to
  std::vector<std::string> readable;
  Role role = Role::program;
  long stack_megabytes = 64;
  // The launcher's own limit, for when we are suspended. Child sets it.
  long backstop_megabytes = 0;
  bool confined = true;
  // Whether the command itself answers requests (programs/sandbox/protocol.h), or is started for
  // each.
  bool serves = false;
};

// A policy crosses to the launcher as its arguments.
std::vector<std::string> to_words(const Policy& policy);
Policy from_words(const std::vector<std::string>& words);

// An argv or envp that points into `words`.
std::vector<char*> c_strings(std::vector<std::string>& words);

}  // namespace puyo
