#!/usr/bin/env python3
"""Installs each package of a folder from its file, outside the checkout and offline, and uses it as a user would."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

QUERY = "#greet | callers"


def run(*command: str | Path, **options: Any) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=600, check=True, **options)
    return done.stdout


def ask_server(command: list[str], **options: Any) -> str:
    """Gives the MCP server's reply to the query."""
    client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "check", "version": "1"}}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options) as server:

        def send(**message: object) -> str:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return server.stdout.readline() if "id" in message else ""

        send(id=1, method="initialize", params=client)
        send(method="notifications/initialized")
        return send(id=2, method="tools/call", params={"name": "query", "arguments": {"tql": QUERY}})


def check(label: str, folder: Path, programs: Path) -> None:
    tql = shutil.which("tql", path=programs)
    (folder / "project").mkdir()
    (folder / "project/app.py").write_text("def greet(): ...\ndef welcome(): greet()\n")
    options = {"cwd": folder / "project", "env": os.environ | {"TQL_CACHE_DIR": str(folder / "index")}}
    for answer in run(tql, "query", QUERY, **options), ask_server([tql, "mcp"], **options):
        assert "welcome" in answer, f"{label}: {answer}"
    assert subprocess.run([tql, "query", "|"], capture_output=True, **options).returncode == 2, f"{label}: no error"
    print(f"{label}: ok")


def with_pip(folder: Path, wheel: Path) -> None:
    run(sys.executable, "-m", "pip", "install", "--no-index", "--quiet", "--target", folder / "site", wheel)
    check(wheel.name, folder, folder / "site/bin")


def with_npm(folder: Path, *packages: Path) -> None:
    options = ["--offline", "--no-audit", "--no-fund", "--cache", folder / "npm", "--prefix", folder]
    run(shutil.which("npm") or "npm", "install", *options, *packages)
    check(" with ".join(package.name for package in packages), folder, folder / "node_modules/.bin")


def main() -> None:
    packages = Path(sys.argv[1]).resolve()
    (wheel,), (binary,), (launcher,) = (packages.glob(it) for it in ("*.whl", "tql-cli-[a-z]*.tgz", "tql-cli-[0-9]*.tgz"))
    for install, *files in (with_pip, wheel), (with_npm, binary), (with_npm, launcher, binary):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            install(Path(folder), *files)


if __name__ == "__main__":
    main()
