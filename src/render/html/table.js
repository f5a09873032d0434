// The table of rows. It sorts and filters all of them, and builds only those that are scrolled to.

/** @typedef {string | number | null} Cell */
/** @typedef {{id: string | null, place: Place | null, cells: Cell[]}} Row */

const ROWS_AT_A_TIME = 200;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * @param {Cell} a
 * @param {Cell} b
 */
function compareCells(a, b) {
  return typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a ?? ""), String(b ?? ""));
}

/**
 * @param {string[]} columns
 * @param {Row[]} rows
 * @param {(id: string | null, place: Place | null) => void} select
 */
function table(columns, rows, select) {
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the rows" });
  const count = html("output");
  const body = html("tbody");
  const end = html("div", { class: "end" });
  const searchable = new Map(rows.map((row) => [row, row.cells.join("\n").toLowerCase()]));
  const alignments = columns.map((_, at) => (rows.some((row) => typeof row.cells[at] === "number") ? "number" : "text"));
  let sorted = rows;
  let shown = rows;

  /** @param {Row} row */
  function line(row) {
    const cells = row.cells.map((cell, at) => html("td", { class: alignments[at] }, [String(cell ?? "")]));
    const element = html("tr", { tabindex: 0 }, cells);
    element.addEventListener("focus", () => select(row.id, row.place));
    return element;
  }

  function extend() {
    body.append(...shown.slice(body.rows.length, body.rows.length + ROWS_AT_A_TIME).map(line));
  }

  function refresh() {
    const words = filter.value.toLowerCase().split(/\s+/);
    shown = sorted.filter((row) => words.every((word) => searchable.get(row)?.includes(word)));
    count.value = shown.length < rows.length ? `${shown.length} of ${rows.length}` : "";
    body.replaceChildren();
    scroller.scrollTop = 0;
    extend();
  }

  /** @param {number} at */
  function sortBy(at) {
    const order = headings[at].ariaSort;
    const descending = order ? order === "ascending" : alignments[at] === "number";
    for (const heading of headings) heading.ariaSort = null;
    headings[at].ariaSort = descending ? "descending" : "ascending";
    sorted = [...rows].sort((a, b) => compareCells(a.cells[at], b.cells[at]) * (descending ? -1 : 1));
    refresh();
  }

  const headings = columns.map((name, at) => html("th", { class: alignments[at] }, [button(name, () => sortBy(at))]));
  const grid = html("table", {}, [html("thead", {}, [html("tr", {}, headings)]), body]);
  const scroller = html("div", { class: "scroller" }, [grid, end]);
  new IntersectionObserver(([entry]) => entry.isIntersecting && extend(), { root: scroller, rootMargin: "400px" }).observe(end);
  filter.addEventListener("input", refresh);
  refresh();
  return html("div", { class: "panel" }, [html("div", { class: "bar" }, [filter, count]), scroller]);
}
