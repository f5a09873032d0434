// A drawing that pans and zooms, by pointer and by keyboard. The plain wheel is left to the page.

const MARGIN = 16;
const ZOOM_STEP = 1.3;
/** @type {Record<string, [x: number, y: number]>} */
const PAN_KEYS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

/**
 * The smallest frame around all of them.
 * @param {Frame[]} frames
 * @returns {Frame}
 */
function around(frames) {
  const [left, top] = [0, 1].map((axis) => Math.min(...frames.map((frame) => frame[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...frames.map((frame) => frame[axis] + frame[axis + 2])));
  return [left, top, right - left, bottom - top];
}

/**
 * @param {SVGGElement} scene
 * @param {string} label
 */
function viewport(scene, label) {
  const surface = svg("svg", { class: "viewport", tabindex: 0, role: "img", "aria-label": label }, [scene]);
  let view = new DOMMatrix();
  /** What was last asked for, to be shown again when the surface has another size. @type {Frame[]} */
  let wanted = [];

  /** @param {DOMMatrix} next */
  function show(next) {
    view = next;
    scene.setAttribute("transform", view.toString());
  }

  const room = () => [surface.clientWidth - 2 * MARGIN, surface.clientHeight - 2 * MARGIN];

  /** @returns {Frame} */
  function extent() {
    const { x, y, width, height } = scene.getBBox();
    return [x, y, width, height];
  }

  /**
   * Centres the first frame unless it is in view, and then moves just enough for each further one, at a readable size.
   * @param {Frame[]} frames
   */
  function reveal(frames) {
    wanted = frames;
    if (!surface.clientWidth) return;
    const [whole, scale] = [extent(), Math.max(view.a, 1)];
    const [x, y] = room().map((length, axis) => {
      const size = length / scale;
      if (whole[axis + 2] <= size) return whole[axis] + (whole[axis + 2] - size) / 2;
      let first = (MARGIN + length / 2 - [view.e, view.f][axis]) / view.a - size / 2;
      for (const [at, frame] of frames.entries()) {
        const [least, most] = [frame[axis], frame[axis] + frame[axis + 2] - size].sort((a, b) => a - b);
        first = at === 0 && (first < least || first > most) ? (least + most) / 2 : clamp(first, least, most);
      }
      return clamp(first, whole[axis], whole[axis] + whole[axis + 2] - size);
    });
    show(new DOMMatrix().translate(MARGIN, MARGIN).scale(scale).translate(-x, -y));
  }

  function fit() {
    const [[x, y, width, height], [across, down]] = [extent(), room()];
    const scale = Math.min(1, across / width, down / height);
    show(
      new DOMMatrix()
        .translate(across / 2 + MARGIN, down / 2 + MARGIN)
        .scale(scale)
        .translate(-x - width / 2, -y - height / 2),
    );
  }

  /** @param {number} factor */
  function zoom(factor, x = surface.clientWidth / 2, y = surface.clientHeight / 2) {
    const allowed = clamp(view.a * factor, 0.03, 2) / view.a;
    show(new DOMMatrix().scale(allowed, allowed, 1, x, y).multiply(view));
  }

  /** @type {(x: number, y: number) => void} */
  const pan = (x, y) => show(new DOMMatrix().translate(x, y).multiply(view));

  // A pinch on a touchpad arrives as the wheel with Ctrl.
  surface.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = surface.getBoundingClientRect();
    zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 120), event.clientX - left, event.clientY - top);
  });
  surface.addEventListener("keydown", (event) => {
    /** @type {Record<string, () => void>} */
    const actions = { "+": () => zoom(ZOOM_STEP), "=": () => zoom(ZOOM_STEP), "-": () => zoom(1 / ZOOM_STEP), 0: fit };
    const action = event.key in PAN_KEYS ? () => pan(...PAN_KEYS[event.key]) : actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  /** @type {PointerEvent | undefined} */
  let held;
  surface.addEventListener("pointerdown", (event) => (held = event));
  surface.addEventListener("pointermove", (event) => {
    if (!held || !event.buttons || event.pointerId !== held.pointerId) return;
    const [x, y] = [event.clientX - held.clientX, event.clientY - held.clientY];
    if (!surface.hasPointerCapture(event.pointerId) && Math.hypot(x, y) < 4) return;
    // This also keeps a drag that starts on a box from being a click on it.
    surface.setPointerCapture(event.pointerId);
    pan(x, y);
    held = event;
  });
  surface.addEventListener("pointerup", () => (held = undefined));
  new ResizeObserver(() => reveal(wanted)).observe(surface);
  return { surface, reveal, controls: zoomButtons(zoom, fit) };
}

/**
 * @param {(factor: number) => void} zoom
 * @param {() => void} fit
 */
function zoomButtons(zoom, fit) {
  return [
    button("+", () => zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
    button("−", () => zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("Fit", fit),
  ];
}
