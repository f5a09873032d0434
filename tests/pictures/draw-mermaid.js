// Has Mermaid itself draw each of `diagrams`, and gives the text that it shows, or its error.

/** @type {{diagrams: string[], mermaid: {render(id: string, text: string): Promise<{svg: string}>}}} */
const { diagrams, mermaid } = /** @type {any} */ (globalThis);

async function observe() {
  const shown = [];
  for (const [at, diagram] of diagrams.entries()) {
    const holder = document.createElement("div");
    holder.innerHTML = (await mermaid.render(`diagram${at}`, diagram)).svg;
    shown.push([...holder.querySelectorAll("text, foreignObject")].map((label) => label.textContent).join("\n"));
  }
  return shown;
}
