// The data that the page is given, and what can be read from its rows.

/** @typedef {string | number | null} Cell */
/** @typedef {{file: string, commit: string | null}} Revision */
/** @typedef {Record<number, string>} Lines */
/** @typedef {{revision: Revision, lines: Lines}} Listing */
/** @typedef {{label: string, category: string | null, revision: Revision, first: number, last: number, marked: number}} Excerpt */
/** @typedef {[x: number, y: number, width: number, height: number]} Frame */

/**
 * @typedef {object} Row
 * @property {string | null} id The symbol that it is or lies in.
 * @property {string[]} others The target of a use, or the members of a group.
 * @property {string | null} via The symbol from which a walk came to it.
 * @property {Cell[]} cells None for a box of the graph that is no row.
 * @property {Excerpt[]} excerpts
 */

/**
 * @typedef {object} Answer
 * @property {string} title
 * @property {string} doc
 * @property {string} verdict
 * @property {string} summary
 * @property {string[]} notes
 * @property {string | null} document
 * @property {string[]} columns
 * @property {Row[]} rows
 * @property {Graph | Treemap | {type: "matrix"} | {type: "trend"} | null} chart
 */

/**
 * A picture of an answer's rows.
 * @typedef {object} Chart
 * @property {HTMLElement} panel
 * @property {(rows: Row[]) => boolean} draw Draws the rows that the filter leaves, and tells if that says much.
 * @property {(row: Row) => void} mark Points out the chosen row.
 */

/** @typedef {(row: Row) => void} Choose */

/** @type {(answer: Answer, row: Row, column: string) => Cell} */
const cell = (answer, row, column) => row.cells[answer.columns.indexOf(column)] ?? null;

/** @type {(answer: Answer, column: string) => boolean} */
const isNumeric = (answer, column) => answer.rows.some((row) => typeof cell(answer, row, column) === "number");

/** An id without its file. @type {(id: string) => string} */
const shortName = (id) => id.replace(/^.*?::/s, "");

/**
 * The colour of a row that tells of a change.
 * @param {Answer} answer
 * @param {Row} row
 */
function changeOf(answer, row) {
  const change = cell(answer, row, "change");
  if (!change) return null;
  return change === "added" ? "added" : change === "deleted" || change === "removed" ? "deleted" : "changed";
}

/**
 * Where the answer's walk starts, and the way back there from each row.
 * @param {Answer} answer
 */
function walkOf(answer) {
  /** @type {Map<string | null, Row>} */
  const rows = new Map(answer.rows.toReversed().map((row) => [row.id, row]));
  const depths = answer.rows.map((row) => cell(answer, row, "depth"));
  const starts = new Set(
    answer.rows.flatMap(({ id, via }, at) => [depths[at] === 0 ? id : depths[at] === 1 ? via : null]),
  );
  starts.delete(null);

  /**
   * The row's id, then those that led to it. It stops short of a start where the query dropped a row on the way.
   * @param {Row} row
   */
  function chain(row) {
    const ids = row.id ? [row.id] : [];
    for (let via = row.via; via && !ids.includes(via); via = starts.has(via) ? null : (rows.get(via)?.via ?? null)) {
      ids.push(via);
    }
    return ids;
  }

  /**
   * The row of a symbol, or a stand-in if it has none.
   * @param {string} id
   * @returns {Row}
   */
  function rowOf(id) {
    const excerpt = answer.chart?.type === "graph" && answer.chart.nodes.find((node) => node.id === id)?.excerpt;
    return rows.get(id) ?? { id, others: [], via: null, cells: [], excerpts: excerpt ? [excerpt] : [] };
  }

  return { starts, chain, rowOf };
}

/** @typedef {ReturnType<typeof walkOf>} Walk */
