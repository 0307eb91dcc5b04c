#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/board.h"

namespace puyo {

using PutFile = std::function<void(const std::string& relative_path, std::string_view bytes)>;

// A way to hand boards to another judge.
struct ExportFormat {
  std::string_view name;
  std::string_view summary;
  void (*write)(const std::vector<Board>& boards, const PutFile& put);
  bool takes_floating_boards;
};

const std::vector<ExportFormat>& all_export_formats();

}  // namespace puyo
