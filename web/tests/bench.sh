#!/usr/bin/env bash
# Runs bench.js, from the repository's root.
set -euo pipefail
source web/tests/prepare.sh
node web/tests/bench.js
