"""Prints the licences of all that goes into the command, the C library and the firmware,
or into the crates whose folders are given.

cargo-bundle-licenses finds the crates and their texts. A crate that is left without one is an error.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = ["cli", "ffi", "firmware/boards"]
FEATURES = {"cli": ["--features", "nats"]}
TOOL, VERSION = "cargo-bundle-licenses", "5.0.0"
# The files in ffi/licences, for the crates that are published without a text that they need.
SUPPLIED = {
    "encoding_rs": "whatwg.txt",
    "frunk_core": "frunk.txt",
    "frunk_derives": "frunk.txt",
    "frunk_proc_macro_helpers": "frunk.txt",
    "rp2040-boot2": "raspberry-pi.txt",
    "rp2040-pac": "raspberry-pi.txt",
    "void": "void.txt",
}
PREFACE = """\
fuda's binaries may hold code or data from the crates below, and from Rust's standard library
(MIT OR Apache-2.0, copyright the Rust Project Developers). The licence texts follow the list, each
under the names of its crates.
"""


def install() -> Path:
    """Builds the tool, unless it has been. Optimising it would take longer than running it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    root = cache / "fuda/cargo" / f"{TOOL}-{VERSION}"
    options = ["--quiet", "--debug", "--locked", "--version", VERSION]
    subprocess.run(["cargo", "install", *options, "--root", root, TOOL], check=True)
    return root / "bin" / TOOL


def texts_of(crate: dict[str, Any]) -> list[str]:
    name, terms = crate["package_name"], crate["license"]
    texts = {it["license"]: it["text"] for it in crate["licenses"]}
    found = [text for text in texts.values() if text != "NOT FOUND"]
    is_choice = " AND " not in terms
    if found and (is_choice or len(found) == len(texts)):
        return found
    if name in SUPPLIED:
        return [*found, (ROOT / "ffi/licences" / SUPPLIED[name]).read_text("utf-8")]
    # Unlike the others, this text names no holder, and so is the same for every crate.
    if is_choice and "Apache-2.0" in texts:
        return [(ROOT / "LICENSE-APACHE").read_text("utf-8")]
    sys.exit(f"{name} lacks a text for {terms}; supply it in ffi/notices.py")


def main() -> None:
    tool, crates, folders = install(), {}, sys.argv[1:] or SHIPPED
    for folder in folders:
        bundle = subprocess.check_output(
            [tool, "--format", "json", *FEATURES.get(folder, [])],
            cwd=ROOT / folder,
            env=os.environ | {"RUST_LOG": "error"},
        )
        for crate in json.loads(bundle)["third_party_libraries"]:
            if not crate["package_name"].startswith("fuda"):
                crates[f"{crate['package_name']} v{crate['package_version']}"] = crate

    parts = [PREFACE]
    users_of: dict[str, list[str]] = {}
    for name, crate in sorted(crates.items()):
        parts.append(f"{name}: {crate['license']}")
        for text in dict.fromkeys(text.strip() for text in texts_of(crate)):
            users_of.setdefault(text, []).append(name)
    for text, users in users_of.items():
        parts.append(f"\n{'=' * 80}\n{', '.join(users)}\n\n{text}")
    if "firmware/boards" in folders:
        fonts = (ROOT / "firmware/FONT-NOTICES.txt").read_text("utf-8")
        parts.append(f"\n{'=' * 80}\n{fonts}")
    sys.stdout.buffer.write("\n".join(parts).encode())


if __name__ == "__main__":
    main()
