#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/text/errors.h"
#include "judge/grading/intake.h"
#include "judge/submissions/layouts.h"
#include "results/class_marks.h"
#include "search/generate/random.h"
#include "support/finding.h"

namespace puyo {
namespace {

Files empty_files(const Words& names) {
  Files files;
  for (const std::string& name : names) files[name];
  return files;
}

// Of each submission, as "name/id", or "-" for nobody's.
Words students_of(const Words& names, const Selection& selection = {{""}}) {
  Words students;
  for (const Submission& one : Folder(empty_files(names)).find(selection)) {
    const Student student = one.student.value_or(Student{});
    students.push_back(!one.student ? "-"
                                    : student.name + '/' + student.id +
                                          (student.late == true ? " late" : "") +
                                          (student.is_group ? " group" : ""));
  }
  return students;
}

Selection with_layout(const std::string& layout) { return {.paths = {""}, .layout = layout}; }
Selection with_roster(const std::vector<Student>& roster) {
  return {.paths = {""}, .roster = roster};
}

TEST(Students, OfMoodle) {
  EXPECT_EQ(students_of({"Kim Lee_7_assignsubmission_file_a_1_234_b.c",
                         "Kim Lee_8_assignsubmission_onlinetext/onlinetext.html",
                         "Pak_9_assignsubmission_file/Cho_5_assignsubmission_file/a.c"}),
            (Words{"Kim Lee/7", "Kim Lee/8", "Pak/9"}));
}

TEST(Students, OfCanvas) {
  EXPECT_EQ(students_of({"20231234_110_9003_a.c", "LATE_anon_Qq7rs_9002_a.c", "ann_108_text.html",
                         "bo_11559_9008_a.c", "bob_LATE_109_link.html", "cho_112_9005_work/a.c",
                         "de_la_cruz_LATE_111_9004_11559_a.c",
                         "erin_105_9009_ann_108_assignsubmission_file_a.c"}),
            (Words{"20231234/110", "anon/Qq7rs late", "ann/108", "bo/11559", "bob/109 late",
                   "cho/112", "de_la_cruz/111 late", "erin/105"}));
}

TEST(Students, OfBlackboard) {
  EXPECT_EQ(students_of({"Lab_3_31241049_attempt_2026-10-03-08-46-22.txt",
                         "Lab_3_31241049_attempt_2026-10-03-08-46-22_a.c",
                         "Lab_3_j_kim_attempt_2026-10-04-08-46-22.txt"}),
            (Words{"31241049/31241049", "j_kim/j_kim"}));
}

TEST(Students, BlackboardsReceiptTellsTheUsernameFromTheTitle) {
  const std::string attempt = "Lab_3_j_kim_attempt_2026-10-03-08-46-22";
  Folder folder({{attempt + ".txt", "Name: Jin (JK) Kim (j_kim)\r\nAssignment: Lab_3 (late)\r\n"},
                 {attempt + "_a.c", ""}});
  EXPECT_EQ(folder.find().at(0).student.value_or(Student{}).id, "j_kim");
}

TEST(Students, TheRunsOwnFilesAreNone) {
  Folder folder(empty_files({"kim/a.c", "lee/a.c", "pages/kim.html", "feedback.zip"}));
  Selection selection = with_layout("folders");
  for (const char* file : {"pages/", "feedback.zip", "lee"})
    selection.run_files.push_back(folder.path() / file);
  Words paths;
  for (const Submission& one : folder.find(selection)) paths.push_back(one.path);
  EXPECT_EQ(paths, (Words{"kim/a.c", "lee/a.c"}));
}

TEST(Students, AMoodleGroupHasNoId) {
  const Words team{"Team A_7_assignsubmission_file/a.c"};
  EXPECT_EQ(students_of(team, with_roster({{"Kim", "7"}, {"Team A", "", {}, false, true}})),
            Words{"Team A/ group"});
  EXPECT_EQ(students_of(team, with_layout("moodle-groups")), Words{"Team A/ group"});
  EXPECT_EQ(students_of({"Default group_assignsubmission_file/a.c", team[0],
                         "Team A_8_assignsubmission_file/a.c"}),
            (Words{"Default group/ group", "Team A (7)/ group", "Team A (8)/ group"}));
}

TEST(Students, ACoursesFolderIsNone) {
  const Words names{"CS_101_2026_hw3/ann_1_901_a.c", "CS_101_2026_hw3/bob_2_902_a.c"};
  for (const char* path : {"", "CS_101_2026_hw3"}) {
    for (const char* layout : {"", "canvas"})
      EXPECT_EQ(students_of(names, {.paths = {path}, .layout = layout}), (Words{"ann/1", "bob/2"}));
  }
  EXPECT_EQ(students_of(names, {{names[1]}}), Words{"bob/2"});
}

TEST(Students, NamesThatOnlyLookLikeCanvassAreKeptApart) {
  for (const Words& names : {Words{"lab_3_12181234_kim.c", "lab_3_12185678_lee.c"},
                             {"Lab_3_121_kim.c", "hw_3_122_lee.c", "lab_3_123_pak.c"},
                             {"hw_4_121_a.c", "hw_4_122_b.c", "lab_3_123_c.c", "lab_3_124_d.c"},
                             {"hw_4_121_a.c", "lab_3_122_b.c", "lab_3_123_c.py"},
                             {"week_3_2024_puyo.c"},
                             {"erin_5_905_ann_1_assignsubmission_file_a.c"}})
    EXPECT_EQ(students_of(names), Words(names.size(), "-")) << names[0];
}

TEST(Students, TheUserOrTheRosterSettlesIt) {
  const Words one{"kim_3_901_a.c", "kim_3_902_b.c"};
  EXPECT_EQ(students_of(one, with_layout("canvas")), (Words{"kim/3", "kim/3"}));
  EXPECT_EQ(students_of(one, with_roster({{"Kim", "3"}})), (Words{"kim/3", "kim/3"}));
  EXPECT_EQ(students_of(one, with_roster({{"Lee", "3"}})), (Words{"-", "-"}));
  EXPECT_EQ(students_of({"12/a.c", "kim-lee/a.c", "pak/a.c"},
                        with_roster({{"Cho", "12"}, {"Kim Lee", "13"}})),
            (Words{"Cho/12", "Kim Lee/13", "pak/"}));
}

TEST(Students, ByFoldersFilesOrAPattern) {
  EXPECT_EQ(students_of({"all/kim/a.c", "all/kim/b.c", "all/pak/README"}, with_layout("folders")),
            (Words{"kim/", "kim/", "pak/"}));
  EXPECT_EQ(students_of({"kim.c", "kim.py", "lee.c", "pak.pdf"}, with_layout("files")),
            (Words{"kim.c/", "kim.py/", "lee/", "pak/"}));
  EXPECT_EQ(students_of({"lab_3_121_김.c", "lab_3_122_lee/lab_3_121_김.c", "model.c"},
                        with_layout(R"(^lab_3_(?P<id>\d+)_(?<name>\w+))")),
            (Words{"김/121", "lee/122", "-"}));
  EXPECT_THROW(students_of({"a.c"}, with_layout("moodle")), InputError);
  for (const char* bad : {"moodel", "(?<name>", ""})
    EXPECT_THROW(require_known_layout(bad), InputError) << bad;
}

TEST(Students, APatternMergesNobody) {
  const std::string numbered = R"((?<id>\d{3})_(?<name>[a-z]+))";
  EXPECT_EQ(students_of({"121_kim/a.c", "lee homework/121_kim.c"}, with_layout(numbered)),
            (Words{"kim/121", "-"}));
  const Words two = students_of({"a/hw_kim.c", "b/hw_kim.c"},
                                {.paths = {"a", "b"}, .layout = R"(hw_(?<name>\w+))"});
  EXPECT_NE(two.at(0), two.at(1));
}

TEST(Students, ANameMayBeginWithADotOrBeSpelledInParts) {
  EXPECT_EQ(students_of({". Anand_4_assignsubmission_file/a.c"}), Words{". Anand/4"});
  EXPECT_EQ(
      students_of({"Sea\u0301n/a.c", "kim/a.c"}, with_roster({{"Se\u00e1n", "1"}, {"Kim", "2"}})),
      (Words{"Se\u00e1n/1", "Kim/2"}));
}

TEST(Students, AFolderMayBeNamedByTheSchoolsNumber) {
  const Student kim{.name = "Kim", .id = "1", .other_ids = {"2026001"}};
  EXPECT_EQ(students_of({"2026001/a.c", "lee/a.c"}, with_roster({kim, {"Lee", "2"}})),
            (Words{"Kim/1", "Lee/2"}));
}

TEST(Students, OnlyTheirOwnWorkIsGraded) {
  Folder folder(empty_files({"ann/main.c", "ann/node_modules/x/a.js", "ann/b/CMakeCache.txt",
                             "ann/b/a.c", "ann/out/a.c", "ann/e/pyvenv.cfg", "ann/e/bin/a.py",
                             "bob/venv/pyvenv.cfg", "bob/venv/main.py", "bob/venv/Lib/a.py",
                             "cho/CMakeCache.txt", "dan/notes.pdf"}));
  std::filesystem::create_symlink("../ann/main.c", folder.path() / "dan/a.c");
  std::filesystem::create_symlink("ann", folder.path() / "eve");
  Words rows;
  for (const Submission& one : folder.find(with_layout("folders")))
    rows.push_back(one.path + (one.obstacle ? " " + one.obstacle->id : ""));
  EXPECT_EQ(rows, (Words{"ann/main.c", "bob/venv/main.py", "cho nothing-to-grade",
                         "dan/a.c nothing-to-grade", "eve nothing-to-grade"}));
}

// A class in one of the layouts, whose students choose names like those of any layout.
struct GeneratedClass {
  Files files;  // the text of each is its author's number
  std::string layout;
  std::size_t people;
};

GeneratedClass generate_class(Random& random) {
  const auto one_of = [&](const Words& words) { return random.pick(words); };
  const Words names{"kim", "kim", "Kim Lee", "김철수", "lab", "a.b", "2026", "anon", "kim (101)"};
  const Words own_names{"a",
                        "lab_3_2026_x",
                        "kim_101_9000_a",
                        "kim_LATE_101_9000_a",
                        "kim_101_assignsubmission_file_a",
                        "kim_101_assignsubmission_file/a",
                        "HW_101_attempt_2026-10-03-08-46-22_a",
                        "src/a"};
  const std::size_t kind = random.below(6);
  GeneratedClass made{{},
                      Words{"moodle", "canvas", "blackboard", "folders", "", ""}[kind],
                      1 + static_cast<std::size_t>(random.below(6))};
  for (std::size_t person = 0, file_id = 9000; person < made.people; ++person) {
    const std::string name = one_of(names);
    const std::size_t id = 101 + person;
    const std::string course = one_of({"lab_3", "lab_3", "Lab_3", "hw_4", "week_5", "boj_11559"});
    for (std::size_t file = 0, count = 1 + random.below(3); file < count; ++file) {
      const std::string own = one_of(own_names) + std::to_string(file) + ".js";
      const Words paths{fmt::format("{}_{}_assignsubmission_file/{}", name, id, own),
                        fmt::format("{}_{}_{}_{}", name, id, ++file_id, own),
                        fmt::format("HW_{}_attempt_2026-10-03-08-46-22_{}", id, own),
                        fmt::format("{}-{}/{}", name, id, own),
                        fmt::format("{}_1218{}_{}", course, id, own),
                        fmt::format("{}{}_{}", name, id, own)};
      made.files[paths[kind]] = std::to_string(person);
    }
  }
  return made;
}

// A feedback page is made of one mark's submissions.
TEST(Students, TwoPeopleNeverShareARowOrAPage) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed, 0);
    const GeneratedClass made = generate_class(random);
    Folder folder(made.files);
    // One folder alone would be taken for a wrapper around the class.
    for (const std::string& layout : {std::string(), made.people > 1 ? made.layout : ""}) {
      RunResult result;
      for (const Submission& one : folder.find(with_layout(layout)))
        result.submissions.push_back(result_for(one));
      std::size_t files = 0;
      const std::vector<Mark> marks = marks_of(result);
      for (const Mark& mark : marks) {
        for (const SubmissionResult* one : mark.submissions) {
          ASSERT_EQ(made.files.at(one->path), made.files.at(mark.best->path))
              << "seed " << seed << ": " << one->path << " and " << mark.best->path;
          ++files;
        }
      }
      ASSERT_EQ(files, made.files.size()) << "seed " << seed;
      ASSERT_TRUE(layout.empty() || marks.size() == made.people) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace puyo
