// Saves across reloads, tabs, hosts and releases, and when storage fails.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, Player, profile, Project, ROOT, sceneproof, serve, SHED } from "./support.js";

const browser = await launch();
after(() => browser.close());
const shed = new Project(SHED);
const page = shed.publish("1.0");
const BACK_AND_FORTH = Array(10).fill(["click door", "click out"]).flat();

function storedValues(player) {
  return player.page.evaluate(() => Object.values(localStorage));
}

/** In 1.1 the key is gone, and a rule opens the door for those who had it. */
function twoReleases() {
  const project = new Project(SHED);
  const first = project.publish("1.0");
  project.change((scene) => {
    scene.items.shift();
    scene.flags.push("found");
    scene.rooms[0].hotspots[0].effects = [{ type: "set_flag", flag: "found", value: true }];
    scene.rooms[0].hotspots[1].requires = [{ type: "flag", flag: "found", value: true }];
  });
  const rules = project.write("rules.txt", JSON.stringify([{ if: ["item key"], then: ["flag found"] }]));
  sceneproof("rules", "1.0", project.scene, "--set", rules);
  return { project, first, second: project.publish("1.1") };
}

test("a page opens where the player left off, at another address too, and apart from other games", async (t) => {
  const address = await serve(t);
  const player = await Player.open(await profile(t, browser), address(page));
  await player.press("Flowerpot", "Gardener", "Where is the key?");
  await player.go(address(new Project(SHED).change((scene) => (scene.game_id = "shed_2")).publish("1.0")));
  assert.deepEqual((await player.state()).inventory, []);
  assert.equal(await player.text("#notices"), "");
  await player.go(address(page));
  assert.equal(await player.exportSave(), shed.saveAfter(["click pot", "click gardener", "choose ask"]));
});

test("slots and autosaves load, a new game loses neither, and autosaves don't pile up", async (t) => {
  const player = await Player.open(await profile(t, browser), page);
  await player.press("Flowerpot", "Menu");
  await player.button("Save").first().click();
  await player.press("Close");
  await player.play([...BACK_AND_FORTH, "click door", "click rack"]);
  await player.press("Menu", "New game");
  await player.play(["click pot", ...BACK_AND_FORTH, "click gardener", "choose bye"]);
  assert((await storedValues(player)).length < 10);

  await player.press("Menu");
  await player.page.locator("#autosaves button").last().click();
  assert.deepEqual((await player.state()).inventory, ["key", "spade"]);
  await player.press("Menu");
  await player.page.locator("#slots").getByRole("button", { name: "Load" }).click();
  assert.equal(await player.exportSave(), shed.saveAfter(["click pot"]));
});

test("what a page of version 1 stored is found, beside entries that are damaged or aren't saves", async (t) => {
  const stored = JSON.parse(fs.readFileSync(path.join(ROOT, "tests/fixtures/stored-1/page-storage.json"), "utf8"));
  const damaged = {
    "sceneproof/shed/save/auto/999999999999998/a": Object.values(stored)[0].slice(0, 100),
    "sceneproof/shed/save/auto/999999999999997/a": "",
    "sceneproof/shed/save/of/a/newer/page": "{}",
  };
  const player = await Player.open(await profile(t, browser), page);
  const entries = { ...stored, ...damaged };
  await player.page.evaluate((entries) => Object.assign(localStorage, entries) && sessionStorage.clear(), entries);
  await player.reload();
  assert.equal(await player.exportSave(), shed.saveAfter(["click pot", "click door"]));
  await player.press("Menu");
  await player.page.locator("#slots").getByRole("button", { name: "Load" }).click();
  assert.equal(await player.exportSave(), shed.saveAfter(["click pot"]));
  const kept = await storedValues(player);
  assert(Object.values(damaged).every((value) => kept.includes(value)));
});

test("two tabs don't overwrite each other", async (t) => {
  const address = (await serve(t))(page);
  const context = await profile(t, browser);
  const one = await Player.open(context, address);
  const other = await Player.open(context, address);
  await one.play(["click gardener", "choose ask"]);
  await other.play(["click pot", ...BACK_AND_FORTH]);
  await one.reload();
  await other.reload();
  assert.equal(await other.exportSave(), shed.saveAfter(["click pot", ...BACK_AND_FORTH]));
  await one.page.bringToFront();
  assert.equal(await one.exportSave(), shed.saveAfter(["click gardener", "choose ask"]));
});

test("a save of the last release is upgraded, and the original is kept", async (t) => {
  const { first, second } = twoReleases();
  const address = await serve(t);
  const player = await Player.open(await profile(t, browser), address(first));
  await player.press("Flowerpot");
  const original = await player.exportSave();
  await player.go(address(second));
  assert.match(await player.text("#notices"), /brought up to date/);
  const { flags, inventory } = await player.state();
  assert.deepEqual({ flags, inventory }, { flags: ["found"], inventory: [] });
  await player.play(BACK_AND_FORTH);
  await player.press("Menu");
  assert.equal(await player.download(player.button("Export")), original);

  const elsewhere = await Player.open(await profile(t, browser), second);
  await elsewhere.importSave(original);
  assert.deepEqual((await elsewhere.state()).flags, ["found"]);
  assert((await storedValues(elsewhere)).includes(original));
});

test("a newer save is kept untouched, and can be exported", async (t) => {
  const { first, second } = twoReleases();
  const address = await serve(t);
  const player = await Player.open(await profile(t, browser), address(second));
  await player.press("Flowerpot");
  const newer = await player.exportSave();
  await player.go(address(first));
  assert.match(await player.text("#notices"), /kept untouched/);
  await player.play(["click pot", ...BACK_AND_FORTH]);
  await player.importSave(newer);
  assert.match(await player.text("#menu-status"), /newer/);
  assert.equal(await player.download(player.button("Export").last()), newer);
});

test("when storage is refused, the page says so and plays on", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get: refuse }, sessionStorage: { get: refuse } });
  });
  const player = await Player.open(context, page);
  assert.match(await player.text("#notices"), /won't store/);
  await player.press("Flowerpot", "Shed door");
  assert.equal(await player.exportSave(), shed.saveAfter(["click pot", "click door"]));
});

test("when storage is full, the page says so, plays on and keeps its last save", async (t) => {
  const player = await Player.open(await profile(t, browser), (await serve(t))(page));
  await player.press("Flowerpot");
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`another game ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await player.press("Shed door", "Tool rack");
  assert.match(await player.text("#notices"), /full/);
  assert.deepEqual((await player.state()).inventory, ["key", "spade"]);
  await player.reload();
  assert.deepEqual((await player.state()).inventory, ["key"]);
});

for (const [name, sandbox] of [
  ["saves", ""],
  ["is sandboxed", 'sandbox="allow-scripts allow-downloads"'],
]) {
  test(`the game plays in a frame of another origin that ${name}`, async (t) => {
    const game = (await serve(t))(new Project(SHED).publish("1.0", "--hints"));
    const host = shed.write("host.html", `<iframe src="${game}" width="960" height="600" ${sandbox}></iframe>`);
    const tab = await (await profile(t, browser)).newPage();
    const player = new Player(tab, tab.frameLocator("iframe"));
    await player.go((await serve(t))(host));
    await player.play(["click pot", "click door"]);
    if (sandbox) assert.match(await player.text("#notices"), /won't store/);
    else await player.reload();
    assert.equal(await player.text("#room h2"), "Inside the shed");
    await player.button("Hint").dispatchEvent("click");
    await player.game.getByText("There is more to do in “Inside the shed”.").waitFor();
  });
}
