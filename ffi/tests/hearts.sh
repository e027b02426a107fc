#!/usr/bin/env bash
# Plays the Hearts example as a person would: it passes, quits, resumes, undoes, and plays to the end.
#
#   ffi/tests/hearts.sh PROGRAM FUDA_COMMAND
set -euo pipefail
program=$(realpath "$1") fuda=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The cards that are on offer after some input.
offered() { "$program" <<<"$1" | grep '?$' | tail -1; }

dealt=$(offered q)
read -ra cards <<<"${dealt%\?}"
((${#cards[@]} == 13))
[[ $(offered 'no card') == "$dealt" ]]
passed=$(offered "${cards[*]:0:3}")
[[ $passed != "$dealt" && $(offered q) == "$passed" ]]
[[ $(offered u) == "$dealt" ]]

# It goes on from the command's record too: one deal, against bots that do not search.
rm hearts.save
"$fuda" play hearts --json --set target=0 --bots random --record hearts.save <<<'{"quit": true}' >/dev/null
coproc timeout 120 "$program"
exec {from}<&"${COPROC[0]}" {to}>&"${COPROC[1]}"
player=$! count=3
while read -r line <&"$from"; do
    echo "$line" >>log
    [[ $line == *\? ]] || continue
    read -ra cards <<<"$line"
    echo "${cards[*]:0:count}" >&"$to"
    count=1
done
wait "$player"
[[ $(grep -c ' takes .* points\?\.$' log) == 13 && ! -e hearts.save ]]
tail -1 log | grep -E ' wins?\b'
