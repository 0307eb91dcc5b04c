#include "judge/submissions/post.h"

#include <cmark.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <memory>

#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {

std::vector<FencedBlock> fenced_blocks(std::string markdown) {
  // To cmark a lone CR ends a line too, and our lines must be its own.
  boost::replace_all(markdown, "\r\n", "\n");
  std::ranges::replace(markdown, '\r', '\n');
  const std::vector<std::string> lines = split(markdown, '\n');
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> nodes(cmark_iter_new(document.get()),
                                                                 cmark_iter_free);
  std::vector<FencedBlock> blocks;
  while (cmark_iter_next(nodes.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(nodes.get());
    if (cmark_node_get_type(node) != CMARK_NODE_CODE_BLOCK) continue;
    const std::size_t start = cmark_node_get_start_line(node);
    const std::string info = lower_case(cmark_node_get_fence_info(node));
    const std::string text = cmark_node_get_literal(node);
    // cmark does not tell a fenced block from an indented one, whose text starts on its first line.
    const std::string_view first = trimmed(std::string_view(text).substr(0, text.find('\n')));
    if (info.empty() && !first.empty() && trimmed(lines.at(start - 1)).ends_with(first)) continue;
    blocks.push_back({info.substr(0, info.find_first_of(" \t:{")), text, start});
  }
  return blocks;
}

}  // namespace puyo
