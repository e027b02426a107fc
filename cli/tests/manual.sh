#!/usr/bin/env bash
# Runs each `fuda` line in the manual's shell blocks, in FOLDER, with the files that they name.
# `--web` never ends and `site` needs WebAssembly, so `.ci/run browser` tries those two instead.
# Nor does `serve` end, which with its clients `.ci/run online` tries.
#
#   cli/tests/manual.sh FOLDER      with `fuda` on the PATH
set -euo pipefail
root=$PWD
cd "$1"
# blocks LANGUAGE FILE...
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "${@:2}"; }

blocks fuda "$root/docs/tutorial.md" | tee my_game.fuda >climb.fuda
blocks 'fuda daifugo' "$root/docs/local-rules.md" >ransom.fuda
grep -oP 'Copies\("\K[^)]*' "$root/games/duel/duel.fuda" | sed -E 's/(.*)", (.*)/\2 \1/' | tee mine.ydk >yours.txt

mapfile -t lines < <(blocks sh "$root"/docs/*.md | grep '^fuda ' | grep -Ev '^fuda (site|serve|join)| --(web|server)' |
    sed -E 's/--games [0-9]+/--games 6/')
((${#lines[@]} > 20))
for line in "${lines[@]}"; do
    echo "$line"
    timeout 300 bash -c "$line" </dev/null >printed
done
