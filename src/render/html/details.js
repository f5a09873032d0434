// The pane beside the picture: what the chosen row is, how the walk came to it, its scores, and its source.

/**
 * The way from the row back to the start of the walk, each step a button.
 * @param {Row} row
 * @param {Walk} walk
 * @param {Choose} choose
 */
function breadcrumbs(row, { starts, chain, rowOf }, choose) {
  const ids = chain(row);
  if (ids.length < 2) return null;
  const steps = ids.slice(1).map((id) => button(shortName(id), () => choose(rowOf(id)), { title: id }));
  const isWhole = starts.has(ids[ids.length - 1]);
  return html("nav", { "aria-label": "The way back to the start" }, [
    ...steps.flatMap((step) => ["via ", step, " "]),
    isWhole ? null : "…",
  ]);
}

/**
 * A bar for each category in which the row has a score.
 * @param {Answer} answer
 * @param {Row} row
 */
function scorecard(answer, row) {
  const bars = answer.columns.flatMap((column) => {
    const score = cell(answer, row, column);
    if (column === "score" || typeof score !== "number") return [];
    const meter = html("meter", { value: score, max: 100, low: 60, high: 80, optimum: 100, "aria-label": column });
    return [html("div", {}, [html("span", {}, [column]), meter, html("span", {}, [String(score)])])];
  });
  return html("div", { class: "scores" }, bars);
}

/**
 * @param {Answer} answer
 * @param {Walk} walk
 * @param {Library} library
 * @param {Choose} choose
 */
function detailsPanel(answer, walk, library, choose) {
  const source = sourcePane(library);
  const about = html("div", { class: "about" });
  const panel = html("aside", { class: "panel", "aria-label": "The chosen row" }, [about, ...source.parts]);
  const isGraded = answer.columns.includes("grade") && answer.columns.includes("score");

  /** @param {Row} row */
  function heading(row) {
    const name = row.id ? shortName(row.id) : isGraded ? "The whole project" : counted(row.others.length, "member");
    const [grade, change] = [isGraded ? cell(answer, row, "grade") : null, changeOf(answer, row)];
    return html("h2", {}, [
      name,
      walk.starts.has(row.id) ? html("b", { class: "start" }, ["start"]) : null,
      grade ? html("b", { "data-grade": grade }, [`${grade} ${cell(answer, row, "score") ?? ""}`]) : null,
      change ? html("b", { "data-change": change }, [String(cell(answer, row, "change"))]) : null,
    ]);
  }

  /** @param {Row} row */
  function mark(row) {
    const { excerpts } = row;
    /** @param {number} at */
    function open(at) {
      press(tabs, at);
      source.show(excerpts[at]);
    }
    const tabs = excerpts.map(({ label, category }, at) =>
      button(label, () => open(at), { "data-category": category }),
    );
    const hadFocus = about.contains(document.activeElement);
    panel.dataset.change = changeOf(answer, row) ?? "";
    about.replaceChildren();
    fill(about, {}, [
      heading(row),
      breadcrumbs(row, walk, choose),
      isGraded ? scorecard(answer, row) : null,
      excerpts.length > 1 || excerpts[0]?.category ? html("div", { class: "tabs" }, tabs) : null,
    ]);
    about.scrollTop = 0;
    // A row in a file that is not shown opens at the line that led to it.
    open(
      Math.max(
        0,
        excerpts.findIndex(({ revision, marked }) => marked in library(revision)),
      ),
    );
    if (hadFocus) source.parts[1].focus({ preventScroll: true });
  }

  return { panel, mark };
}
