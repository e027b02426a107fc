#!/usr/bin/env python3
"""Makes the Unity package's tarball, with native libraries and their import settings."""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "ffi/unity"


class Plugin(NamedTuple):
    """Where Unity uses a library. Those that its editor loads have the compiler."""

    file: str
    platform: str
    cpu: str
    editor_os: str = ""


WINDOWS = Plugin("fuda_ffi.dll", "Standalone: Win64", "x86_64", "Windows")
MAC = Plugin("libfuda_ffi.dylib", "Standalone: OSXUniversal", "ARM64", "OSX")
LINUX = Plugin("libfuda_ffi.so", "Standalone: Linux64", "x86_64", "Linux")
ANDROID = Plugin("libfuda_ffi.so", "Android: Android", "ARM64")
PLUGINS = {
    "x86_64-pc-windows-msvc": WINDOWS,
    "x86_64-pc-windows-gnu": WINDOWS,
    "x86_64-unknown-linux-gnu": LINUX,
    "aarch64-apple-darwin": MAC,
    "x86_64-apple-darwin": MAC._replace(cpu="x86_64"),
    "aarch64-linux-android": ANDROID,
    "armv7-linux-androideabi": ANDROID._replace(cpu="ARMv7"),
    "aarch64-apple-ios": Plugin("libfuda_ffi.a", "iPhone: iOS", "ARM64"),
    "wasm32-unknown-emscripten": Plugin("libfuda_ffi.a", "WebGL: WebGL", "AnyCPU"),
}
IMPORTERS = {
    ".cs": "MonoImporter",
    ".asmdef": "AssemblyDefinitionImporter",
    ".md": "TextScriptImporter",
    ".json": "PackageManifestImporter",
}


def meta_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.meta")


def write_meta(root: Path, path: Path, settings: str) -> None:
    # Assets refer to each other by GUID, so each build must give the same one.
    name = f"org.fuda.engine/{path.relative_to(root).as_posix()}"
    guid = hashlib.sha256(name.encode()).hexdigest()[:32]
    meta_of(path).write_bytes(
        f"fileFormatVersion: 2\nguid: {guid}\n{settings}".encode()
    )


def add_metas(root: Path) -> None:
    """Gives a .meta to all that Unity imports and that has none."""
    for path in sorted(root.rglob("*")):
        is_hidden = any(part.endswith("~") for part in path.relative_to(root).parts)
        if is_hidden or path.suffix == ".meta" or meta_of(path).exists():
            continue
        kind = "folderAsset: yes\n" if path.is_dir() else ""
        importer = IMPORTERS.get(path.suffix, "DefaultImporter")
        version = "  serializedVersion: 2\n" if path.suffix == ".cs" else ""
        write_meta(root, path, f"{kind}{importer}:\n  externalObjects: {{}}\n{version}")


def import_settings(plugin: Plugin) -> str:
    def entry(platform: str, enabled: bool, **settings: str) -> str:
        lines = "".join(f"\n        {key}: {value}" for key, value in settings.items())
        return (
            f"  - first:\n      {platform}\n    second:\n"
            f"      enabled: {int(enabled)}\n      settings:{lines or ' {}'}\n"
        )

    in_editor = {"CPU": plugin.cpu, "OS": plugin.editor_os} if plugin.editor_os else {}
    return (
        "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  platformData:\n"
        + entry("Any: ", False)
        + entry(
            "Editor: Editor",
            bool(in_editor),
            DefaultValueInitialized="true",
            **in_editor,
        )
        + entry(plugin.platform, True, CPU=plugin.cpu)
    )


def build(target: str) -> Path:
    plugin = PLUGINS[target]
    profile = "library-with-compiler" if plugin.editor_os else "library"
    kind = "staticlib" if plugin.file.endswith(".a") else "cdylib"
    command = ["cargo", "rustc", "-p", "fuda-ffi", "--profile", profile]
    if not plugin.editor_os:
        command += ["--no-default-features", "--features", "session"]
    command += ["--crate-type", kind, "--target", target]
    print(*command, file=sys.stderr)
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(f"could not build for {target}: see the table in docs/unity.md")
    return (
        ROOT
        / os.environ.get("CARGO_TARGET_DIR", "target")
        / target
        / profile
        / plugin.file
    )


def add_library(root: Path, target: str, library: Path) -> None:
    plugin = PLUGINS[target]
    path = root / "Plugins" / plugin.platform.split()[-1] / plugin.cpu / plugin.file
    if path.exists():
        sys.exit(f"{target} is the second library for {plugin.platform.split()[-1]}")
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(library, path)
    write_meta(root, path, import_settings(plugin))


def make_tarball(folder: Path, libraries: list[str]) -> Path:
    wanted = [library.partition("=") for library in libraries]
    for target, _, file in wanted:
        if target not in PLUGINS:
            sys.exit(f"{target} is not one of: {', '.join(PLUGINS)}")
        if file and not Path(file).is_file():
            sys.exit(f"{file}: no such library")
    with tempfile.TemporaryDirectory() as work:
        root = shutil.copytree(PACKAGE, Path(work) / "package")
        for target, _, file in wanted:
            add_library(root, target, Path(file) if file else build(target))
        for licence in ROOT.glob("LICENSE-*"):
            shutil.copy(licence, root)
        notices = subprocess.check_output([sys.executable, ROOT / "ffi/notices.py"])
        (root / "Third Party Notices.md").write_bytes(notices)
        (root / "Documentation~").mkdir()
        shutil.copy(ROOT / "docs/unity.md", root / "Documentation~/index.md")
        add_metas(root)
        manifest = json.loads((root / "package.json").read_text())
        folder.mkdir(parents=True, exist_ok=True)
        tarball = folder / f"{manifest['name']}-{manifest['version']}.tgz"
        with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
            archive.add(root, "package")
    return tarball


def host_target() -> str:
    return subprocess.check_output(
        ["rustc", "--print", "host-tuple"], text=True
    ).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "libraries",
        nargs="*",
        metavar="TARGET[=FILE]",
        help="a Rust target to build, or a library built elsewhere; by default, this machine's",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=ROOT / "target", help="a folder"
    )
    parser.add_argument(
        "--metas", action="store_true", help="only add missing .meta files to ffi/unity"
    )
    arguments = parser.parse_args()
    if arguments.metas:
        add_metas(PACKAGE)
    else:
        print(make_tarball(arguments.output, arguments.libraries or [host_target()]))


if __name__ == "__main__":
    main()
