#!/usr/bin/env bash
# Packages the extension.
#
#   editors/vscode/package.sh FILE.vsix
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../../.ci/lib.sh"
file=$(realpath -m "$1")
need_node_modules "$FUDA_ROOT/editors/vscode"
need_node_tools @vscode/vsce@3.6.0
cd "$FUDA_ROOT/editors/vscode"
vsce package --allow-missing-repository --skip-license --out "$file"
