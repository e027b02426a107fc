#!/usr/bin/env bash
# Builds the shared library without the compiler or the session, checks that it exports just the header's
# other functions and needs no allocator, and prints its stripped size in bytes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

cargo rustc --quiet -p fuda-ffi --no-default-features --profile library \
    --target-dir target --crate-type cdylib
library=target/library/libfuda_ffi.stripped.so
strip -o "$library" target/library/libfuda_ffi.so

diff <(nm -D --defined-only -j "$library" | sort) \
    <(grep -oP '^\w[\w ]* \*?\Kfuda_\w+(?=\()' include/fuda.h |
        grep -vE '^fuda_(session|message|answer)_' | sort) >&2 ||
    die "the library's exports are not the header's functions"
strings='mem(cpy|move|set|cmp)|bcmp|strlen'
# `getrandom` is looked up, and /dev/urandom stands in for it on an old system.
seeding='dlsym|open|poll|read|close|syscall|__errno_location'
! nm -D --undefined-only "$library" | grep ' U ' | grep -vwE "$strings|$seeding" >&2 ||
    die "the library needs more of libc than its string functions and its random source"
stat -c %s "$library"
