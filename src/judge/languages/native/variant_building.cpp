#include "judge/languages/native/variant_building.h"
#include "base/embedded/files.h"
#include "base/text/ascii.h"

namespace puyo {

std::optional<Prepared> prepare_variant(Builder& builder, const Attempt& attempt) {
  const Toolchain& toolchain = builder.toolchain(attempt.language);
  const Language& language = toolchain.language;
  const std::optional<Path> nm = find_on_path("nm");
  if (!contains(attempt.source, "puyo_chains") || !nm) return std::nullopt;

  Words compile = build_command(toolchain, attempt, language.source);
  compile.emplace_back("-c");
  const Build object =
      builder.cache().build(toolchain, {{{language.source, attempt.source}}, {compile}});
  if (!object.succeeded) return Prepared{std::nullopt, object.output};
  const ScratchFolder folder;
  const std::string symbols =
      builder.cache()
          .run_tool(toolchain, {*nm, "--defined-only", "--extern-only", object.folder / "Main"},
                    folder.path(), {object.folder})
          .output;
  if (contains(symbols, " main\n")) return std::nullopt;
  for (const char* mangled : {" _Z11puyo_chainsP", " _Z9puyo_stepP", " _Z17puyo_chains_batchP"}) {
    if (contains(symbols, mangled))
      return Prepared{std::nullopt,
                      "A variant's functions need C linkage: declare them extern \"C\".\n"};
  }
  if (!contains(symbols, " puyo_chains\n")) return std::nullopt;

  // Only the three functions stay visible, so that no global of the variant's displaces the C
  // library's.
  constexpr const char* kDriver = "puyocheck_driver.c";
  const Words hide{find_on_path("objcopy").value_or("objcopy"),
                   "--wildcard",
                   "--localize-symbol=[!_]*",
                   "--localize-symbol=!puyo_*",
                   object.folder / "Main",
                   "variant.o"};
  Words link = build_command(toolchain, attempt, "variant.o");
  link.emplace_back(kDriver);
  const Build linked = builder.cache().build(
      toolchain,
      {{{kDriver, std::string(embedded_file("src/judge/languages/native/variant_driver.c"))}},
       {hide, link},
       {object.folder}});
  if (!linked.succeeded) return Prepared{std::nullopt, linked.output};

  Program program = program_in(builder, toolchain, linked.folder, {"{build}/Main"});
  program.fresh.serves = true;
  program.fresh.role = Policy::Role::forking;
  program.is_variant = true;
  return Prepared{program, object.output};
}

}  // namespace puyo
