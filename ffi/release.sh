#!/usr/bin/env bash
# Makes the release archive for this machine's platform, and prints its path: the headers, the
# libraries, the command, the CMake and pkg-config packages, the bundled games' packs, the
# engine as WebAssembly, the handheld's firmware, the examples, the manual and the licences.
#
#   ffi/release.sh [FOLDER [CMAKE_OPTION...]]      FOLDER defaults to target/dist
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/lib.sh"
mkdir -p "${1:-$FUDA_ROOT/target/dist}"
folder=$(cd "${1:-$FUDA_ROOT/target/dist}" && pwd)
cd "$FUDA_ROOT"
have cmake || need_apt cmake make

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=fuda-$version-$(rustc -vV | sed -n 's/^host: //p')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/$name

{
    cmake -S . -B "$work/build" -DFUDA_CARGO_DIR="$FUDA_ROOT/target" -DCMAKE_INSTALL_LIBDIR=lib \
        -DFUDA_COMMAND_FEATURES=nats "${@:2}"
    cmake --build "$work/build"
    cmake --install "$work/build" --prefix "$stage"

    mkdir "$stage/packs"
    for game in $("$stage/bin/fuda" list --json | python3 -c 'import json, sys; print(*(game["name"] for game in json.load(sys.stdin)["games"]))'); do
        "$stage/bin/fuda" build "$game" -o "$stage/packs/$game.pack"
    done
    web/build.sh "$stage/share/fuda/web"
    firmware/build.sh "$stage/firmware"
    # With the sources that the manual links to, where it expects them.
    git ls-files -z README*.md LICENSE-* docs ffi/examples ffi/csharp/room_client.cs core/examples \
        'editors/*.tmLanguage.json' 'games/*.fuda' |
        xargs -0 cp --parents -t "$stage"
    editors/vscode/package.sh "$stage/editors/fuda.vsix"
    python3 ffi/notices.py >"$stage/THIRD-PARTY-NOTICES.txt"
    tar -C "$work" -czf "$folder/$name.tar.gz" "$name"
} >&2
echo "$folder/$name.tar.gz"
