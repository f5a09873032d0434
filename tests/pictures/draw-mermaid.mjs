// Has Mermaid itself draw each diagram of `diagrams.json`, and prints the text that it shows for each.

import { readFileSync } from "node:fs";
import { installed, launch } from "./browser.mjs";

async function draw(diagrams) {
  const shown = [];
  for (const [at, diagram] of diagrams.entries()) {
    const holder = document.createElement("div");
    holder.innerHTML = (await mermaid.render(`diagram${at}`, diagram)).svg;
    shown.push([...holder.querySelectorAll("text, foreignObject")].map((label) => label.textContent).join("\n"));
  }
  return shown;
}

const browser = await launch();
try {
  const page = await browser.newPage();
  await page.addScriptTag({ path: installed.resolve("mermaid/dist/mermaid.min.js") });
  console.log(JSON.stringify(await page.evaluate(draw, JSON.parse(readFileSync("diagrams.json", "utf8")))));
} finally {
  await browser.close();
}
