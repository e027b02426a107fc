# shellcheck shell=bash
# Builds and installs what support.js needs. Source it from the repository's root.
source .ci/lib.sh

need_apt chromium fonts-dejavu-core
need_node_modules web
step cargo build --quiet --bin fuda
step web/build.sh
export FUDA=${CARGO_TARGET_DIR:-$PWD/target}/debug/fuda
