#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>

#include "base/text/errors.h"

namespace puyo {

// Loaded on first use: with the ten libraries that it brings, it would slow the start of `solve`.
inline void* libarchive_function(const char* name) {
  static void* const kLibrary = ::dlopen("libarchive.so.13", RTLD_NOW);
  if (kLibrary == nullptr)
    throw MachineError("archives need libarchive; to install it: apt-get install libarchive13");
  return ::dlsym(kLibrary, name);
}

}  // namespace puyo

// LIBARCHIVE(read_new) is archive_read_new.
#define LIBARCHIVE(name) \
  reinterpret_cast<decltype(&archive_##name)>(puyo::libarchive_function("archive_" #name))
