#!/usr/bin/env bash
# Builds and runs the first program in fuda.h, and the C and C++ in docs/embedding.md, also with the
# tutorial's game.
#
#   ffi/tests/manual.sh FUDA_COMMAND LIBRARY_FOLDER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" build concentration -o "$work/concentration_pack.h" >/dev/null
flags=(-Wall -Wextra -Wpedantic -Werror -Iinclude -I"$work" -L"$2" -lfuda_ffi)
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "${2:-docs/embedding.md}"; }

# The manual's first program is an example, which is played elsewhere.
blocks c <(sed '/^## The lower layer/q' docs/embedding.md) | diff - ffi/examples/hearts.c

{
    printf '#include <%s>\n' fuda.h stdio.h concentration_pack.h
    echo 'int main(void) { const uint8_t *pack = concentration_pack; size_t pack_size = sizeof concentration_pack;'
    sed -n '/A FIRST PROGRAM/,/THE LOWER LAYER/s|^//     ||p' include/fuda.h
    echo '}'
} >"$work/preface.c"
blocks c <(sed '1,/^## The lower layer/d' docs/embedding.md) >"$work/manual.c"
blocks cpp >"$work/manual.cpp"

cc -std=c99 "$work/preface.c" "${flags[@]}" -o "$work/preface"
cc -std=c99 "$work/manual.c" "${flags[@]}" -o "$work/c"
c++ -std=c++17 "$work/manual.cpp" "${flags[@]}" -o "$work/cpp"
for program in preface c cpp; do
    LD_LIBRARY_PATH=$2 "$work/$program" | grep 'Every pair was found'
done

# None of them sets a seed, so each run has a deal of its own.
for program in preface c cpp; do
    deals=$(for _ in 1 2 3 4 5 6; do LD_LIBRARY_PATH=$2 "$work/$program" | cksum; done | sort -u | wc -l)
    ((deals > 1))
done

blocks fuda docs/tutorial.md >"$work/climb.fuda"
"$1" build "$work/climb.fuda" -o "$work/climb_pack.h" >/dev/null
sed 's/concentration_pack/climb_pack/g; /"ranks"/d' "$work/manual.c" >"$work/climb.c"
cc -std=c99 "$work/climb.c" "${flags[@]}" -o "$work/climb"
LD_LIBRARY_PATH=$2 "$work/climb" | grep -m1 ' passes'
