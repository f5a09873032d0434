// The page: a section for each answer, whose picture, table and source follow one filter and one chosen row.

/**
 * @param {Answer} answer
 * @param {Walk} walk
 * @param {Choose} choose
 */
function chartOf(answer, walk, choose) {
  switch (answer.chart?.type) {
    case "graph":
      return graphChart(answer, answer.chart, walk, choose);
    case "treemap":
      return treemapChart(answer, answer.chart, choose);
    case "matrix":
      return matrixChart(answer, choose);
    case "trend":
      return trendChart(answer, choose);
    default:
      return null;
  }
}

/**
 * The panels of an answer that has rows, the controls for them, and a function that fills them once they are on the page.
 * @param {Answer} answer
 * @param {Library} library
 */
function explorer(answer, library) {
  const walk = walkOf(answer);
  const chart = chartOf(answer, walk, chooseAndShow);
  const table = tablePanel(answer, chooseAndShow);
  const hasSource = answer.rows.some((row) => row.excerpts.length);
  const details = hasSource ? detailsPanel(answer, walk, library, choose) : null;
  const layout = { class: table.isWide ? "panels wide" : "panels", "data-chart": answer.chart?.type ?? null };
  const panels = html(
    "div",
    layout,
    [chart, table, details].map((part) => part?.panel ?? null),
  );
  const filter = html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the rows" });
  const count = html("output");
  const toggle = button("Picture", () => ((wantsChart = Boolean(chart?.panel.hidden)), refresh()));
  const searchable = new Map(answer.rows.map((row) => [row, row.cells.join("\n").toLowerCase()]));
  const [start] = walk.starts;
  let chosen = start && walk.rowOf(start).excerpts.length ? walk.rowOf(start) : answer.rows[0];
  /** The reader's wish, once there is one. Until then the picture shows if it says much. @type {boolean | undefined} */
  let wantsChart;

  /** @param {Row} row */
  function choose(row) {
    chosen = row;
    for (const part of [chart, table, details]) part?.mark(row);
  }

  /** In a narrow window the source may be out of sight. @param {Row} row */
  function chooseAndShow(row) {
    choose(row);
    details?.panel.scrollIntoView({ block: "nearest" });
  }

  function refresh() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const rows = answer.rows.filter((row) => words.every((word) => searchable.get(row)?.includes(word)));
    const isFiltered = rows.length < answer.rows.length;
    count.value = isFiltered ? `${rows.length} of ${answer.rows.length}` : "";
    table.draw(rows);
    if (chart) {
      const saysMuch = chart.draw(rows);
      chart.panel.hidden = !(wantsChart ?? saysMuch);
      toggle.ariaPressed = String(!chart.panel.hidden);
    }
    choose(isFiltered && !rows.includes(chosen) ? (rows[0] ?? chosen) : chosen);
  }

  filter.addEventListener("input", refresh);
  return { panels, controls: html("div", { class: "controls" }, [count, filter, chart && toggle]), refresh };
}

/**
 * @param {HTMLElement} main
 * @param {Answer} answer
 * @param {Library} library
 */
function addSection(main, answer, library) {
  const rows = answer.rows.length ? explorer(answer, library) : null;
  const header = html("header", {}, [
    html("h1", {}, [answer.title]),
    html("b", { "data-verdict": answer.verdict }, [answer.verdict]),
    html("span", { class: "summary" }, [answer.summary]),
    rows?.controls ?? null,
  ]);
  main.append(
    html("section", {}, [
      header,
      answer.doc ? html("p", {}, [answer.doc]) : null,
      ...answer.notes.map((note) => html("p", { class: "note" }, [note])),
      answer.document ? html("pre", { class: "panel document", tabindex: 0 }, [answer.document]) : null,
      rows?.panels ?? null,
    ]),
  );
  rows?.refresh();
}

/** @type {{answers: Answer[], listings: Listing[]}} */
const { answers, listings } = JSON.parse(document.getElementById("data")?.textContent ?? "");
const [main, library] = [html("main"), libraryOf(listings)];
document.title = `${answers.length === 1 ? answers[0].title : `${answers.length} results`} · tql`;
document.body.append(main, arrowheads());
for (const answer of answers) addSection(main, answer, library);
