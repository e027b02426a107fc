# shellcheck shell=bash
# Helpers that install what a script needs. Each does nothing when the thing is already there, and
# fails when it cannot get it. Source this file; call the helpers outside subshells, because they
# export PATH and the like. Tools are kept under $FUDA_CACHE, outside the checkout.

FUDA_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
FUDA_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/fuda
export FUDA_ROOT FUDA_CACHE
# The status of a suite that lacks its outside data. The summary says so, and the run does not fail.
export NOT_RUN=77
mkdir -p "$FUDA_CACHE"

# have COMMAND: whether it is on the PATH.
have() { command -v "$1" >/dev/null; }

# die MESSAGE: ends the script with status 1.
die() {
    echo "error: $*" >&2
    exit 1
}

# step COMMAND...: says what it runs, then runs it.
step() {
    echo "--- $*" >&2
    "$@"
}

# locked NAME COMMAND...: runs COMMAND while no other checkout is installing NAME.
locked() {
    local name=$1
    shift
    if have flock; then flock "$FUDA_CACHE/$name.lock" "$@"; else "$@"; fi
}

# need_apt PACKAGE...: Debian packages.
need_apt() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    have apt-get || die "this needs Debian's packages: $*"
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "--- installing ${missing[*]}" >&2
    # Stale lists may still do, so only the install decides.
    locked apt "${apt[@]}" update >&2 || true
    locked apt "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null ||
        die "could not install ${missing[*]}"
}

# need_cargo_tool CRATE VERSION [FLAG...]: puts a crate's commands on the PATH.
# They are built unoptimised, as building takes far longer than running them.
need_cargo_tool() {
    local crate=$1 version=$2
    local root=$FUDA_CACHE/cargo/$crate-$version
    shift 2
    if [[ ! -d $root/bin ]]; then
        step locked "$crate" env CARGO_PROFILE_DEV_DEBUG=false \
            cargo install --quiet --debug --locked --root "$root" --version "$version" "$@" "$crate" ||
            die "could not install $crate $version"
    fi
    export PATH=$root/bin:$PATH
}

# need_conda PACKAGE[=VERSION] [FLAG...]: a conda-forge package in a prefix of its own.
# Its commands go last on the PATH, and CONDA_PACKAGE_DIR names the prefix.
need_conda() {
    local spec=$1
    shift
    CONDA_PACKAGE_DIR=$FUDA_CACHE/conda/${spec//=/-}
    if [[ ! -e $CONDA_PACKAGE_DIR.done ]]; then
        have micromamba || die "$spec comes from conda-forge: install micromamba, then try again"
        # shellcheck disable=SC2016 # The inner shell expands these, once it holds the lock.
        locked conda bash -c '[[ -e $0.done ]] ||
            { rm -rf "$0" && micromamba create -q -y -p "$0" -c conda-forge "$@" && touch "$0.done"; }' \
            "$CONDA_PACKAGE_DIR" "$@" "$spec" >&2 || die "could not install $spec"
    fi
    export CONDA_PACKAGE_DIR PATH=$PATH:$CONDA_PACKAGE_DIR/bin
}

# need_python PACKAGE[==VERSION]...: puts a virtual environment that has them first on the PATH.
need_python() {
    local spec venv=$FUDA_CACHE/venv
    if [[ ! -x $venv/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_apt python3 python3-venv
        locked venv python3 -m venv "$venv" || die "could not make a Python environment"
    fi
    for spec in "$@"; do
        [[ ! -e $venv/has-$spec ]] || continue
        step locked venv "$venv/bin/pip" install -q --disable-pip-version-check "$spec" ||
            die "could not install $spec"
        touch "$venv/has-$spec"
    done
    export PATH=$venv/bin:$PATH
}

# need_node_tools PACKAGE@VERSION...: puts npm packages' commands on the PATH, and sets NODE_PATH.
need_node_tools() {
    local spec root=$FUDA_CACHE/node
    have npm || need_apt nodejs npm
    mkdir -p "$root"
    for spec in "$@"; do
        [[ ! -e $root/has-${spec//\//-} ]] || continue
        step locked node npm install --silent --no-audit --no-fund --prefix "$root" "$spec" ||
            die "could not install $spec"
        touch "$root/has-${spec//\//-}"
    done
    export PATH=$root/node_modules/.bin:$PATH NODE_PATH=$root/node_modules
}

# need_node_modules FOLDER: the dependencies that FOLDER's package-lock.json names.
need_node_modules() {
    have npm || need_apt nodejs npm
    [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || return 0
    step npm ci --silent --no-audit --no-fund --prefix "$1" || die "could not install $1's packages"
}

# need_target TARGET...: makes `cargo build --target TARGET` work in this shell.
# Where rustup cannot supply a target, .ci/sysroot does, through CARGO_TARGET_<TARGET>_RUSTFLAGS.
# RUSTFLAGS would override that variable, so pass linker arguments from a build script.
need_target() {
    local target sysroot
    for target in "$@"; do
        [[ ! -d $(rustc --print target-libdir --target "$target") ]] || continue
        if ! sysroot=$("$FUDA_ROOT/.ci/sysroot" --cached "$target"); then
            if have rustup && RUSTUP_MAX_RETRIES=0 rustup target add "$target" 2>/dev/null; then continue; fi
            sysroot=$(locked sysroot "$FUDA_ROOT/.ci/sysroot" "$target") ||
                die "no library for $target: try 'rustup target add $target'"
        fi
        export "CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS=--sysroot $sysroot"
    done
}

# need_fuzz_headers: writes the headers that tests/fuzz/c_calls includes, and sets FUZZ_HEADERS.
need_fuzz_headers() {
    export FUZZ_HEADERS=$PWD/target/fuzz/headers
    [[ -n ${FUDA_COMMAND:-} ]] || cargo build --quiet --bin fuda
    ffi/tests/misuse/headers.sh "${FUDA_COMMAND:-target/debug/fuda}" "$FUZZ_HEADERS"
}
