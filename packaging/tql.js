#!/usr/bin/env node
// Starts the binary of the package that npm chose for this platform.
"use strict";

const { spawn } = require("node:child_process");

const name = `@tql-cli/${process.platform}-${process.arch}`;

/** @type {(message: string) => never} */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

/** @returns {string} */
function binary() {
  try {
    return require.resolve(`${name}/bin/${process.platform === "win32" ? "tql.exe" : "tql"}`);
  } catch {
    fail(`tql's binary is in the package ${name}, which is not installed`);
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot start tql: ${error.message}`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal]));
// The terminal sends Ctrl-C to tql as well, whose REPL outlives it.
process.on("SIGINT", () => {});
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
