#!/usr/bin/env bash
# Prints include/fuda.h. After changing the ABI:   ffi/header.sh >include/fuda.h
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=.ci/lib.sh
source ../.ci/lib.sh

need_cargo_tool cbindgen 0.29.4
cat preface.h
# Enums become an `int32_t` and its constants, in every dialect, and those leave out the last word
# of the type's name: FUDA_STEP_ASK.
cbindgen --quiet --config cbindgen.toml src/lib.rs | sed -Ez '
    s|(//\n)?enum (\w+)\n#if [^{]*\{|typedef int32_t \2;\nenum {|g
    s|#ifndef __cplusplus\n([^\n]+\n){5}#endif // __cplusplus\n||g
    s/\bFUDA_(MESSAGE|STEP|EVENT|VALUE|PROMPT|ANSWER|LOSS)_KIND_/FUDA_\1_/g
    s/\bFUDA_(CHAIN|SESSION|UNDO)_(PART|STATE|POLICY)_/FUDA_\1_/g
    s/([(, ])struct (Fuda\w+ [*a-z])/\1\2/g
    s/(#define \w+) (-[0-9]+)/\1 (\2)/g'
