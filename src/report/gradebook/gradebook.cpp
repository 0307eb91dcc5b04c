#include "report/gradebook/gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cmath>
#include <map>
#include <set>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

Sheet site_sheet(const std::string& name, std::string bytes) {
  const auto is_heading = [](const Sheet& sheet, std::size_t row) {
    return is_canvas_heading(sheet, row) || is_moodle_heading(sheet, row);
  };
  return {name, std::move(bytes), is_heading,
          "is neither Moodle's grading worksheet, whose rows begin like 'Participant 101', nor the "
          "export of Canvas's gradebook, with the headings Student, ID and Section"};
}

// Moodle shows a comment as HTML. Spelled so, it also fits any encoding, and is no formula.
std::string comment_as_html(const std::string& comment, bool may_be_unicode) {
  std::string html;
  for (const char32_t letter : boost::locale::conv::utf_to_utf<char32_t>(comment)) {
    const bool is_plain =
        letter < 0x80 ? !contains(html.empty() ? "<>&=+-@" : "<>&", static_cast<char>(letter))
                      : may_be_unicode;
    if (letter == '\n') {
      html += "<br>";
    } else if (!is_plain) {
      html += fmt::format("&#{};", static_cast<unsigned>(letter));
    } else if (letter != '\r') {
      html += boost::locale::conv::utf_to_utf<char>(&letter, &letter + 1);
    }
  }
  return html;
}

// Folders and files that carry no ID are often named by the school's number.
const std::string& id_or_name(const Mark& mark) { return mark.id.empty() ? mark.student : mark.id; }

std::set<std::string> words_of_name(const std::string& name) {
  std::string words = lower_case(moodle_spelling(name));
  std::ranges::replace_if(
      words, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); }, ' ');
  std::set<std::string> set;
  for (const std::string& word : split(words, ' ')) set.insert(word);
  set.erase("");
  return set;
}

// Moodle numbers each assignment's people, and its groups, anew. Under blind marking a folder or
// the sheet has no name to check.
bool has_name_of(const Mark& mark, const Participant& person) {
  if (!is_in_moodle_folder(mark) || person.name == person.identifier ||
      person.identifier.starts_with(mark.student))
    return true;
  const std::set<std::string> ours = words_of_name(mark.student);
  const std::set<std::string> theirs = words_of_name(person.name);
  return std::ranges::includes(ours, theirs) || std::ranges::includes(theirs, ours);
}

}  // namespace

std::string headings_of(const Sheet& sheet, const std::vector<std::size_t>& columns) {
  std::vector<std::string> headings;
  headings.reserve(columns.size());
  for (const std::size_t column : columns) headings.push_back("'" + sheet.heading(column) + "'");
  return joined(headings);
}

std::size_t only_column(const Sheet& sheet, const std::vector<std::size_t>& candidates) {
  if (candidates.size() == 1) return candidates[0];
  sheet.refuse(sheet.heading_row(),
               "name the column for the scores with --gradebook-column: one of " +
                   headings_of(sheet, candidates));
}

Gradebook::Gradebook(const std::string& name, std::string bytes, const ScoreColumn& wanted)
    : sheet_(site_sheet(name, std::move(bytes))),
      layout_(is_moodle() ? moodle_layout(sheet_, wanted) : canvas_layout(sheet_, wanted)) {
  std::set<std::string> ids;
  for (const Participant& one : layout_.participants) {
    if (!ids.insert(one.id).second)
      sheet_.refuse(one.row, "an earlier row has the ID " + one.id + " too");
    if (sheet_.columns(one.row) > sheet_.columns(sheet_.heading_row()))
      sheet_.refuse(one.row, "this row has more cells than there are headings");
  }
}

std::vector<Student> Gradebook::roster() const {
  std::vector<Student> roster;
  std::set<std::string> groups;
  for (const Participant& one : layout_.participants) {
    Student& student = roster.emplace_back(Student{one.name, one.id});
    for (const std::size_t column : layout_.other_id_columns)
      student.other_ids.push_back(sheet_.cell(one.row, column));
    for (const std::size_t column : layout_.group_columns)
      groups.insert(moodle_spelling(sheet_.cell(one.row, column)));
  }
  groups.erase("");
  for (const std::string& group : groups)
    roster.push_back({.name = group, .id = "", .is_group = true});
  return roster;
}

