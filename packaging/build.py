#!/usr/bin/env python3
"""Packs the tql binary as a Python wheel and as npm packages. It needs Python 3.11, and publishes nothing."""

import argparse
import base64
import gzip
import hashlib
import io
import json
import re
import struct
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CRATE = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]
NAME, VERSION = CRATE["name"], CRATE["version"]
# Those of the release workflow, in npm's words.
RELEASED = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"]


class Platform(NamedTuple):
    os: str
    cpu: str
    wheel_tag: str
    libc: str | None = None

    @property
    def program(self) -> str:
        return "tql.exe" if self.os == "win32" else "tql"


def platform_of(binary: bytes) -> Platform:
    """Reads from the binary where it runs, so that no installer puts it on a system that cannot start it."""
    if binary.startswith(b"\x7fELF"):
        cpu, machine = {62: ("x64", "x86_64"), 183: ("arm64", "aarch64")}[struct.unpack_from("<H", binary, 18)[0]]
        glibc = max(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", binary)), default=None)
        if glibc is None:
            return Platform("linux", cpu, f"linux_{machine}")
        return Platform("linux", cpu, f"manylinux_2_{max(glibc, 17)}_{machine}", "glibc")
    if binary.startswith(b"\xcf\xfa\xed\xfe"):
        cpu, machine = {7: ("x64", "x86_64"), 12: ("arm64", "arm64")}[binary[4]]
        return Platform("darwin", cpu, f"macosx_11_0_{machine}")
    if binary.startswith(b"MZ"):
        (header,) = struct.unpack_from("<I", binary, 0x3C)
        cpu, machine = {0x8664: ("x64", "amd64"), 0xAA64: ("arm64", "arm64")}[struct.unpack_from("<H", binary, header + 4)[0]]
        return Platform("win32", cpu, f"win_{machine}")
    raise LookupError


def mode(path: str) -> int:
    return 0o755 if "/bin/" in path or "/scripts/" in path else 0o644


def wheel(binary: bytes, platform: Platform, out: Path) -> Path:
    """The binary is one of the wheel's scripts, so that it lands on PATH and starts without Python."""
    stem, tag = f"{NAME.replace('-', '_')}-{VERSION}", f"py3-none-{platform.wheel_tag}"
    metadata = (
        f"Metadata-Version: 2.4\nName: {NAME}\nVersion: {VERSION}\nSummary: {CRATE['description']}\n"
        f"License-Expression: {CRATE['license']}\nLicense-File: LICENSE\nDescription-Content-Type: text/markdown\n\n"
    )
    files = {
        f"{stem}.data/scripts/{platform.program}": binary,
        f"{stem}.dist-info/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{stem}.dist-info/METADATA": metadata.encode() + (ROOT / "README.md").read_bytes(),
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nGenerator: tql\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
    }
    digests = {path: base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=") for path, data in files.items()}
    record = "".join(f"{path},sha256={digests[path].decode()},{len(data)}\n" for path, data in files.items())
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    target = out / f"{stem}-{tag}.whl"
    with zipfile.ZipFile(target, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            # A regular file with Unix permissions, whichever system packs it.
            entry.create_system, entry.external_attr = 3, (0o100000 | mode(path)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return target


def npm(name: str, fields: dict[str, object], program: str, content: bytes, out: Path) -> Path:
    shared = {key: CRATE[key] for key in ("version", "description", "license", "keywords")}
    manifest = {"name": name, **shared, "bin": {"tql": f"bin/{program}"}, **fields}
    files = {
        "package/package.json": f"{json.dumps(manifest, indent=2)}\n".encode(),
        f"package/bin/{program}": content,
        **{f"package/{text}": (ROOT / text).read_bytes() for text in ("LICENSE", "README.md")},
    }
    target = out / f"{name.lstrip('@').replace('/', '-')}-{VERSION}.tgz"
    with gzip.GzipFile(target, "wb", 6, mtime=0) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
        for path, data in files.items():
            entry = tarfile.TarInfo(path)
            entry.size, entry.mode = len(data), mode(path)
            archive.addfile(entry, io.BytesIO(data))
    return target


def npm_binary(binary: bytes, platform: Platform, out: Path) -> Path:
    """One platform's package. It works by itself, and runs no script when it is installed."""
    fields = {"os": [platform.os], "cpu": [platform.cpu], "preferUnplugged": True}
    fields |= {"libc": [platform.libc]} if platform.libc else {}
    return npm(f"@{NAME}/{platform.os}-{platform.cpu}", fields, platform.program, binary, out)


def npm_launcher(out: Path) -> Path:
    """The one name for all platforms, for a registry. npm fetches only the dependency that fits."""
    fields = {"optionalDependencies": {f"@{NAME}/{platform}": VERSION for platform in RELEASED}}
    return npm(NAME, fields, "tql.js", (ROOT / "packaging/tql.js").read_bytes().replace(b"\r\n", b"\n"), out)


def compile_binary() -> Path:
    command = ["cargo", "build", "--release", "--locked", "--bin", "tql", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return Path(next(filter(None, (json.loads(line).get("executable") for line in messages))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a tql that is already built (default: build one with cargo)")
    parser.add_argument("--out", type=Path, default=ROOT / "target/packages", help="default: target/packages")
    args = parser.parse_args()
    path = args.binary or compile_binary()
    binary = path.read_bytes()
    try:
        platform = platform_of(binary)
    except (LookupError, struct.error):
        sys.exit(f"error: {path} is no program for Linux, macOS or Windows on x86-64 or ARM64")
    args.out.mkdir(parents=True, exist_ok=True)
    print(wheel(binary, platform, args.out), npm_binary(binary, platform, args.out), npm_launcher(args.out), sep="\n")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
