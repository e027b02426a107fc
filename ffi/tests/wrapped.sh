#!/usr/bin/env bash
# Names each function of fuda.h that the code of fuda.hpp does not use, and fails if there is one.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../include"

declared=$(grep -oP '^\w[\w ]* \*?\Kfuda_\w+(?=\()' fuda.h | sort)
used=$(sed 's|//.*||' fuda.hpp | grep -oP '\bfuda_\w+' | sort -u)
! comm -23 <(echo "$declared") <(echo "$used") | sed 's/$/ has no wrapper/' | grep . >&2
