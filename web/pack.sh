#!/usr/bin/env bash
# Makes the npm package, and prints its tarball's path: the engine with its types, and <fuda-table>.
#
#   web/pack.sh ENGINE FOLDER      ENGINE is what web/build.sh has made, such as target/engine
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/lib.sh"
(($# == 2)) || die "usage: web/pack.sh ENGINE FOLDER"
mkdir -p "$2"
engine=$(cd "$1" && pwd) folder=$(cd "$2" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$FUDA_ROOT/web"
{
    need_node_modules .
    cp -rL client/{engine,match,table,index.js,theme.css,types.d.ts} package.json README.md LICENSE-* "$stage"
    cp "$engine"/{{engine,decks,relay}.wasm,*.txt} "$stage"
    node_modules/.bin/tsc --declaration --emitDeclarationOnly --outDir "$stage"
    rm -r "$stage"/{page,playground}
    cd "$stage"
    npm pkg delete private devDependencies
} >&2
echo "$folder/$(npm pack --silent --pack-destination "$folder")"