std::vector<Participant> Gradebook::people_with(std::size_t column, const std::string& name) const {
  const std::string spelled = moodle_spelling(name);
  std::vector<Participant> people;
  for (const Participant& one : layout_.participants) {
    if (moodle_spelling(sheet_.cell(one.row, column)) == spelled) people.push_back(one);
  }
  return people;
}

// A group's folder looks like a person's, and its number may be some participant's as well.
void Gradebook::match_groups(std::vector<Mark>& marks) const {
  for (Mark& mark : marks) {
    if (!mark.is_group && !is_in_moodle_folder(mark)) continue;
    const auto person = std::ranges::find(layout_.participants, mark.id, &Participant::id);
    if (person != layout_.participants.end() &&
        moodle_spelling(person->name) == moodle_spelling(mark.student)) {
      mark.members = {*person};
      mark.is_group = false;
    }
    for (const std::size_t column : layout_.group_columns) {
      if (!mark.members.empty()) break;
      mark.members = people_with(column, mark.student);
      mark.is_group = mark.is_group || !mark.members.empty();
      const auto group_of = [&](const Participant& one) { return sheet_.cell(one.row, column); };
      if (std::ranges::adjacent_find(mark.members, std::not_equal_to(), group_of) !=
          mark.members.end())
        mark.gradebook_trouble = "the gradebook has several groups of this name";
    }
  }
}

// Nothing for the site's own IDs. Another column is taken only if it fits more of the class.
std::optional<std::size_t> Gradebook::id_column_for(const std::vector<Mark>& marks) const {
  std::set<std::string> ids;
  for (const Mark& mark : marks) ids.insert(id_or_name(mark));
  const std::vector<Participant>& people = layout_.participants;
  std::size_t most =
      std::ranges::count_if(people, [&](const Participant& one) { return ids.contains(one.id); });
  std::optional<std::size_t> best;
  for (const std::size_t column : layout_.other_id_columns) {
    std::set<std::string> unfound = ids;
    for (const Participant& one : people) unfound.erase(sheet_.cell(one.row, column));
    const std::size_t count = ids.size() - unfound.size();
    if (count <= most) continue;
    most = count;
    best = column;
  }
  return best;
}

void Gradebook::match_people(std::vector<Mark>& marks) const {
  const std::optional<std::size_t> column = id_column_for(marks);
  for (Mark& mark : marks) {
    mark.members.clear();
    for (const Participant& one : layout_.participants) {
      const std::string& id = column ? sheet_.cell(one.row, *column) : one.id;
      if (id == id_or_name(mark) ||
          (mark.id.empty() && composed(one.name) == composed(mark.student)))
        mark.members.push_back(one);
    }
    if (mark.members.size() > 1) mark.gradebook_trouble = "the gradebook has several such students";
    if (mark.members.size() == 1 && !has_name_of(mark, mark.members[0])) {
      mark.gradebook_trouble = "its number is " + mark.members[0].name + "'s in the gradebook";
      mark.members.clear();
    }
  }
}

void Gradebook::match(std::vector<Mark>& marks) const {
  match_groups(marks);
  // An assignment is handed in either by groups or by people.
  if (std::ranges::none_of(marks, &Mark::is_group)) match_people(marks);

  std::map<std::size_t, int> claims;  // on each row
  for (const Mark& mark : marks) {
    for (const Participant& member : mark.members) ++claims[member.row];
  }
  if (claims.empty() && !marks.empty()) {
    sheet_.refuse(
        sheet_.heading_row(),
        "nobody who handed in work, such as " + marks[0].label() + ", is in this sheet" +
            (marks[0].id.empty() ? "; --students says how the files' names tell whose they are"
             : is_moodle()       ? "; each assignment has a worksheet and numbers of its own"
                                 : ""));
  }
  for (Mark& mark : marks) {
    if (mark.members.empty() && mark.gradebook_trouble.empty())
      mark.gradebook_trouble = "not in the gradebook";
    if (std::ranges::any_of(mark.members,
                            [&](const Participant& one) { return claims[one.row] > 1; }))
      mark.gradebook_trouble = "another row fits the same person in the gradebook";
    if (!mark.gradebook_trouble.empty()) mark.members.clear();
  }
  for (const Participant& one : layout_.participants) {
    if (!claims.contains(one.row))
      marks.push_back({.student = one.name, .id = one.id, .members = {one}});
  }
}

