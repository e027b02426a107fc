#!/usr/bin/env bash
# Builds the engine as WebAssembly, and bundles the page, for `fuda site --engine FOLDER` and the npm package.
#
#   web/build.sh [FOLDER]      FOLDER defaults to target/engine
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/lib.sh"
folder=${1:-$FUDA_ROOT/target/engine}
target=wasm32-unknown-unknown
need_target "$target"
need_node_modules "$FUDA_ROOT/web"
mkdir -p "$folder"

module=${CARGO_TARGET_DIR:-$FUDA_ROOT/target}/$target/web/fuda_wasm.wasm
compile() {
    step cargo build --quiet --manifest-path "$FUDA_ROOT/web/wasm/Cargo.toml" --profile web --target "$target" "$@"
}

# build NAME [FLAG...]
build() {
    compile "${@:2}"
    # In the order of their names, like functions lie near enough for gzip to see that.
    step "$FUDA_ROOT/web/node_modules/.bin/wasm-opt" -Oz --reorder-functions-by-name --zero-filled-memory \
        --strip-debug --strip-producers --strip-target-features "$module" -o "$folder/$1.wasm"
}
build engine
build decks --features decks
build relay --features relay
# Optimising a module this large takes long, and gains little once it is gzipped. So it is only stripped.
compile --features playground
step "$FUDA_ROOT/web/node_modules/.bin/wasm-opt" --strip-debug --strip-producers --strip-target-features \
    "$module" -o "$folder/playground.wasm"
step node "$FUDA_ROOT/web/bundle.js" >"$folder/page.json"
python3 "$FUDA_ROOT/ffi/notices.py" web >"$folder/THIRD-PARTY-NOTICES.txt"
node "$FUDA_ROOT/web/bundle.js" --notices >>"$folder/THIRD-PARTY-NOTICES.txt"
