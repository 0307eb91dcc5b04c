#include "programs/languages/native/variant_building.h"

#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {

Prepared link_variant(Builder& builder, const Toolchain& toolchain, const Attempt& attempt,
                      BuildJob job, Words objects) {
  constexpr const char* kDriver = "puyocheck_driver.c";
  job.files[kDriver] = embedded_file("src/programs/languages/native/variant_driver.c");
  objects.insert(objects.begin(), kDriver);
  job.commands.push_back(build_command(toolchain, attempt, objects));
  const Build linked = builder.cache().build(toolchain, job);
  if (!linked.succeeded) return {std::nullopt, linked.output};

  Program program = program_in(builder, toolchain, linked.folder, {"{build}/Main"});
  program.fresh.serves = true;
  program.fresh.role = Policy::Role::forking;
  program.interface = Interface::variant;
  return {program, ""};
}

std::optional<Prepared> prepare_variant(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const std::optional<Path> nm = find_on_path("nm");
  if (!contains(whole_source(attempt), "puyo_chains") || !nm) return std::nullopt;

  const Build object =
      builder.cache().build(toolchain, object_job(toolchain, attempt, "all.o", {}));
  if (!object.succeeded) return Prepared{std::nullopt, object.output};
  const ScratchFolder folder;
  const std::string symbols =
      builder.cache()
          .run_tool(toolchain, {*nm, "--defined-only", "--extern-only", object.folder / "all.o"},
                    folder.path(), {object.folder})
          .output;
  if (contains(symbols, " main\n")) return std::nullopt;
  for (const char* mangled : {" _Z11puyo_chainsP", " _Z9puyo_stepP", " _Z17puyo_chains_batchP"}) {
    if (contains(symbols, mangled))
      return Prepared{
          std::nullopt,
          "puyocheck: A variant's functions need C linkage: declare them extern \"C\".\n"};
  }
  if (!contains(symbols, " puyo_chains\n")) return std::nullopt;

  // Only the three functions stay visible, so that no global of the variant's displaces the C
  // library's.
  const Words hide{find_on_path("objcopy").value_or("objcopy"),
                   "--wildcard",
                   "--localize-symbol=[!_]*",
                   "--localize-symbol=!puyo_*",
                   object.folder / "all.o",
                   "variant.o"};
  return link_variant(builder, toolchain, attempt, {{}, {hide}, {object.folder}}, {"variant.o"});
}

}  // namespace puyo
