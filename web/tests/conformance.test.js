// The page against the game's own recorded answers, and the samples against the terminal player.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, Player, profile, Project, ROOT, sceneproof } from "./support.js";

const CASES = path.join(ROOT, "tests/conformance");
/** The game forgets to check this one's version. */
const REFUSED_ONLY_HERE = "ok/root_as_array_version_2";
const browser = await launch();
after(() => browser.close());

/** Runs `check` on each case of a file, in a page of the case's scene. */
async function forEachCase(t, file, check) {
  const lines = fs.readFileSync(path.join(CASES, file), "utf8").trim().split("\n");
  const cases = lines.map((line) => JSON.parse(line));
  for (const scene of new Set(cases.map((it) => it.scene))) {
    const project = new Project(path.join(CASES, scene));
    const player = await Player.open(await profile(t, browser), project.publish("1.0"));
    for (const it of cases.filter((it) => it.scene === scene)) await check(player, it, project);
  }
}

function newGame(player) {
  return player.page.locator("#new-game").dispatchEvent("click");
}

/** What Export save hands to the browser. Chromium drops downloads that come as fast as these cases do. */
function exported(player) {
  return player.page.evaluate(() => {
    let file;
    URL.createObjectURL = (blob) => {
      file = blob;
      return "";
    };
    HTMLAnchorElement.prototype.click = () => {};
    document.getElementById("export").click();
    return file.text();
  });
}

/** Imports a save without the file dialog, and returns whether it loaded. */
function isLoaded(player, save) {
  return player.page.evaluate(async (save) => {
    const picker = document.getElementById("import-file");
    const files = new DataTransfer();
    files.items.add(new File([save], "save.json"));
    picker.files = files.files;
    picker.dispatchEvent(new Event("change"));
    while (picker.value) await new Promise((resolve) => setTimeout(resolve));
    return !document.getElementById("menu").open;
  }, save);
}

test("each play gives the game's save, to the byte", (t) =>
  forEachCase(t, "plays.jsonl", async (player, { script, save }) => {
    await newGame(player);
    await player.play(script);
    assert.equal(await exported(player), save);
  }));

test("a save loads just if the game loads it, and a refused one changes nothing", (t) =>
  forEachCase(t, "saves.jsonl", async (player, { name, save, accepted }) => {
    const before = await exported(player);
    const loads = accepted && name !== REFUSED_ONLY_HERE;
    assert.equal(await isLoaded(player, save), loads, name);
    if (!loads) assert.equal(await exported(player), before, name);
  }));

test("a loaded save is written again as the game writes it", (t) =>
  forEachCase(t, "resaves.jsonl", async (player, { name, save, resaved }) => {
    if (name === REFUSED_ONLY_HERE) return;
    assert(await isLoaded(player, save), name);
    assert.equal(await exported(player), resaved, name);
  }));

test("a pointer lands where it does in the game, on edges too", (t) =>
  forEachCase(t, "hits.jsonl", async (player, { x, y, hotspot }, project) => {
    await newGame(player);
    await player.page.locator("#hotspots").evaluate(
      (room, [x, y]) => {
        const box = room.getBoundingClientRect();
        const place = { clientX: { value: box.x + x * box.width }, clientY: { value: box.y + y * box.height } };
        room.dispatchEvent(Object.defineProperties(new PointerEvent("pointerup"), place));
        room.dispatchEvent(new MouseEvent("click", { detail: 1 }));
      },
      [x, y],
    );
    const scene = project.read();
    const hit = scene.rooms.find(({ id }) => id === scene.start_room).hotspots.find(({ id }) => id === hotspot);
    const [told] = await player.page.locator(".narration").allTextContents();
    assert([hit?.text, hit?.blocked_text].includes(told), `${x}, ${y} told ${told}`);
  }));

for (const name of fs.readdirSync(path.join(ROOT, "sample_games"))) {
  test(`${name} plays to each ending that can be reached`, async (t) => {
    const project = Project.sample(name);
    const player = await Player.open(await profile(t, browser), project.publish("1.0"));
    const routes = JSON.parse(proof(project)).endings.filter((ending) => ending.route);
    assert(routes.length >= 2);
    for (const { id: ending, route } of routes) {
      await player.play(route);
      const text = project.read().endings.find(({ id }) => id === ending).text;
      assert.equal(await player.page.locator("#told > :last-child").textContent(), text);
      assert.equal(await player.exportSave(), project.saveAfter(route));
      await player.press("Play again");
    }
  });
}

function proof(project) {
  try {
    return sceneproof("prove", project.scene, "--json");
  } catch (findings) {
    // One sample has faults on purpose.
    return findings.stdout;
  }
}
