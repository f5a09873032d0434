// Counts by `from` and `to` as a dependency structure matrix: each folder has a line and a column.

const MOST_FOLDERS = 60;

/**
 * @param {Answer} answer
 * @param {Choose} choose
 * @returns {Chart}
 */
function matrixChart(answer, choose) {
  const legend = html("span", { class: "legend" });
  const scroller = html("div", { class: "matrix", tabindex: 0, role: "region", "aria-label": "The matrix" });
  /** @type {(row: Row) => [from: string, to: string, count: number]} */
  const read = (row) => [
    String(cell(answer, row, "from")),
    String(cell(answer, row, "to")),
    Number(cell(answer, row, "count")),
  ];
  /** @type {(from: string, to: string) => string} */
  const key = (from, to) => JSON.stringify([from, to]);
  const pairs = new Set(
    answer.rows
      .filter((row) => changeOf(answer, row) !== "deleted")
      .map(read)
      .map(([from, to]) => key(from, to)),
  );
  const most = answer.rows.reduce((most, row) => Math.max(most, read(row)[2]), 1);
  /** @type {Map<Row, HTMLElement>} */
  const elements = new Map();

  /** @type {(name: string, scope: string) => HTMLElement} */
  const heading = (name, scope) => html("th", { scope, title: name }, [html("div", {}, [html("bdi", {}, [name])])]);

  /** @param {Row} row */
  function square(row) {
    const [from, to, count] = read(row);
    const change = changeOf(answer, row);
    const isMutual = !change && pairs.has(key(to, from));
    // On a linear scale, one heavy pair would leave all others white.
    const style = `--share: ${Math.round(12 + (48 * Math.log1p(count)) / Math.log1p(most))}%`;
    const attributes = {
      class: isMutual ? "used mutual" : "used",
      "data-change": change,
      style,
      title: `${from} → ${to}: ${count}`,
    };
    const element = html("td", attributes, [String(count)]);
    element.addEventListener("click", () => choose(row));
    elements.set(row, element);
    return element;
  }

  /** @param {Row[]} rows */
  function draw(rows) {
    /** @type {Map<string, number>} */
    const weights = new Map();
    for (const [from, to, count] of rows.map(read))
      for (const name of [from, to]) weights.set(name, (weights.get(name) ?? 0) + count);
    const names = [...weights]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_FOLDERS)
      .map(([name]) => name)
      .sort(collator.compare);
    const byPair = new Map(rows.map((row) => [key(read(row)[0], read(row)[1]), row]));
    elements.clear();
    const lines = names.map((from) => {
      const squares = names.map((to) => {
        const row = byPair.get(key(from, to));
        return row ? square(row) : html("td", { class: from === to ? "self" : null });
      });
      return html("tr", {}, [heading(from, "row"), ...squares]);
    });
    const headings = names.map((to) => heading(to, "col"));
    const head = html("thead", {}, [html("tr", {}, [html("th", {}, ["from ↓ to →"]), ...headings])]);
    scroller.replaceChildren(html("table", {}, [head, html("tbody", {}, lines)]));
    const mutual = scroller.querySelector(".mutual") ? " Orange pairs use each other." : "";
    const rest = names.length < weights.size ? ` Shows the ${names.length} busiest of ${weights.size}.` : "";
    legend.textContent = `How often the folder on the left uses the one above.${mutual}${rest}`;
    return rows.length > 0;
  }

  /** @param {Row} row */
  function mark(row) {
    for (const [other, element] of elements) element.classList.toggle("chosen", other === row);
    const [element, corner] = [elements.get(row), scroller.querySelector("th")];
    if (!element || !corner) return;
    scrollWithin(scroller, element, corner.offsetHeight);
    const [least, most] = [
      element.offsetLeft + element.offsetWidth - scroller.clientWidth,
      element.offsetLeft - corner.offsetWidth,
    ];
    scroller.scrollLeft = clamp(scroller.scrollLeft, least, most);
  }

  return {
    panel: html("div", { class: "panel chart" }, [html("div", { class: "bar" }, [legend]), scroller]),
    draw,
    mark,
  };
}
