#!/usr/bin/env bash
# Prints client/types.d.ts, which it makes from the Rust types.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../.ci/lib.sh"
cd "$FUDA_ROOT"
need_node_modules web
cargo run --quiet --example schema --features fuda-web/schema |
    web/node_modules/.bin/json2ts --no-additionalProperties --style.printWidth=100 \
        --bannerComment '// Made from the Rust types: web/types.sh >web/client/types.d.ts'
