// Uses the pages in the current folder as a reader would, in a wide and a narrow window. `viewers.rs` writes them.

import assert from "node:assert/strict";
import { after, afterEach, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.mjs";

const browser = await launch();
const page = await browser.newPage();
const faults = [];
page.setDefaultTimeout(20_000);
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
after(() => browser.close());

const texts = (selector) => page.locator(selector).allTextContents();
const text = (selector) => page.locator(selector).first().textContent();
const count = (selector) => page.locator(selector).count();
const frame = (selector) => page.locator(selector).first().boundingBox();
const style = (selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((it, name) => getComputedStyle(it)[name], name);
const row = (name) => `.rows tbody tr:has(td :text-is("${name}"))`;
const choose = (name) => page.locator(`.rows td :text-is("${name}")`).first().click();
const chosen = () => text("[aria-selected=true] td");
const view = () => page.locator(".viewport > g").evaluate((it) => (({ a, e, f }) => ({ a, e, f }))(it.getCTM()));

async function assertWithin(inner, outer) {
  const [a, b] = [await frame(inner), outer ? await frame(outer) : { x: 0, y: 0, ...page.viewportSize() }];
  const isWithin =
    a.x >= b.x - 1 && a.y >= b.y - 1 && a.x + a.width <= b.x + b.width + 1 && a.y + a.height <= b.y + b.height + 1;
  assert.ok(isWithin, `${inner} at ${JSON.stringify(a)} is not within ${JSON.stringify(b)}`);
}

/** The size on the screen of the picture's smallest text. */
const smallestLabel = () =>
  page.$$eval(".chart text, .tile span, .matrix th", (all) =>
    Math.min(...all.map((it) => parseFloat(getComputedStyle(it).fontSize) * (it.getCTM?.().a ?? 1))),
  );

for (const width of [1280, 390]) {
  describe(`at ${width} px`, () => {
    async function open(name, height = 800) {
      await page.setViewportSize({ width, height });
      await page.goto(pathToFileURL(`${name}.html`).href);
    }

    afterEach(async () => {
      assert.deepEqual(faults.splice(0), []);
      // What is wider than its room must scroll within it.
      const clipped = await page.$$eval("html, header, .chart, .bar, aside, .about, .source", (all) =>
        all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => `${it.tagName}.${it.className}`),
      );
      assert.deepEqual(clipped, []);
    });

    it("wraps source, shows the marked line, and says where an excerpt is cut", async () => {
      await open("callers");
      await choose("long");
      assert.match(await text(".marked"), /^return "(far ){60}", save\(\)$/);
      await assertWithin(".marked", ".source");
      await assertWithin(".marked");
      assert.equal((await texts(".cut")).length, 1);
      assert.equal((await count(".line")) + parseInt(await text(".cut")), 102);
      await choose("middle");
      assert.equal(await count(".cut"), 0);
    });

    it("marks the start, and shows the chosen box and its chain at a readable size", async () => {
      await open("callers");
      assert.deepEqual(await texts(".node.start .name"), ["save"]);
      await assertWithin(".node.start", ".viewport");
      assert.ok((await smallestLabel()) >= 11);
      await page.click("text=Fit");
      assert.ok((await view()).a < 1);
      for (const name of ["user0", "user39", "top"]) {
        await choose(name);
        assert.equal(await text(".node.chosen .name"), name);
        await assertWithin(".node.chosen", ".viewport");
        if (width > 900) await assertWithin(".node.start", ".viewport");
      }
      assert.ok((await smallestLabel()) >= 11);
      assert.deepEqual((await texts(".node.lit .name")).sort(), ["middle", "save", "top"]);
      assert.equal(await count(".arrow.lit"), 2);
      assert.deepEqual(await texts("nav button"), ["middle", "save"]);
      await page.click("nav button");
      assert.equal(await chosen(), "middle");
    });

    it("shows the calling line of a row without source, and never that of the last row", async () => {
      await open("callees");
      await choose("save");
      assert.equal(await text(".marked"), "def save():");
      await choose("print");
      assert.equal(await text(".marked"), 'print("saving")');
      await open("mixed");
      for (const [name, remark] of [
        ["password", /may hold secrets/],
        ["print", /no source/],
      ]) {
        await choose("save");
        await choose(name);
        assert.match(await text(".source"), remark);
        assert.equal(await count(".line"), 0);
      }
      assert.ok(!(await page.content()).includes("hunter2"));
    });

    it("moves between rows by keys, and reaches the source with the same row chosen", async () => {
      await open("callers");
      const names = await texts(".rows td:first-child");
      for (let presses = 0; !(await count("tbody tr:focus")); presses++) {
        assert.ok(presses < 20);
        await page.keyboard.press("Tab");
      }
      // Tab has passed the last heading, so the table is scrolled to its last columns.
      const cell = "[aria-selected=true] td:nth-last-child(2)";
      for (const [key, at] of [
        ["ArrowDown", 0],
        ["ArrowDown", 1],
        ["End", -1],
        ["ArrowUp", -2],
      ]) {
        await page.keyboard.press(key);
        assert.equal(await chosen(), names.at(at));
        await assertWithin(cell, ".rows");
        await assertWithin(cell);
      }
      for (let presses = 0; presses < 20; presses++) await page.keyboard.press("ArrowLeft");
      await assertWithin("[aria-selected=true] td", ".rows");
      for (let presses = 0; !(await count(".source:focus")); presses++) {
        assert.ok(presses < 3);
        await page.keyboard.press("Tab");
      }
      assert.deepEqual([await chosen(), await text("h2")], [names.at(-2), names.at(-2)]);
    });

    it("pans and zooms the graph, and leaves the plain wheel to the page", async () => {
      await open("callers", 500);
      const first = await view();
      await page.focus(".viewport");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("ArrowLeft");
      const panned = await view();
      assert.ok(panned.f < first.f && panned.e > first.e);
      const { x, y } = await frame(".viewport");
      await page.mouse.move(x + 200, y + 50);
      await page.mouse.down();
      await page.mouse.move(x + 130, y + 50, { steps: 2 });
      await page.mouse.up();
      assert.equal(Math.round((await view()).e - panned.e), -70);
      await page.keyboard.down("Control");
      await page.mouse.wheel(0, -100);
      await page.keyboard.up("Control");
      await page.waitForFunction(() => document.querySelector(".viewport > g").getCTM().a > 1);
      const [zoomed, top] = [await view(), await page.evaluate(() => scrollY)];
      await page.mouse.wheel(0, 100);
      await page.waitForFunction((top) => scrollY > top, top);
      assert.deepEqual(await view(), zoomed);
    });

    it("counts what the graph shows, and the graph follows the filter", async () => {
      await open("callers");
      assert.match(await text(".legend"), /^Shows 43 of 43 rows\./);
      assert.equal(await count(".node"), 44);
      await page.type("input", "TOP");
      assert.deepEqual((await texts(".node .name")).sort(), ["middle", "save", "top"]);
      assert.match(await text(".legend"), /^Shows 1 of 1 row\./);
      await page.type("input", " of nothing");
      assert.ok(await page.isHidden(".chart"));
    });

    it("gives way to the table, which holds many rows, and keeps markup as text", async () => {
      await open("many");
      assert.ok(await page.isHidden(".chart"));
      await assertWithin(".rows tbody td");
      await page.click("button:text('Picture')");
      assert.match(await text(".legend"), new RegExp(`^Shows ${await count(".node")} of 5,005 rows`));
      assert.ok((await texts(".node .name")).some((name) => name.includes("</script><b>bold</b>")));
      const cells = (await texts(".rows td")).join();
      for (const markup of ["Ends the page: </script><img", "x</script><img", "</script><b>bold</b>"])
        assert.ok(cells.includes(markup));
      await choose("__init__");
      assert.equal(await text(".marked"), "export function __init__() { return end(); }");
      assert.ok((await count("img, b:text('bold')")) === 0 && (await page.title()).startsWith(".function"));
      assert.ok((await count(".rows tr")) < 1000);
      await page.click("th :text('at_line')");
      await choose("f4999");
      assert.match(await text(".legend"), /has no box/);
      await page.fill("input", "F4998");
      assert.deepEqual(await texts(".rows td:first-child"), ["f4998"]);
    });

    it("shows a tile's scores, and the source of each fault", async () => {
      for (const name of ["health", "files"]) {
        await open(name);
        await page.click(".tile[title^='lib/tangle.py']");
        assert.match(await text("h2"), /^lib\/tangle.py[A-F] \d+$/);
        assert.ok((await texts(".scores div")).includes("complexity0"));
        for (const [category, line] of [
          ["dead_code", "def _unused():"],
          ["complexity", "def tangle(x):"],
        ]) {
          await page.click(`[data-category=${category}]:text('${line.match(/\w+(?=\()/)}')`);
          assert.equal(await text(".marked"), line);
          await assertWithin(".marked", ".source");
        }
        assert.ok((await smallestLabel()) >= 11);
      }
      const [long, users] = [await frame(".tile[title^='app/long.py']"), await frame(".tile[title^='app/users.py']")];
      assert.ok(Math.abs((long.width * long.height) / (users.width * users.height) - 103 / 81) < 0.3);
    });

    it("sorts unscored files last, either way", async () => {
      await open("files");
      for (const column of ["score", "score", "grade", "grade"]) {
        await page.click(`th :text-is('${column}')`);
        const grades = (await texts(".rows [data-grade]")).join("");
        assert.match(grades, /^[A-F]+-+$/);
      }
    });

    it("draws a matrix as a grid", async () => {
      await open("matrix");
      const grid = await page.$$eval(".matrix tr", (lines) =>
        lines.map((line) => [...line.cells].map((it) => it.textContent).join("|")),
      );
      const cells = await texts(".rows td");
      assert.deepEqual([cells[0], cells[1], cells.length], ["app", "lib", 3]);
      assert.deepEqual(grid, ["from ↓ to →|app|lib", `app||${cells[2]}`, "lib||"]);
    });

    it("draws a trend as lines", async () => {
      await open("trend");
      assert.deepEqual(await texts(".key"), ["function", "file"]);
      const points = await page.$$eval("g[data-series='0'] circle", (all) =>
        all.map((it) => [it.cx.baseVal.value, it.cy.baseVal.value]),
      );
      // The commits are 30, 20 and 0 days old, and each has more functions.
      assert.equal(Math.round((points[2][0] - points[1][0]) / (points[1][0] - points[0][0])), 2);
      assert.ok(points[0][1] > points[1][1] && points[1][1] > points[2][1]);
      await page.locator("g[data-series='0'] circle").last().click();
      assert.match(await text("[aria-selected=true]"), /function/);
      for (const label of ["text.date", "text.level"]) await assertWithin(label, ".trend");
      assert.ok((await smallestLabel()) >= 11);
    });

    it("colours changes, and shows what is gone as it was", async () => {
      for (const name of ["diff", "api"]) {
        await open(name);
        const colours = [];
        for (const symbol of ["fresh", "gone", "grown"]) {
          await choose(symbol);
          colours.push(await style(`${row(symbol)} b`, "backgroundColor"));
          assert.match(await text(".marked"), new RegExp(`^def ${symbol}\\(`));
          assert.equal(/ at \w{8}$/.test(await text(".place")), symbol === "gone");
        }
        const [added, deleted, changed] = colours.map((colour) => colour.match(/\d+/g).map(Number));
        assert.ok(added[1] > added[0] && deleted[0] > deleted[1] && changed[1] > deleted[1], colours.join());
        await page.click("button:text('Before')");
        assert.equal(await text(".marked"), "def grown(a):");
        assert.deepEqual(
          await texts(name === "diff" ? "ins" : ".breaking"),
          name === "diff" ? [", b"] : ["breaking", "breaking"],
        );
      }
    });

    it("follows the system's theme", async () => {
      await open("matrix");
      const light = await style("body", "backgroundColor");
      await page.emulateMedia({ colorScheme: "dark" });
      const dark = await style("body", "backgroundColor");
      await page.emulateMedia({ colorScheme: "light" });
      assert.ok(light.match(/\d+/)[0] > 200 && dark.match(/\d+/)[0] < 50);
    });
  });
}
