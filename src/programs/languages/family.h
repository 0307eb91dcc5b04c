#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puyo {

class Builder;
struct Attempt;
struct Prepared;

// Whose flags it takes. With gcc's come the sanitizers and coverage.
enum class Compiler { gcc, rustc, other };

// What languages that are built and run alike have in common. A family is a folder here, whose
// family.cpp defines NAME_family(), beside its warm runner and a trivial program for each language.
struct Family {
  std::string_view name;
  // Builds a source, and says how to run it, fresh and warm.
  Prepared (*prepare)(Builder&, const Attempt&);
  std::string_view line_comment = "//";
  // Takes back what a source says of its encoding, once it has been turned into UTF-8.
  void (*forget_encoding)(std::string& source) = nullptr;
  Compiler compiler = Compiler::other;
};

// The build makes this list from the folders.
const std::vector<const Family*>& all_families();

const Family& other_family();

}  // namespace puyo
