#!/usr/bin/env bash
# Builds the libFuzzer targets with ClusterFuzzLite's own compiler and sanitizer flags.
set -euo pipefail
read -ra cflags <<<"${CFLAGS?} $(pkg-config --cflags glib-2.0)"
# The image that runs the fuzzers has neither GLib nor xxHash, so both are linked statically.
read -ra link_flags <<<"$CXXFLAGS $LIB_FUZZING_ENGINE -l:libglib-2.0.a -l:libpcre2-8.a -l:libxxhash.a -lm"
# -fsanitize=function reads a type hash that precedes each function, and generated code has none.
cflags+=(-std=gnu23 -D_GNU_SOURCE -DVF_INTROSPECT_PLANS -I. -Iengine/include -fno-sanitize=function)

mapfile -t sources < <(
  find engine fuzz/{generator,targets} oracles/{model,support} -name tests -prune -o \
    \( -name '*.c' ! -name '*_test.c' ! -name '*_fuzzer.c' ! -name '*_apple.c' -o -name "*_$(uname -m).S" \) -print
)
sources+=(fuzz/simd_checks/{check_support,lane_check,map_check,random_function,reference}.c oracles/input/case_file.c)
for source in "${sources[@]}" fuzz/targets/*_fuzzer.c; do
  embed_flags=(--embed-dir=.)
  [[ $source != *.S ]] || embed_flags=() # Clang's assembler rejects --embed-dir.
  "$CC" "${cflags[@]}" "${embed_flags[@]}" -c "$source" -o "$WORK/${source//\//_}.o"
done
objects=("${sources[@]//\//_}")
(cd "$WORK" && ar rcs common.a "${objects[@]/%/.o}")

for source in fuzz/targets/*_fuzzer.c; do
  name=$(basename "$source" .c)
  "$CXX" "$WORK/${source//\//_}.o" "$WORK/common.a" "${link_flags[@]}" -o "$OUT/$name"
  seeds=(corpus/known corpus/cases)
  [[ ! -d corpus/seeds/${name%_fuzzer} ]] || seeds=("corpus/seeds/${name%_fuzzer}")
  zip -qr "$OUT/${name}_seed_corpus.zip" "${seeds[@]}"
done
cp fuzz/targets/parser.dict "$OUT/parser_fuzzer.dict"
