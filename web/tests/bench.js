// Times a page that has hints: `node bench.js PAGE ROUTE`. `cargo bench -- page` runs it on a game of 100 rooms.

import fs from "node:fs";
import { launch, Player } from "./support.js";

const OPENINGS = 7;
const READING_MS = 2000;
const STEPS_BETWEEN_HINTS = 40;

const [file, routeFile] = process.argv.slice(2);
const route = fs.readFileSync(routeFile, "utf8").split("\n");
const browser = await launch();

const blocks = /(?<=id="(?:scene|backdrop-\w+)">)[^<]*/g;
const runtime = Buffer.byteLength(fs.readFileSync(file, "utf8").replace(blocks, ""));
console.log(`  The page is ${kilobytes(fs.statSync(file).size)}, and ${kilobytes(runtime)} beyond its scene and art`);

const openings = [];
const firstHints = [];
for (let round = 0; round < OPENINGS; round++) {
  const player = await open();
  openings.push(await player.page.evaluate(() => window.playableAt));
  await player.page.waitForTimeout(READING_MS);
  firstHints.push(await player.page.evaluate(timeHint));
  await player.page.context().close();
}
report("From opening the file to the first frame of the game", openings);
report("The first hint, two seconds after opening", firstHints);

const player = await open();
const steps = [];
const hints = [];
await player.page.evaluate(timeHint);
for (const [index, line] of route.entries()) {
  if (index % STEPS_BETWEEN_HINTS === 0) hints.push(await player.page.evaluate(timeHint));
  steps.push(await player.page.evaluate(timeStep, line));
}
report("A later hint", hints);
report(`A step, with its autosave and its frame (${steps.length} steps)`, steps);
await browser.close();

/** In a new profile, so that nothing is cached. */
async function open() {
  const context = await browser.newContext();
  await context.addInitScript(() => {
    window.playableAt = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(".hotspot")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  });
  return Player.open(context, file);
}

/** The click, and the page's work on the next frame, without the wait between the two. */
async function timeStep(line) {
  const [verb, id] = line.split(" ");
  const button = document.querySelector(`${verb === "click" ? "#hotspots" : "#choices"} [data-id="${id}"]`);
  const frame = new Promise((resolve) => {
    requestAnimationFrame(() => {
      const start = performance.now();
      scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" });
    });
  });
  const start = performance.now();
  button.click();
  const click = performance.now() - start;
  return click + (await frame);
}

async function timeHint() {
  const start = performance.now();
  document.getElementById("open-hint").click();
  await new Promise((resolve) => {
    new MutationObserver(resolve).observe(document.getElementById("hint-text"), { childList: true });
  });
  const taken = performance.now() - start;
  if (document.getElementById("more-hint").hidden) throw new Error("There was no hint.");
  document.getElementById("hint").close();
  return taken;
}

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor((times.length - 1) * share)].toFixed(1);
  console.log(`  ${what.padEnd(62)} ${at(0.5).padStart(9)} ms  95% ${at(0.95)} ms, worst ${at(1)} ms`);
}

function kilobytes(bytes) {
  return `${Math.ceil(bytes / 1000)} KB`;
}
