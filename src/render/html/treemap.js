// The treemap of graded files, drawn from ready coordinates. It stretches to its panel, while its labels keep their size.

/** @typedef {{file: string, lines: number, grade: string, frame: Frame}} Tile */
/** @typedef {{type: "treemap", size: Point, tiles: Tile[], groups: {label: string, frame: Frame}[]}} Treemap */

/**
 * @param {Answer} answer
 * @param {Treemap} treemap
 * @param {Choose} choose
 * @returns {Chart}
 */
function treemapChart(answer, { size, tiles, groups }, choose) {
  /** @param {Frame} frame */
  const style = (frame) =>
    ["left", "top", "width", "height"].map((side, at) => `${side}: ${(100 * frame[at]) / size[at % 2]}%`).join(";");
  /** @param {Row} row */
  const fileOf = (row) => row.id ?? cell(answer, row, "file");
  const rows = new Map(answer.rows.toReversed().map((row) => [fileOf(row), row]));
  const folders = groups.map(({ label, frame }) => html("div", { class: "folder", style: style(frame) }, [label]));
  const elements = tiles.map(({ file, lines, grade, frame }) => {
    const title = `${file}: ${counted(lines, "line")}, grade ${grade}`;
    const name = html("span", {}, [file.slice(file.lastIndexOf("/") + 1)]);
    const element = html("div", { class: "tile", "data-grade": grade, title, style: style(frame) }, [name]);
    const row = rows.get(file);
    if (row) element.addEventListener("click", () => choose(row));
    return element;
  });
  const map = html("div", {}, [...folders, ...elements]);
  const scroller = html("div", { class: "treemap" }, [map]);
  let scale = 1;

  /** @param {number} next */
  function resize(next) {
    scale = clamp(next, 1, 12);
    map.style.width = map.style.height = `${100 * scale}%`;
    centre();
  }

  function centre() {
    const tile = elements.find((element) => element.classList.contains("chosen"));
    if (!tile) return;
    scroller.scrollLeft = tile.offsetLeft + (tile.offsetWidth - scroller.clientWidth) / 2;
    scroller.scrollTop = tile.offsetTop + (tile.offsetHeight - scroller.clientHeight) / 2;
  }

  /** @param {Row[]} shown */
  function draw(shown) {
    const files = new Set(shown.map(fileOf));
    tiles.forEach(({ file }, at) => elements[at].classList.toggle("dim", !files.has(file)));
    return true;
  }

  /** @param {Row} row */
  function mark(row) {
    tiles.forEach(({ file }, at) => elements[at].classList.toggle("chosen", file === fileOf(row)));
    centre();
  }

  const grades = [..."ABCDF"].map((grade) => html("b", { "data-grade": grade }, [grade]));
  const legend = html("span", { class: "legend" }, ["Area is lines, colour the grade ", html("span", {}, grades)]);
  const bar = html("div", { class: "bar" }, [
    legend,
    ...zoomButtons(
      (factor) => resize(scale * factor ** 2),
      () => resize(1),
    ),
  ]);
  return { panel: html("div", { class: "panel chart" }, [bar, scroller]), draw, mark };
}
