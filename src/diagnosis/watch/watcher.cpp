#include "diagnosis/watch/watcher.h"

#include <boost/crc.hpp>

namespace puyo {

WatcherBuild* watcher_build_for(const Language& language) {
  const std::string_view family = language.family->name;
  if (family == "native") return build_native_watcher;
  if (family == "jvm") return build_jvm_watcher;
  return family == "python" ? build_python_watcher : nullptr;
}

SiteLines unpacking_sites(const std::map<std::string, std::string>& files) {
  std::map<Site, std::string> by_checksum;
  for (const auto& [known_as, name] : files) {
    boost::crc_32_type crc;
    crc.process_bytes(known_as.data(), known_as.size());
    by_checksum[crc.checksum() % (1U << 31)] = name;
  }
  return [by_checksum](const std::vector<Site>& sites) {
    Lines lines(sites.size());
    for (std::size_t at = 0; at < sites.size(); ++at) {
      if (const auto file = by_checksum.find(sites[at] >> 32); file != by_checksum.end())
        lines[at] = {file->second, static_cast<int>((sites[at] >> 8) % (1 << 24))};
    }
    return lines;
  };
}

}  // namespace puyo
