// Starts the Chromium on PATH, with no network, through the Playwright that `.ci/run` installs in `target/viewers`.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

export const installed = createRequire(new URL("../../target/viewers/", import.meta.url));

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND",
  ];
  return installed("playwright-core").chromium.launch({ executablePath, args });
}
