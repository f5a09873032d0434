// The graph and the treemap, drawn from ready coordinates on a canvas that pans and zooms.

/** @typedef {[x: number, y: number, width: number, height: number]} Frame */
/** @typedef {{label: string, frame: Frame}} Group */
/** @typedef {{id: string, label: string, kind: string, place: Place | null, frame: Frame}} Box */
/** @typedef {{from: string, to: string, title: string, doubtful: boolean, points: [number, number][]}} Arrow */
/** @typedef {{nodes: Box[], links: Arrow[], groups: Group[]}} Graph */
/** @typedef {{tiles: {file: string, lines: number, grade: string, frame: Frame}[], groups: Group[]}} Treemap */

const CHARACTER_WIDTH = 6.7;
const MARGIN = 16;

/** @param {Frame} frame */
function rectangle([x, y, width, height]) {
  return svg("rect", { x, y, width, height });
}

/**
 * As much of the end of `text` as fits in the frame's top left corner.
 * @param {string} text
 * @param {Frame} frame
 */
function caption(text, [x, y, width, height]) {
  const room = height < 15 ? 0 : Math.floor((width - 8) / CHARACTER_WIDTH);
  const fitted = text.length <= room ? text : room > 5 ? `…${text.slice(1 - room)}` : "";
  return svg("text", { x: x + 4, y: y + 12 }, [fitted]);
}

/** @param {Group} group */
function folder({ label, frame }) {
  return svg("g", { class: "folder" }, [rectangle(frame), caption(label, frame)]);
}

/**
 * A smooth path that keeps to the route's corners.
 * @param {[number, number][]} points
 */
function curve(points) {
  const bends = points.slice(1, -1).map(([x, y], at) => {
    const [nextX, nextY] = points[at + 2];
    return `Q${x},${y} ${(x + nextX) / 2},${(y + nextY) / 2}`;
  });
  return `M${points[0]} ${bends.join(" ")} L${points.at(-1)}`;
}

/**
 * @param {SVGElement[]} shapes
 * @param {(Node | string)[]} legend
 */
function canvas(shapes, legend) {
  const scene = svg("g", {}, shapes);
  const surface = svg("svg", {}, [scene]);
  let view = new DOMMatrix();

  /** @param {DOMMatrix} next */
  function show(next) {
    view = next;
    scene.setAttribute("transform", view.toString());
  }

  function fit() {
    const box = scene.getBBox();
    const { width, height } = surface.getBoundingClientRect();
    const scale = Math.min(1.2, (width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
    const centred = new DOMMatrix().translate(width / 2, height / 2).scale(scale);
    show(centred.translate(-box.x - box.width / 2, -box.y - box.height / 2));
  }

  /** @param {number} factor */
  function zoom(factor, x = surface.clientWidth / 2, y = surface.clientHeight / 2) {
    show(new DOMMatrix().scale(factor, factor, 1, x, y).multiply(view));
  }

  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { left, top } = surface.getBoundingClientRect();
    zoom(Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  });
  surface.addEventListener("pointermove", (event) => {
    if (event.buttons) show(new DOMMatrix().translate(event.movementX, event.movementY).multiply(view));
  });
  new ResizeObserver(fit).observe(surface);
  const controls = [button("+", () => zoom(1.4)), button("−", () => zoom(1 / 1.4)), button("Fit", fit)];
  const bar = html("div", { class: "bar" }, [html("span", { class: "legend" }, legend), ...controls]);
  return html("div", { class: "panel picture" }, [bar, surface]);
}

/**
 * The panel, and a function that lights up one node and its neighbours.
 * @param {Graph} graph
 * @param {(id: string | null, place: Place | null) => void} select
 */
function graphPanel({ nodes, links, groups }, select) {
  const head = { id: "head", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  const arrows = links.map(({ title, doubtful, points }) =>
    svg("path", { class: doubtful ? "arrow doubtful" : "arrow", d: curve(points) }, [svg("title", {}, [title])]),
  );
  const boxes = nodes.map(({ id, label, kind, place, frame }) => {
    const text = svg("text", { x: frame[0] + frame[2] / 2, y: frame[1] + frame[3] / 2 }, [label]);
    const box = svg("g", { class: `node ${kind}` }, [rectangle(frame), text, svg("title", {}, [id])]);
    box.addEventListener("click", () => select(id, place));
    return box;
  });

  /** @param {string | null} id */
  function highlight(id) {
    const near = new Set(links.filter(({ from, to }) => from === id || to === id).flatMap(({ from, to }) => [from, to]));
    links.forEach(({ from, to }, at) => arrows[at].classList.toggle("dim", near.size > 0 && from !== id && to !== id));
    nodes.forEach((node, at) => {
      boxes[at].classList.toggle("dim", near.size > 0 && !near.has(node.id));
      boxes[at].classList.toggle("chosen", node.id === id);
    });
  }

  const shapes = [svg("marker", head, [svg("path", { d: "M0,0 8,4 0,8z" })]), ...groups.map(folder), ...arrows, ...boxes];
  const panel = canvas(shapes, ["Drag, scroll to zoom, click a box for its source. Dashed arrows are less certain."]);
  panel.addEventListener("click", ({ target }) => target instanceof SVGSVGElement && highlight(null));
  return { panel, highlight };
}

/**
 * @param {Treemap} treemap
 * @param {(id: string | null, place: Place | null) => void} select
 */
function treemapPanel({ tiles, groups }, select) {
  const shapes = tiles.map(({ file, lines, grade, frame }) => {
    const title = svg("title", {}, [`${file}: ${lines} lines, grade ${grade}`]);
    const name = caption(file.slice(file.lastIndexOf("/") + 1), frame);
    const tile = svg("g", { class: "tile", "data-grade": grade }, [rectangle(frame), name, title]);
    tile.addEventListener("click", () => select(file, { file, line: 1 }));
    return tile;
  });
  const grades = [..."ABCDF"].map((grade) => html("b", { "data-grade": grade }, [grade]));
  return canvas([...groups.map(folder), ...shapes], ["Area is lines of code, and colour the grade ", ...grades]);
}
