#!/usr/bin/env bash
# room_client.cs plays a game with the terminal, through a restart of the server.
#
#   ffi/csharp/tests/room.sh FOLDER      the folder that build.sh filled; `fuda` and `dotnet` are on the PATH
set -euo pipefail
source .ci/lib.sh
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
export XDG_STATE_HOME=$work

# await PATTERN FILE
# shellcheck disable=SC2016 # The inner shell expands these.
await() { timeout 60 bash -c 'until grep -qs "$0" "$1"; do sleep 0.1; done' "$@" || die "no $1 in $2: $(cat "$work"/{log,notes})"; }
serve() {
    fuda serve kuhn --port "$1" --data "$work/rooms" >"$work/address" 2>"$work/log" &
    server=$!
    await http "$work/address"
}

serve 0
address=$(cat "$work/address")
mkfifo "$work/answers"
exec 3<>"$work/answers"
timeout 120 fuda play kuhn --server "$address" --bots human,human --json <&3 >"$work/host" &
host=$!
await '"link"' "$work/host"
link=$(head -1 "$work/host" | jq -r .link)
timeout 120 dotnet "$1/room_client.exe" "$link" Bo >"$work/guest" 2>"$work/notes" &
guest=$!

# The host has the first ask, so the guest can finish only if it comes back.
await '"type":"ask"' "$work/host"
kill -9 "$server"
await 'Connecting again' "$work/notes"
serve "$(tr -d / <<<"${address##*:}")"
echo '{"choice": 0}' >&3
wait "$guest"
wait "$host"
step diff <(jq -r 'select(.type == "over") | .text' "$work/host") "$work/guest"
grep -q . "$work/guest" || die "the game had no outcome"

said=$(dotnet "$1/room_client.exe" "${address}rooms/00000000000000000000" Bo 2>&1) && die "it played in no room"
step grep -q 'no such room' <<<"$said"
