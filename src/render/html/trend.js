// Numbers by commit as a line chart: one measure at a time, with a line for each thing that the rows tell apart.

const MOST_LINES = 8;
const PADDING = { left: 60, right: 28, top: 16, bottom: 30 };
/** The room that a date needs on the axis. */
const DATE_WIDTH = 96;

/**
 * Round values that span those from `least` to `most`.
 * @param {number[]} values
 */
function ticks(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max((most - least || Math.abs(most) || 1) / 5, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(12)),
  );
}

/**
 * @param {Answer} answer
 * @param {Choose} choose
 * @returns {Chart | null} Nothing if the rows have no number, or no text tells apart those of one commit.
 */
function trendChart(answer, choose) {
  /** @type {(row: Row, columns: string[]) => string} */
  const text = (row, columns) => columns.map((column) => cell(answer, row, column)).join(" ");
  const measures = shownColumns(answer).filter((column) => isNumeric(answer, column));
  const texts = shownColumns(answer).filter((column) => ![...measures, "commit", "date"].includes(column));
  const naming = [[], ...texts.map((_, at) => texts.slice(0, at + 1))].find(
    (columns) => new Set(answer.rows.map((row) => text(row, ["commit", ...columns]))).size === answer.rows.length,
  );
  if (!naming || !measures.length) return null;

  const byDate = answer.rows.toSorted((a, b) => collator.compare(text(a, ["date"]), text(b, ["date"])));
  const commits = [...new Map(byDate.map((row) => [text(row, ["commit"]), text(row, ["date"])]))];
  // Commits of one day cannot be placed by their dates, so then all are evenly spaced.
  const days = commits.map(([, date]) => Date.parse(date));
  const times = days.every((day, at) => day > (days[at - 1] ?? -Infinity)) ? days : commits.map((_, at) => at);
  const surface = svg("svg", { class: "trend", role: "img", "aria-label": "A line chart of the rows" });
  const legend = html("span", { class: "legend" });
  const switches = measures.map((name, at) => button(name, () => ((measure = at), paint())));
  let [measure, shown] = [0, answer.rows];
  /** @type {Row | undefined} */
  let chosen;

  /** @param {Row} row */
  const value = (row) => cell(answer, row, measures[measure]);

  /** For each name, its row at each commit. The highest lines come first. */
  function series() {
    const places = new Map(commits.map(([commit], at) => [commit, at]));
    /** @type {Map<string, (Row | undefined)[]>} */
    const lines = new Map();
    for (const row of shown
      .filter((row) => typeof value(row) === "number")
      .sort((a, b) => Number(value(b)) - Number(value(a)))) {
      const name = text(row, naming ?? []);
      const line = lines.get(name) ?? commits.map(() => undefined);
      lines.set(name, line.with(places.get(text(row, ["commit"])) ?? 0, row));
    }
    return [...lines];
  }

  function paint() {
    press(switches, measure);
    const all = series();
    const lines = all.slice(0, MOST_LINES);
    const keys = lines.map(([name], at) =>
      html("span", { class: "key", "data-series": at }, [name || measures[measure]]),
    );
    legend.replaceChildren(
      ...keys,
      lines.length < all.length ? `the highest ${lines.length} of ${all.length} lines` : "",
    );
    surface.replaceChildren();
    if (!lines.length) return;

    const levels = ticks(lines.flatMap(([, rows]) => rows.flatMap((row) => (row ? [Number(value(row))] : []))));
    const [right, bottom] = [surface.clientWidth - PADDING.right, surface.clientHeight - PADDING.bottom];
    /** @type {(at: number, all: number[], from: number, to: number) => number} */
    const scaled = (at, all, from, to) =>
      from + (to - from) * (all.length > 1 ? (at - all[0]) / (all[all.length - 1] - all[0]) : 0.5);
    const xs = times.map((time) => scaled(time, times, PADDING.left, right));
    /** @param {Cell} number */
    const y = (number) => scaled(Number(number), levels, bottom, PADDING.top);
    for (const level of levels) {
      surface.append(svg("line", { x1: PADDING.left, x2: right, y1: y(level), y2: y(level) }));
      surface.append(
        svg("text", { class: "level", x: PADDING.left - 8, y: y(level) + 4 }, [level.toLocaleString("en")]),
      );
    }
    let free = Infinity;
    for (let at = xs.length - 1; at >= 0; at--) {
      const x = Math.min(xs[at], surface.clientWidth - DATE_WIDTH / 2);
      if (x > free) continue;
      surface.append(svg("text", { class: "date", x, y: bottom + 20 }, [commits[at][1]]));
      free = x - DATE_WIDTH;
    }
    lines.forEach(([name, rows], index) => {
      // A line breaks at a commit that has no row for it.
      const d = rows.map((row, at) => (row ? `${rows[at - 1] ? "L" : "M"}${xs[at]},${y(value(row))}` : "")).join("");
      const points = rows.map((row, at) => {
        if (!row) return null;
        const title = svg("title", {}, [`${name || measures[measure]}: ${value(row)} at ${commits[at].join(", ")}`]);
        const point = svg(
          "circle",
          { class: row === chosen ? "chosen" : null, cx: xs[at], cy: y(value(row)), r: row === chosen ? 6 : 4 },
          [title],
        );
        point.addEventListener("click", () => choose(row));
        return point;
      });
      surface.append(svg("g", { "data-series": index }, [svg("path", { d }), ...points]));
    });
  }

  new ResizeObserver(paint).observe(surface);
  const bar = html("div", { class: "bar" }, [
    legend,
    measures.length > 1 ? html("div", { class: "tabs" }, switches) : null,
  ]);
  return {
    panel: html("div", { class: "panel chart" }, [bar, surface]),
    draw: (rows) => ((shown = rows), paint(), commits.length > 1 && rows.length > 0),
    mark: (row) => ((chosen = row), paint()),
  };
}
