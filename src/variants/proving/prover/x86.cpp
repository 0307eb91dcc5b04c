// The SSE, AVX2 and BMI operations that clang does not spell with LLVM's general instructions.
#include <algorithm>

#include "variants/proving/prover/operations.h"

namespace puyo::prover {
namespace {

using Lanes = std::vector<Word>;

constexpr std::size_t kHalf = 128;  // most AVX2 operations work on each half by itself

Word extract_bits(const Operation& operation) {
  const Word& value = operation.operands[0];
  Word packed(value.size());
  for (std::size_t bit = value.size(); bit-- > 0;) {
    Word with_it = resized(joined({{value[bit]}, packed}), value.size());
    packed = choose(operation.circuit, operation.operands[1][bit], std::move(with_it), packed);
  }
  return packed;
}

Word deposit_bits(const Operation& operation) {
  Word rest = operation.operands[0];
  Word spread;
  for (const Bit takes : operation.operands[1]) {
    spread.push_back(operation.circuit.both(takes, rest[0]));
    rest = choose(operation.circuit, takes, slice(rest, 1, rest.size() - 1), rest);
  }
  return spread;
}

Word lowest_bits(Circuit& circuit, const Word& word, const Word& count) {
  const Word higher = shifted_left(circuit, Word(word.size(), kTrue), count);
  return bitwise(circuit, &Circuit::both, word, inverted(higher));
}

Word zero_high_bits(const Operation& operation) {
  return lowest_bits(operation.circuit, operation.operands[0], slice(operation.operands[1], 0, 8));
}

Word extract_field(const Operation& operation) {
  const Lanes control = lanes(operation.operands[1], 8);
  return lowest_bits(operation.circuit,
                     shifted_right(operation.circuit, operation.operands[0], control[0]),
                     control[1]);
}

Word sign_bits(const Operation& operation) {
  return resized(operation.by_lane([](const Lanes& in) { return Word{in[0].back()}; }),
                 operation.width());
}

Word blend_by_sign(const Operation& operation) {
  return operation.by_lane(
      [&](const Lanes& in) { return choose(operation.circuit, in[2].back(), in[1], in[0]); });
}

// `psll`, `psrli`, `psrav` and so on: by the low half of a vector, by a number, or lane by lane.
Word shift_lanes(const Operation& operation, std::string_view name) {
  Word for_all = operation.operands[1];
  for_all.resize(std::min<std::size_t>(for_all.size(), 64));
  return operation.by_lane([&](const Lanes& in) {
    const Word& count = name.ends_with('v') ? in[1] : for_all;
    return name[2] == 'l' ? shifted_left(operation.circuit, in[0], count)
                          : shifted_right(operation.circuit, in[0], count,
                                          name[3] == 'a' ? kSigned : Sign::none);
  });
}

// `ptestz`, `ptestc` and `ptestnzc`.
Word test_bits(const Operation& operation, std::string_view name) {
  Circuit& circuit = operation.circuit;
  const Lanes& in = operation.operands;
  const Bit shares = circuit.any(bitwise(circuit, &Circuit::both, in[0], in[1]));
  const Bit lacks = circuit.any(bitwise(circuit, &Circuit::both, inverted(in[0]), in[1]));
  const Bit holds = name == "ptestz"   ? ~shares
                    : name == "ptestc" ? ~lacks
                                       : circuit.both(shares, lacks);
  return resized({holds}, operation.width());
}

Word shuffle_bytes(const Operation& operation) {
  const Lanes tables = lanes(operation.operands[0], kHalf);
  Lanes bytes = lanes(operation.operands[1], 8);
  for (std::size_t lane = 0; lane < bytes.size(); ++lane) {
    const Word index = bytes[lane];
    const Word entry = entry_at(operation.circuit, lanes(tables[lane / 16], 8), slice(index, 0, 4));
    bytes[lane] = choose(operation.circuit, index.back(), Word(8), entry);
  }
  return joined(bytes);
}

Word permute_lanes(const Operation& operation) {
  return operation.by_lane([&](const Lanes& in) {
    return entry_at(operation.circuit, lanes(operation.operands[0], 32), slice(in[1], 0, 3));
  });
}

// In each half of the result, the first operand's pieces come before the second's.
Word narrowed(const Operation& operation, std::size_t piece,
              const std::function<Word(const Word&)>& narrow) {
  Lanes results;
  for (std::size_t first = 0; first < operation.width(); first += kHalf) {
    for (const Word& operand : operation.operands) {
      for (const Word& one : lanes(slice(operand, first, kHalf), piece))
        results.push_back(narrow(one));
    }
  }
  return joined(results);
}

Word pack_lanes(const Operation& operation, std::string_view name) {
  const Sign sign = name.starts_with("packss") ? kSigned : Sign::none;
  return narrowed(operation, operation.operand_lane_bits(), [&](const Word& lane) {
    return saturated(operation.circuit, lane, lane.size() / 2, sign);
  });
}

Word add_neighbours(const Operation& operation) {
  const std::size_t width = operation.operand_lane_bits();
  return narrowed(operation, 2 * width, [&](const Word& pair) {
    return sum(operation.circuit, slice(pair, 0, width), slice(pair, width, width));
  });
}

// Each lane of the result is a sum over the operands' narrower lanes in its place.
Word sum_of_terms(const Operation& operation, std::size_t width,
                  const std::function<Word(const Word&, const Word&)>& term,
                  const std::function<Word(const Word&)>& finish) {
  const Lanes one = lanes(operation.operands[0], operation.operand_lane_bits());
  const Lanes other = lanes(operation.operands[1], operation.operand_lane_bits());
  Lanes totals(operation.width() / width);
  for (std::size_t lane = 0; lane < one.size(); ++lane) {
    Word& total = totals[lane * totals.size() / one.size()];
    const Word added = term(one[lane], other[lane]);
    total = sum(operation.circuit, resized(total, added.size()), added);
  }
  for (Word& total : totals) total = finish(total);
  return joined(totals);
}

Word sum_of_distances(const Operation& operation) {
  Circuit& circuit = operation.circuit;
  const auto distance = [&](const Word& a, const Word& b) {
    const Word apart = difference(circuit, resized(a, 9), resized(b, 9));
    return resized(resized(negated_if(circuit, apart.back(), apart), 8), 64);
  };
  return sum_of_terms(operation, 64, distance, std::identity());
}

// Of signed words, or of unsigned with signed bytes.
Word sum_of_products(const Operation& operation) {
  Circuit& circuit = operation.circuit;
  const bool is_of_bytes = operation.operand_lane_bits() == 8;
  const auto term = [&](const Word& a, const Word& b) {
    return product(circuit, resized(a, 32, is_of_bytes ? Sign::none : kSigned),
                   resized(b, 32, kSigned));
  };
  return sum_of_terms(operation, is_of_bytes ? 16 : 32, term, [&](const Word& total) {
    return is_of_bytes ? saturated(circuit, total, 16, kSigned) : total;
  });
}

Word high_products(const Operation& operation, std::string_view name) {
  const Sign sign = name == "pmulh" ? kSigned : Sign::none;
  return operation.by_lane([&](const Lanes& in) {
    return slice(product(operation.circuit, resized(in[0], 32, sign), resized(in[1], 32, sign)), 16,
                 16);
  });
}

Word averages(const Operation& operation) {
  return operation.by_lane([&](const Lanes& in) {
    const std::size_t width = in[0].size();
    return slice(
        sum(operation.circuit, resized(in[0], width + 1), resized(in[1], width + 1), kTrue), 1,
        width);
  });
}

Word apply_signs(const Operation& operation) {
  Circuit& circuit = operation.circuit;
  return operation.by_lane([&](const Lanes& in) {
    return choose(circuit, circuit.any(in[1]), negated_if(circuit, in[1].back(), in[0]),
                  Word(in[0].size()));
  });
}

// The lowest word, and then its first place.
Word find_lowest(const Operation& operation) {
  Circuit& circuit = operation.circuit;
  const Lanes words = lanes(operation.operands[0], 16);
  Word best = resized(words[0], kHalf);
  for (std::size_t lane = 1; lane < words.size(); ++lane) {
    best = choose(circuit, is_less(circuit, words[lane], resized(best, 16)),
                  joined({words[lane], number(lane, kHalf - 16)}), best);
  }
  return best;
}

}  // namespace

// A name is the instruction set, the operation, and the sizes of lanes or vectors: avx2.psrli.w.
Word result_of_x86(const Operation& operation, std::string_view name) {
  static const std::map<std::string_view, Word (*)(const Operation&)> kOperations{
      {"pext", extract_bits},      {"pdep", deposit_bits},      {"bzhi", zero_high_bits},
      {"bextr", extract_field},    {"pmovmskb", sign_bits},     {"movmsk", sign_bits},
      {"pblendvb", blend_by_sign}, {"blendvps", blend_by_sign}, {"blendvpd", blend_by_sign},
      {"blendv", blend_by_sign},   {"permd", permute_lanes},    {"pshuf", shuffle_bytes},
      {"phadd", add_neighbours},   {"psad", sum_of_distances},  {"pmadd", sum_of_products},
      {"pavg", averages},          {"phminposuw", find_lowest}, {"psign", apply_signs}};
  static const std::map<std::string_view, Word (*)(const Operation&, std::string_view)> kFamilies{
      {"psll", shift_lanes}, {"psrl", shift_lanes},  {"psra", shift_lanes},
      {"ptest", test_bits},  {"packss", pack_lanes}, {"packus", pack_lanes}};
  const std::string_view set = name.substr(0, name.find('.'));
  const std::string_view rest = name.substr(std::min(set.size() + 1, name.size()));
  const std::string_view kind = rest.substr(0, rest.find('.'));
  // MMX has operations of the same names that work otherwise. Of AVX-512, only shifts are tested.
  constexpr std::array kSets{"bmi", "sse", "sse2", "ssse3", "sse41", "avx", "avx2"};
  const bool is_mmx =
      set != "bmi" && (operation.operands.empty() || operation.operands[0].size() < kHalf);
  const bool is_shift = kind.starts_with("psll") || kind.starts_with("psr");
  if ((std::ranges::count(kSets, set) > 0 || (set == "avx512" && is_shift)) && !is_mmx &&
      !rest.starts_with("phadd.sw")) {
    if (kOperations.contains(kind)) return kOperations.at(kind)(operation);
    if (kind == "pmulh" || kind == "pmulhu") return high_products(operation, kind);
    for (const auto& [start, result] : kFamilies) {
      if (kind.starts_with(start)) return result(operation, kind);
    }
  }
  throw Unmodelled("the x86 operation " + std::string(name));
}

}  // namespace puyo::prover
