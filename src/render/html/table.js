// The table of rows. It sorts all of them, and builds only those that are scrolled to.

const ROWS_AT_A_TIME = 200;
/** A column with a longer text than this wraps, or if it has paths, shows their ends. */
const WIDEST_COLUMN = 34;
/** The characters that fit in a table with the source beside it. */
const WIDEST_TABLE = 108;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * What has no value comes last in either order. A file that `health` cannot score has the grade `-`.
 * @param {Cell} a
 * @param {Cell} b
 * @param {1 | -1} direction
 */
function compareCells(a, b, direction) {
  const [lacksA, lacksB] = [a, b].map((value) => Number(value === null || value === "" || value === "-"));
  const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
  return lacksA || lacksB ? lacksA - lacksB : order * direction;
}

/**
 * The columns that have something to show. `old_x` is shown within `x`.
 * @param {Answer} answer
 */
function shownColumns(answer) {
  /** @param {string} column */
  const isMerged = (column) =>
    answer.columns.includes("change") && answer.columns.some((own) => `old_${own}` === column);
  /** @param {string} column */
  const isFilled = (column) => answer.rows.some((row) => (cell(answer, row, column) ?? "") !== "");
  return answer.columns.filter((column) => !isMerged(column) && (isFilled(column) || isFilled(`old_${column}`)));
}

/**
 * The new text, with the stretch of words that differs from the old one.
 * @param {string} before
 * @param {string} after
 * @returns {Children}
 */
function difference(before, after) {
  const [old, now] = [before, after].map((text) => Array.from(text.match(/[\p{L}\p{N}_.]+|./gsu) ?? []));
  let [start, end] = ["", ""];
  while (old.length && old[0] === now[0]) ((start += old.shift()), now.shift());
  while (old.length && old.at(-1) === now.at(-1)) ((end = old.pop() + end), now.pop());
  return [
    start,
    old.length ? html("del", {}, [old.join("")]) : null,
    now.length ? html("ins", {}, [now.join("")]) : null,
    end,
  ];
}

/**
 * @param {Answer} answer
 * @param {Row} row
 * @param {string} column
 * @returns {Children}
 */
function cellContent(answer, row, column) {
  const [value, old] = [column, `old_${column}`].map((name) => String(cell(answer, row, name) ?? ""));
  if (old && changeOf(answer, row)) return difference(old, value);
  if (column === "file") return [html("bdi", { title: value }, [value])];
  if (column === "grade") return [html("b", { "data-grade": value }, [value])];
  if (column === "change") return [html("b", { "data-change": changeOf(answer, row) }, [value])];
  if (column === "breaking" && value === "true") return [html("b", { class: "breaking" }, ["breaking"])];
  return [column === "breaking" && value === "false" ? "no" : value];
}

/**
 * @param {Answer} answer
 * @param {Choose} choose
 */
function tablePanel(answer, choose) {
  // The pane beside a treemap lists the faults.
  const columns = shownColumns(answer).filter((column) => column !== "worst" || answer.chart?.type !== "treemap");
  const widths = columns.map((column) =>
    answer.rows.reduce((most, row) => Math.max(most, String(cell(answer, row, column)).length), column.length),
  );
  const styles = columns.map((column, at) => {
    if (isNumeric(answer, column)) return "number";
    return widths[at] <= WIDEST_COLUMN ? null : column === "file" ? "path" : "long";
  });
  const body = html("tbody");
  const end = html("div", { class: "end" });
  /** @type {(a: Row, b: Row) => number} */
  let order = () => 0;
  /** @type {Row[]} */
  let shown = [];
  /** @type {Row | undefined} */
  let chosen;

  /** @param {Row} row */
  function line(row) {
    const cells = columns.map((column, at) =>
      html("td", { class: styles[at] }, [html("div", {}, cellContent(answer, row, column))]),
    );
    const element = html("tr", { tabindex: -1, "data-change": changeOf(answer, row) }, cells);
    element.addEventListener("click", () => choose(row));
    return element;
  }

  /** @param {number} count */
  function extend(count = body.rows.length + ROWS_AT_A_TIME) {
    for (const row of shown.slice(body.rows.length, count)) body.append(line(row));
  }

  /** Only one row is a stop for Tab, so that Tab leaves the table with the choice as it is. */
  function showChoice() {
    const at = chosen ? shown.indexOf(chosen) : -1;
    if (at >= body.rows.length) extend(at + ROWS_AT_A_TIME);
    for (const former of body.querySelectorAll("[tabindex='0']"))
      fill(former, { tabindex: -1, "aria-selected": "false" }, []);
    const element = body.rows[Math.max(at, 0)];
    return element && fill(element, { tabindex: 0, "aria-selected": String(at >= 0) }, []);
  }

  /** @param {Row[]} rows */
  function draw(rows) {
    shown = rows.toSorted(order);
    body.replaceChildren();
    scroller.scrollTop = 0;
    end.textContent = rows.length ? "" : "No row has all these words.";
    extend();
    showChoice();
  }

  /** @param {Row} row */
  function mark(row) {
    chosen = row;
    const element = showChoice();
    if (shown.includes(row)) scrollWithin(scroller, element, head.clientHeight);
  }

  /** @param {number} at */
  function sortBy(at) {
    const former = headings[at].ariaSort;
    const descending = former ? former === "ascending" : styles[at] === "number";
    for (const heading of headings) heading.ariaSort = null;
    headings[at].ariaSort = descending ? "descending" : "ascending";
    order = (a, b) => compareCells(cell(answer, a, columns[at]), cell(answer, b, columns[at]), descending ? -1 : 1);
    draw(shown);
  }

  body.addEventListener("keydown", (event) => {
    const at = chosen ? shown.indexOf(chosen) : -1;
    /** @type {Record<string, number>} */
    const targets = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + 10,
      PageUp: at - 10,
      Home: 0,
      End: Infinity,
      Enter: at,
    };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(shown[clamp(targets[event.key], 0, shown.length - 1)]);
    showChoice().focus();
  });

  const headings = columns.map((name, at) => html("th", { class: styles[at] }, [button(name, () => sortBy(at))]));
  const head = html("thead", {}, [html("tr", {}, headings)]);
  const scroller = html("div", { class: "panel rows" }, [
    html("table", { role: "grid", "aria-label": "Rows" }, [head, body]),
    end,
  ]);
  new IntersectionObserver(([entry]) => entry.isIntersecting && extend(), {
    root: scroller,
    rootMargin: "400px",
  }).observe(end);
  const isWide = widths.reduce((sum, width) => sum + Math.min(width, WIDEST_COLUMN) + 3, 0) > WIDEST_TABLE;
  return { panel: scroller, isWide, draw, mark };
}
