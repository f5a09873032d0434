// The graph and the treemap, drawn from ready coordinates on a canvas that pans and zooms.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Frame */
/** @typedef {{label: string, frame: Frame}} Group */
/** @typedef {{id: string, label: string, kind: string, place: Place | null, frame: Frame}} Box */
/** @typedef {{from: string, to: string, title: string, doubtful: boolean, bends: Point[]}} Arrow */
/** @typedef {{nodes: Box[], links: Arrow[], groups: Group[]}} Graph */
/** @typedef {{tiles: {file: string, lines: number, grade: string, frame: Frame}[], groups: Group[]}} Treemap */

const CHARACTER_WIDTH = 6.7;
const MARGIN = 16;
/** Labels cannot be read at a smaller scale. */
const READABLE = 0.55;

/** @param {Frame} frame */
function rectangle([x, y, width, height]) {
  return svg("rect", { x, y, width, height });
}

/**
 * As much of `text` as fits in the frame's top left corner.
 * @param {string} text
 * @param {Frame} frame
 */
function caption(text, [x, y, width, height]) {
  const room = height < 15 ? 0 : Math.floor((width - 8) / CHARACTER_WIDTH);
  // A path is best known by its end, and a name by its start.
  const cut = text.includes("/") ? `…${text.slice(1 - room)}` : `${text.slice(0, room - 1)}…`;
  const fitted = text.length <= room ? text : room > 4 ? cut : "";
  return svg("text", { x: x + 4, y: y + 12 }, [fitted]);
}

/** @param {Group} group */
function folder({ label, frame }) {
  return svg("g", { class: "folder" }, [rectangle(frame), caption(label, frame)]);
}

/**
 * A path through the bends that leaves and enters boxes by their sides, so that it passes behind no neighbour.
 * @param {Frame} from
 * @param {Point[]} bends
 * @param {Frame} to
 */
function curve(from, bends, to) {
  /** @type {(frame: Frame, towards: Point | Frame) => Point} */
  const side = ([x, y, width, height], [towards]) => [towards > x + width / 2 ? x + width : x, y + height / 2];
  // Between neighbouring columns one sweep is enough.
  const kept = bends.length > 1 ? bends : [];
  const points = [side(from, bends[0] ?? to), ...kept, side(to, bends.at(-1) ?? from)];
  const steps = points.slice(1).map(([x, y], at) => {
    const [lastX, lastY] = points[at];
    return `C${(lastX + x) / 2},${lastY} ${(lastX + x) / 2},${y} ${x},${y}`;
  });
  return `M${points[0]} ${steps.join(" ")}`;
}

/**
 * @param {SVGElement[]} shapes
 * @param {(Node | string)[]} legend
 * @param {Frame} [start] What to show first if the whole is too large to read.
 */
function canvas(shapes, legend, start) {
  const scene = svg("g", {}, shapes);
  const surface = svg("svg", {}, [scene]);
  let view = new DOMMatrix();

  /** @param {DOMMatrix} next */
  function show(next) {
    view = next;
    scene.setAttribute("transform", view.toString());
  }

  /** @param {Frame} [focus] */
  function fit(focus) {
    const box = scene.getBBox();
    const [width, height] = [surface.clientWidth - 2 * MARGIN, surface.clientHeight - 2 * MARGIN];
    const scale = Math.max(focus ? READABLE : 0, Math.min(1.2, width / box.width, height / box.height));
    /** @type {(first: number, length: number, room: number, wanted?: number) => number} */
    const centre = (first, length, room, wanted = 0) =>
      length <= room ? first + length / 2 : Math.min(Math.max(wanted, first + room / 2), first + length - room / 2);
    const x = centre(box.x, box.width, width / scale, focus?.[0]);
    const y = centre(box.y, box.height, height / scale, focus?.[1]);
    show(new DOMMatrix().translate(width / 2 + MARGIN, height / 2 + MARGIN).scale(scale).translate(-x, -y));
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
  new ResizeObserver(() => fit(start)).observe(surface);
  const controls = [button("+", () => zoom(1.4)), button("−", () => zoom(1 / 1.4)), button("Fit", () => fit())];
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
  const frames = Object.fromEntries(nodes.map(({ id, frame }) => [id, frame]));
  const arrows = links.map(({ from, to, title, doubtful, bends }) => {
    const d = curve(frames[from], bends, frames[to]);
    return svg("path", { class: doubtful ? "arrow doubtful" : "arrow", d }, [svg("title", {}, [title])]);
  });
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
  const panel = canvas(shapes, ["Drag, scroll to zoom, click a box. Dashed arrows are less certain."], nodes[0].frame);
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
