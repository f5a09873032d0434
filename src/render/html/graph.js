// The graph of the rows, drawn from ready coordinates.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{id: string, lines: [name: string, place: string], kind: string, excerpt: Excerpt | null, frame: Frame}} Box */
/** @typedef {{from: string, to: string, title: string, doubtful: boolean, aside: boolean, bends: Point[]}} Arrow */
/** @typedef {{type: "graph", nodes: Box[], links: Arrow[], omitted: number}} Graph */

/** The most room between boxes, across and down. */
const GAPS = [48, 12];
/** How far above or below each other the boxes of the chosen chain may be. */
const SLACK = 110;

/**
 * A function that moves coordinates so as to close the empty bands between the frames, as a filter leaves them.
 * @param {Frame[]} frames
 * @param {number} axis
 * @returns {(at: number) => number}
 */
function squeeze(frames, axis) {
  /** @type {[from: number, to: number][]} */
  const bands = [];
  let end = Math.min(...frames.map((frame) => frame[axis]));
  for (const frame of frames.toSorted((a, b) => a[axis] - b[axis])) {
    if (frame[axis] > end + GAPS[axis]) bands.push([end + GAPS[axis] / 2, frame[axis] - GAPS[axis] / 2]);
    end = Math.max(end, frame[axis] + frame[axis + 2]);
  }
  return (at) => bands.reduce((moved, [from, to]) => moved - clamp(at - from, 0, to - from), at);
}

/**
 * A path that leaves and enters boxes by their sides, and crosses each column between them level, clear of its boxes.
 * @param {Frame} from
 * @param {Point[]} bends
 * @param {Frame} to
 * @param {Frame[]} frames
 */
function curve(from, bends, to, frames) {
  if (from[0] === to[0]) {
    const [x, apart] = [from[0] + from[2], from === to ? 8 : 0];
    const [leaves, enters] = [from[1] + from[3] / 2 + apart, to[1] + to[3] / 2 - apart];
    return `M${x},${leaves} C${x + 30},${leaves} ${x + 30},${enters} ${x},${enters}`;
  }
  const sign = to[0] > from[0] ? 1 : -1;
  /** @type {(frame: Frame, side: number, level?: number) => Point} */
  const edge = ([x, y, width, height], side, level = y + height / 2) => [side > 0 ? x + width : x, level];
  const crossings = bends.flatMap(([x, y]) => {
    const column = frames.find((frame) => Math.abs(frame[0] + frame[2] / 2 - x) < 2);
    return column ? [edge(column, -sign, y), edge(column, sign, y)] : [];
  });
  const points = [edge(from, sign), ...crossings, edge(to, -sign)];
  const steps = points.slice(1).map(([x, y], at) => {
    const [lastX, lastY] = points[at];
    return `C${(lastX + x) / 2},${lastY} ${(lastX + x) / 2},${y} ${x},${y}`;
  });
  return `M${points[0]} ${steps.join(" ")}`;
}

/** All graphs of the page share these, and a hidden graph could not lend its own. */
function arrowheads() {
  const size = { viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, markerUnits: "userSpaceOnUse" };
  const heads = ["head", "lit-head"].map((id) =>
    svg("marker", { id, orient: "auto", ...size }, [svg("path", { d: "M0,0 8,4 0,8z" })]),
  );
  return svg("svg", { class: "definitions", "aria-hidden": "true" }, heads);
}

/**
 * @param {Answer} answer
 * @param {Graph} graph
 * @param {Walk} walk
 * @param {Choose} choose
 * @returns {Chart}
 */