// To the hundredth, with the maximum's decimal mark. Only 100 gives the maximum.
std::string Gradebook::scaled(double score) const {
  const double maximum = number_in_cell(layout_.maximum).value_or(0);
  const double most_hundredths = std::floor(100 * maximum + 1e-6) - (score < 100 ? 1 : 0);
  std::string text =
      fmt::format("{:.2f}", std::min(std::round(score * maximum), most_hundredths) / 100);
  const std::size_t mark = layout_.maximum.find_last_of(".,");
  if (mark != std::string::npos) std::ranges::replace(text, '.', layout_.maximum[mark]);
  return text;
}

Gradebook::Filled Gradebook::filled(const std::vector<Mark>& marks) const {
  Sheet::Changes changes;
  std::size_t scores = 0;
  std::size_t replaced = 0;
  std::vector<std::string> notes;
  for (const Mark& mark : marks) {
    const std::optional<double> score = mark.score();
    for (const Participant& member : mark.members) {
      if (!mark.teacher.comment.empty() && layout_.comment_column)
        changes[{member.row, *layout_.comment_column}] =
            comment_as_html(mark.teacher.comment, sheet_.is_unicode());
      if (!score) continue;
      const std::string& old = sheet_.cell(member.row, layout_.score_column);
      // Canvas's words for excused and for not assigned.
      const bool is_excused = lower_case(old) == "ex" || old == "N/A";
      const bool was_not_run = mark.best != nullptr && mark.best->verdict == Verdict::skipped;
      if ((is_excused || (was_not_run && !old.empty())) && !mark.teacher.score) {
        notes.push_back(
            fmt::format("{} ({}) keeps '{}' in the gradebook", member.name, member.id, old));
        continue;
      }
      const std::string text = scaled(*score);
      changes[{member.row, layout_.score_column}] = text;
      ++scores;
      replaced += !old.empty() && number_in_cell(old) != number_in_cell(text) ? 1 : 0;
    }
  }
  notes.push_back(fmt::format("filled in '{}' for {} of {}, out of {}",
                              sheet_.heading(layout_.score_column), with_commas(scores),
                              counted(layout_.participants.size(), "student"), layout_.maximum));
  if (replaced > 0)
    notes.push_back("that changes " + counted(replaced, "grade") + " that the sheet had");
  const auto has_comment = [](const Mark& mark) { return !mark.teacher.comment.empty(); };
  if (!layout_.comment_column && std::ranges::any_of(marks, has_comment))
    notes.emplace_back(
        "your comments are not in the gradebook, where no column for them was found");
  return {sheet_.changed(changes), notes};
}

bool Gradebook::is_filled_copy(std::string bytes, const std::vector<Mark>& marks) const {
  try {
    const Sheet other = site_sheet("", std::move(bytes));
    if (other.rows() != sheet_.rows()) return false;
    Sheet::Changes blanks;
    const std::string blank = "\"";  // so that it is quoted in both
    for (const Mark& mark : marks) {
      for (const Participant& one : mark.members) {
        // A grade that was typed in seldom has our two decimals.
        const std::string& grade = other.cell(one.row, layout_.score_column);
        const bool is_ours = grade.size() > 3 && contains(".,", grade[grade.size() - 3]);
        if (is_ours && (mark.best != nullptr || mark.teacher.score))
          blanks[{one.row, layout_.score_column}] = blank;
        if (layout_.comment_column && !mark.teacher.comment.empty())
          blanks[{one.row, *layout_.comment_column}] = blank;
      }
    }
    return other.changed(blanks) == sheet_.changed(blanks);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace puyo
