// Uses the page as a reader would, and gives what was seen.

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];
/** @param {string} selector */
const texts = (selector) => all(selector).map((element) => element.textContent);
/**
 * @param {string} selector
 * @param {Event} event
 */
const send = (selector, event) => all(selector)[0].dispatchEvent(event);
const view = () => all("svg > g")[0].getAttribute("transform");

async function observe() {
  const seen = { title: document.title, injected: all("img, main b").length, cells: texts("td"), boxes: texts(".node text") };
  const built = all("tbody tr").length;

  send(".node.function", new MouseEvent("click"));
  const clicked = { chosen: texts(".chosen text"), marked: texts(".marked") };

  const views = [view()];
  send("svg", new WheelEvent("wheel", { deltaY: -200 }));
  views.push(view());
  send("svg", new PointerEvent("pointermove", { buttons: 1, movementX: 30 }));
  views.push(view());

  send("th:last-child button", new MouseEvent("click"));
  const largest = texts("td")[0];

  /** @type {HTMLInputElement} */ (all("input")[0]).value = "F4998";
  send("input", new Event("input"));
  return { ...seen, built, ...clicked, views: new Set(views).size, largest, filtered: texts("td:first-child") };
}
