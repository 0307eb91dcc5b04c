#include "report/gradebook/overrides.h"

#include <algorithm>
#include <map>

#include "base/text/ascii.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

// A mark, or one member of a group's.
struct Addressee {
  std::size_t mark = 0;
  std::optional<std::size_t> member_row;
  auto operator<=>(const Addressee&) const = default;
};

// Those with this ID; if there is none, those with this name.
std::map<Addressee, std::string> addressees(const std::vector<Mark>& marks,
                                            const std::string& who) {
  std::map<Addressee, std::string> by_id;
  std::map<Addressee, std::string> by_name;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const Mark& mark = marks[index];
    if (mark.id == who) by_id[{index, {}}] = mark.label();
    if (mark.student == who) by_name[{index, {}}] = mark.label();
    for (const Participant& member : mark.members) {
      const Addressee one{index, mark.is_group ? std::optional(member.row) : std::nullopt};
      const std::string label = member.name + " (" + member.identifier + ')';
      if (member.id == who || member.identifier == who) by_id[one] = label;
      if (member.name == who) by_name[one] = label;
    }
  }
  return by_id.empty() ? by_name : by_id;
}

Mark take_member(Mark& group, std::size_t row) {
  const auto member = std::ranges::find(group.members, row, &Participant::row);
  Mark own{member->name, member->id, false, group.submissions,
           group.best,   {*member},  "",    group.teacher};
  group.members.erase(member);
  return own;
}

bool has_override_headings(const Sheet& sheet, std::size_t row) {
  return sheet.find_in_row(row, "id") && sheet.find_in_row(row, "score");
}

}  // namespace

Overrides::Overrides(const std::string& name, std::string bytes)
    : sheet_(name, std::move(bytes), has_override_headings,
             "must begin with the headings id, score and comment") {
  const std::size_t headings = sheet_.heading_row();
  if (!sheet_.is_decoded()) sheet_.refuse(0, "its encoding is not known; save it as CSV UTF-8");
  const std::size_t ids = sheet_.column_named("id").value_or(0);
  const std::size_t scores = sheet_.column_named("score").value_or(0);
  const std::optional<std::size_t> comments = sheet_.column_named("comment");
  if (!comments && sheet_.columns(headings) > 2)
    sheet_.refuse(headings, "there are more columns than id and score, and none is headed comment");
  for (std::size_t row = headings + 1; row < sheet_.rows(); ++row) {
    if (sheet_.columns(row) > sheet_.columns(headings))
      sheet_.refuse(
          row,
          "this row has more cells than there are headings; put a comment with commas in quotes");
    const std::string& score = sheet_.cell(row, scores);
    const Override word{number_in_cell(without_trailing(score, "% ")),
                        comments ? sheet_.cell(row, *comments) : ""};
    if (!score.empty() && (!word.score || *word.score > 100))
      sheet_.refuse(row, "the score '" + score + "' is not a number from 0 to 100");
    if (!word.score && word.comment.empty()) continue;
    if (sheet_.cell(row, ids).empty()) sheet_.refuse(row, "this row has no id");
    entries_.push_back({sheet_.cell(row, ids), word, row});
  }
}

void Overrides::apply(std::vector<Mark>& marks) const {
  // In this order a group comes before its members, who start from what it was given.
  std::map<Addressee, Override> words;
  for (const Entry& entry : entries_) {
    const std::map<Addressee, std::string> found = addressees(marks, entry.who);
    if (found.empty())
      sheet_.refuse(entry.row, "nobody in this class has the ID or name '" + entry.who + "'");
    if (found.size() > 1) {
      sheet_.refuse(entry.row, "'" + entry.who + "' fits both " + found.begin()->second + " and " +
                                   found.rbegin()->second +
                                   "; write a name or an ID that only one has");
    }
    if (!words.emplace(found.begin()->first, entry.word).second)
      sheet_.refuse(entry.row, "an earlier row is about " + found.begin()->second + " too");
  }
  for (const auto& [whose, word] : words) {
    if (whose.member_row) marks.push_back(take_member(marks[whose.mark], *whose.member_row));
    Override& teacher = (whose.member_row ? marks.back() : marks[whose.mark]).teacher;
    if (word.score) teacher.score = word.score;
    if (!word.comment.empty()) teacher.comment = word.comment;
  }
}

}  // namespace puyo
