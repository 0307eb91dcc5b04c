#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace puyo {

using Path = std::filesystem::path;

// "NAME: No such file or directory", from errno and safe to print.
std::string system_error_text(std::string_view name);

// Says whether all was written; if not, errno has the cause.
bool write_all(int descriptor, std::string_view bytes);

// At most `limit` bytes from the start. Throws InputError.
std::string read_file(const Path& path, std::size_t limit);
std::string read_standard_input(std::size_t limit);

// A pipe or a device, which cannot be replaced, only written to.
bool is_stream(const Path& path);

// The file appears whole or not at all. Throws MachineError.
void write_file(const Path& path, std::string_view bytes);
void write_file_in_parts(const Path& path, std::size_t parts,
                         const std::function<std::string(std::size_t)>& part);

// Throw InputError now rather than after the work.
void require_writable_file(const Path& path);
void require_writable_folder(const Path& path);

// The files under a folder in natural order ("2.in" before "10.in"), without hidden ones.
// Every link is listed, and none is followed. Throws InputError.
std::vector<Path> files_under(const Path& folder);

// With its dot, in lower case.
std::string extension_of(const Path& path);

}  // namespace puyo