function graphChart(answer, graph, walk, choose) {
  const scene = svg("g");
  const { surface, reveal, controls } = viewport(
    scene,
    "The graph of the rows. Arrow keys move it; plus and minus zoom.",
  );
  const [legend, missing] = [html("span"), html("span", { class: "missing" })];
  const isWalk = answer.columns.includes("via");
  /** @type {Map<string, {frame: Frame, element: SVGElement}>} */
  let boxes = new Map();
  /** @type {{link: Arrow, bends: Point[], element: SVGElement}[]} */
  let arrows = [];

  /** @param {Box} node */
  function box({ id, lines, kind, frame: [, , width, height] }) {
    const isStart = walk.starts.has(id);
    const element = svg(
      "g",
      { class: `node ${kind}${isStart ? " start" : ""}`, "data-change": changeOf(answer, walk.rowOf(id)) },
      [
        svg("rect", { width, height }),
        svg("text", { class: "name", x: 9, y: lines[1] ? 15 : 22 }, [lines[0]]),
        svg("text", { class: "where", x: 9, y: 29 }, [lines[1]]),
        svg("title", {}, [isStart ? `${id}, where the walk starts` : id]),
      ],
    );
    element.addEventListener("click", () => choose(walk.rowOf(id)));
    return element;
  }

  /** @param {Row} row */
  const idsOf = (row) => [...walk.chain(row), ...row.others];
  /** @param {Row} row */
  const isDrawn = (row) => (row.id ? [row.id] : row.others).some((id) => boxes.has(id));

  /** @param {Row[]} rows */
  function draw(rows) {
    const wanted = new Set(rows.flatMap(idsOf));
    const among = graph.links.filter(({ from, to }) => wanted.has(from) && wanted.has(to));
    const linked = new Set(among.flatMap(({ from, to, aside }) => (from === to || aside ? [] : [from, to])));
    const links = among.filter(({ from, to }) => linked.has(from) && linked.has(to));
    const nodes = graph.nodes.filter(({ id }) => linked.has(id));
    const frames = nodes.map(({ frame }) => frame);
    const lanes = links
      .flatMap(({ bends }) => (bends.length > 1 ? bends : []))
      .map(([x, y]) => /** @type {Frame} */ ([x, y, 0, 0]));
    const [across, down] = [squeeze(frames, 0), squeeze([...frames, ...lanes], 1)];
    boxes = new Map(
      nodes.map((node) => {
        const [x, y, width, height] = node.frame;
        return [node.id, { frame: [across(x), down(y), width, height], element: box(node) }];
      }),
    );
    arrows = links.map((link) => {
      const style = `arrow${link.doubtful ? " doubtful" : ""}${link.aside ? " aside" : ""}`;
      const element = svg("path", { class: style }, [svg("title", {}, [link.title])]);
      return { link, bends: link.bends.map(([x, y]) => [across(x), down(y)]), element };
    });
    scene.replaceChildren(...[...arrows, ...boxes.values()].map(({ element }) => element));

    const drawn = rows.filter(isDrawn).length;
    const remarks = [
      `Shows ${drawn} of ${counted(rows.length, "row")}.`,
      graph.omitted ? `Leaves out ${counted(graph.omitted, "lighter arrow")}.` : "",
      links.some((link) => link.aside) ? "Choose a box for its other arrows." : "",
      links.some((link) => link.doubtful) ? "Dashed is less certain." : "",
    ];
    legend.textContent = `${remarks.join(" ")} `;
    // A diff is about what changed, and the arrows are only those of today.
    return (
      !answer.columns.includes("change") && (isWalk ? arrows.length > 0 : arrows.length > 1 && 2 * drawn >= rows.length)
    );
  }

  /**
   * Slides the columns of the chain's later boxes up or down, so that the whole chain can be seen with its first.
   * @param {Frame[]} chain
   */
  function gather(chain) {
    for (const [x, y, width] of chain.slice(1).filter((frame) => frame[0] !== chain[0][0])) {
      const shift = clamp(y, chain[0][1] - SLACK, chain[0][1] + SLACK) - y;
      for (const { frame } of boxes.values()) if (frame[0] === x) frame[1] += shift;
      for (const bend of arrows.flatMap(({ bends }) => bends)) if (bend[0] > x && bend[0] < x + width) bend[1] += shift;
    }
  }

  /** @param {Row} row */
  function mark(row) {
    const ids = idsOf(row);
    const chain = ids.map((id) => boxes.get(id)?.frame).filter((frame) => frame !== undefined);
    if (row.id) gather(chain);
    const frames = [...boxes.values()].map(({ frame }) => frame);
    for (const [id, { frame, element }] of boxes) {
      element.setAttribute("transform", `translate(${frame[0]} ${frame[1]})`);
      element.classList.toggle("lit", ids.includes(id));
      element.classList.toggle("chosen", id === row.id);
    }
    for (const { link, bends, element } of arrows) {
      const [from, to] = [boxes.get(link.from), boxes.get(link.to)];
      const [tail, head] = [ids.indexOf(link.from), ids.indexOf(link.to)];
      const touches = link.from === row.id || link.to === row.id;
      const isStep = tail >= 0 && head >= 0 && (!isWalk || Math.abs(tail - head) === 1);
      if (from && to) element.setAttribute("d", curve(from.frame, bends, to.frame, frames));
      element.classList.toggle("lit", ids.length > 1 ? isStep : touches && !link.aside);
      element.classList.toggle("near", touches);
    }
    missing.textContent = isDrawn(row) ? "" : "The chosen row has no box.";
    reveal(chain.map((_, at) => around(chain.slice(0, chain.length - at))));
  }

  const bar = html("div", { class: "bar" }, [html("span", { class: "legend" }, [legend, missing]), ...controls]);
  return { panel: html("div", { class: "panel chart" }, [bar, surface]), draw, mark };
}
