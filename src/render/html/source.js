// Excerpts of the source, with numbered lines.

/** @typedef {(revision: Revision) => Lines} Library */

/**
 * @param {Listing[]} listings
 * @returns {Library}
 */
function libraryOf(listings) {
  /** @param {Revision} revision */
  const key = ({ commit, file }) => `${commit}:${file}`;
  const known = new Map(listings.map(({ revision, lines }) => [key(revision), lines]));
  return (revision) => known.get(key(revision)) ?? {};
}

/** @param {string} text */
function indentation(text) {
  return (/^\s*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length;
}

/**
 * The excerpt's lines, and a remark wherever some are left out.
 * @param {Excerpt} excerpt
 * @param {Lines} lines
 */
function listing({ first, last, marked }, lines) {
  if (!(marked in lines))
    return [
      html("p", { class: "remark" }, ["No source is shown: this file may hold secrets, or is empty or not indexed."]),
    ];
  const numbers = Object.keys(lines)
    .map(Number)
    .filter((number) => number >= first && number <= last);
  // A narrow pane has no room for the indentation that all lines share.
  const shared = numbers.reduce(
    (least, at) => (lines[at].trim() ? Math.min(least, indentation(lines[at])) : least),
    Infinity,
  );
  /** @type {(from: number, to: number) => HTMLElement[]} */
  const cut = (from, to) =>
    from < to ? [html("div", { class: "cut" }, [`${counted(to - from, "line")} left out`])] : [];
  const shown = numbers.flatMap((number, at) => {
    const text = lines[number].trim();
    const style = `--indent: ${text ? indentation(lines[number]) - shared : 0}ch`;
    const line = html("div", { class: number === marked ? "line marked" : "line", "data-line": number }, [
      html("code", { style }, [text]),
    ]);
    return [...cut(at ? numbers[at - 1] + 1 : first, number), line];
  });
  return [...shown, ...cut(numbers[numbers.length - 1] + 1, last + 1)];
}

/**
 * The pane that shows one excerpt at a time.
 * @param {Library} library
 */
function sourcePane(library) {
  const place = html("div", { class: "place" });
  const scroller = html("div", { class: "source", tabindex: 0, role: "region", "aria-label": "Source" });

  /** Centres the marked line, or shows its start if it is too high for that. */
  function centre() {
    const marked = scroller.querySelector(".marked");
    if (!(marked instanceof HTMLElement)) return;
    scroller.scrollTop = marked.offsetTop - Math.max(0, (scroller.clientHeight - marked.offsetHeight) / 2);
  }

  /** @param {Excerpt | undefined} excerpt */
  function show(excerpt) {
    place.hidden = !excerpt;
    if (!excerpt)
      return scroller.replaceChildren(html("p", { class: "remark" }, ["This has no source in the project."]));
    const { file, commit } = excerpt.revision;
    place.textContent = `${file}:${excerpt.marked}${commit ? ` at ${commit}` : ""}`;
    scroller.replaceChildren(...listing(excerpt, library(excerpt.revision)));
    centre();
  }

  new ResizeObserver(centre).observe(scroller);
  return { parts: [place, scroller], show };
}
