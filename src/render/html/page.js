// The page: a section for each answer, with its picture, its table and the source of what is selected.

/** @typedef {{file: string, line: number, focus?: number | null}} Place */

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
 * @property {Graph | null} graph
 * @property {Treemap | null} treemap
 * @property {Record<string, Record<number, string>>} excerpts
 */

const LINES_BEFORE = 3;
const LINES_AFTER = 40;

/**
 * The stretch of known lines around the place, or around its focus, such as the line that makes a call.
 * @param {Record<number, string>} lines
 * @param {Place} place
 */
function excerpt(lines, { file, line, focus }) {
  const marked = focus ?? line;
  const top = marked - line < LINES_AFTER / 2 ? Math.min(line, marked) : marked;
  let first = marked;
  while (first > top - LINES_BEFORE && first - 1 in lines) first--;
  const listing = html("pre");
  for (let at = first; at in lines && at <= marked + LINES_AFTER; at++) {
    listing.append(html("div", { "data-line": at, class: at === marked ? "marked" : "" }, [lines[at]]));
  }
  return [html("div", { class: "bar" }, [html("code", {}, [`${file}:${marked}`])]), listing];
}

/** @param {Answer} answer */
function section(answer) {
  const source = html("aside", { class: "panel", hidden: "" });

  /**
   * @param {string | null} id
   * @param {Place | null} place
   */
  function showSource(id, place) {
    const best = place && (answer.rows.find((row) => row.id === id && row.place?.line === place.line)?.place ?? place);
    if (!best || !Object.hasOwn(answer.excerpts, best.file)) return;
    source.replaceChildren(...excerpt(answer.excerpts[best.file], best));
    source.hidden = false;
  }

  /** @type {typeof showSource} */
  function select(id, place) {
    graph?.highlight(id);
    showSource(id, place);
  }

  const graph = answer.graph ? graphPanel(answer.graph, select) : null;
  const picture = answer.treemap ? treemapPanel(answer.treemap, select) : graph?.panel;
  const rows = answer.rows.length ? table(answer.columns, answer.rows, select) : null;
  const parts = [
    html("header", {}, [
      html("h1", {}, [answer.title]),
      html("span", { class: "verdict", "data-verdict": answer.verdict }, [answer.verdict]),
      html("span", { class: "summary" }, [answer.summary]),
    ]),
    answer.doc ? html("p", {}, [answer.doc]) : null,
    ...answer.notes.map((note) => html("p", { class: "note" }, [note])),
    picture ? html("div", { class: "split above" }, [picture, source]) : null,
    answer.document ? html("pre", { class: "panel document" }, [answer.document]) : null,
    rows && !picture ? html("div", { class: "split" }, [rows, source]) : rows,
  ];
  if (answer.rows.length) showSource(answer.rows[0].id, answer.rows[0].place);
  return html("section", {}, parts.flatMap((part) => part ?? []));
}

/** @type {Answer[]} */
const answers = JSON.parse(document.getElementById("answers")?.textContent ?? "[]");
document.title = `${answers.length === 1 ? answers[0].title : `${answers.length} results`} · tql`;
document.body.append(html("main", {}, answers.map(section)));
