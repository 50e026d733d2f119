// Mouse, touch, keyboard and screen readers, the game's own text and art, hints and playtests.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { launch, PHONE, Player, profile, Project, sceneproof, serve, SHED } from "./support.js";

const browser = await launch();
after(() => browser.close());
const shed = new Project(SHED);
const plain = shed.publish("1.0");

async function checkAccessibility(player) {
  await player.page.evaluate(axe.source);
  const { violations } = await player.page.evaluate(() => window.axe.run());
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`);
  assert.deepEqual(faults, []);
}

test("the keyboard alone wins a game", async (t) => {
  const player = await Player.open(await profile(t, browser), plain);
  const { keyboard } = player.page;
  const focused = () => player.page.evaluate(() => document.activeElement.textContent);
  const use = async (name) => {
    for (let tabs = 0; (await focused()) !== name; tabs++) {
      assert(tabs < 5, `Tab doesn't lead to ${name}`);
      await keyboard.press("Tab");
    }
    await keyboard.press("Enter");
  };
  await use("Flowerpot");
  await use("Gardener");
  assert.match(await focused(), /Where is the key/);
  assert.equal(await player.button("Gardener").count(), 0);
  await keyboard.press("2");
  assert.equal(await focused(), "Gardener");
  await keyboard.press("Shift+Tab");
  for (const name of ["Shed door", "Tool rack", "Loose floor", "Play again"]) await use(name);
  assert.equal(await player.text("#room h2"), "The yard");
});

test("a finger wins a game on a phone either way up, and the page fits", async (t) => {
  for (const viewport of [PHONE.viewport, { width: 780, height: 360 }]) {
    const player = await Player.open(await profile(t, browser, { ...PHONE, viewport }), plain);
    for (const name of ["Shed door", "Flowerpot", "Shed door", "Tool rack", "Loose floor"]) {
      await player.button(name).tap();
    }
    await player.page.getByText("A tin of sovereigns.").waitFor();
    const size = await player.page.locator("html").evaluate((html) => [html.scrollWidth, html.scrollHeight]);
    assert.deepEqual(size, [viewport.width, viewport.height]);
  }
});

test("the mouse hits the topmost hotspot, and what lay under it once that is used", async (t) => {
  const covered = new Project(SHED).change(({ rooms: [yard] }) => {
    const pot = yard.hotspots.shift();
    yard.hotspots.push({ ...pot, rect: yard.hotspots[0].rect });
  });
  const player = await Player.open(await profile(t, browser), covered.publish("1.0"));
  const door = await player.button("Shed door").boundingBox();
  for (const told of [/A key lay under it/, /The lock gives/]) {
    await player.page.mouse.click(door.x + door.width / 2, door.y + door.height / 2);
    assert.match(await player.text(".narration"), told);
  }
});

test("the game's text is never markup", async (t) => {
  const hostile = `</script></title><!--<script><img src=x onerror="window.hacked=1"> &amp; $& \u2028 שלום`;
  const project = new Project(SHED);
  const texts = ["title", "name", "description", "label", "text", "blocked_text", "speaker"];
  const scene = JSON.stringify(project.read(), (key, value) => (texts.includes(key) ? hostile : value));
  project.write("game.json", scene);
  const file = project.publish(hostile, "--hints", "--playtest");
  const player = await Player.open(await profile(t, browser), file);
  await player.play(["click door", "click pot", "click gardener"]);
  await player.press("Hint", "Tell me more", "Show every step", "Close", "Menu");
  const shown = ["title", "h1", "#room h2", ".label", ".narration", ".speaker", "#choices [dir]:last-child", "summary"];
  for (const selector of [...shown, "#autosaves p"]) {
    assert.equal(await player.page.locator(selector).first().textContent(), hostile, selector);
  }
  assert.equal(await player.page.locator("img").count(), 0);
  assert.equal(await player.page.evaluate(() => window.hacked), undefined);
});

test("only the room's own backdrop is decoded, and hotspots show on demand", async (t) => {
  const player = await Player.open(await profile(t, browser), Project.sample("night_ferry").publish("1.0"));
  assert.equal(await player.page.locator("img").evaluate((image) => image.naturalWidth), 1280);
  const opacity = () =>
    player.page
      .locator(".label")
      .first()
      .evaluate((label) => getComputedStyle(label).opacity);
  assert.equal(await opacity(), "0");
  await player.page.keyboard.press("r");
  assert.equal(await opacity(), "1");
});

test("the text size is kept", async (t) => {
  const player = await Player.open(await profile(t, browser), (await serve(t))(plain));
  await player.press("Menu");
  await player.page.getByLabel("Text size").selectOption("Largest");
  await player.reload();
  assert.equal(await player.page.locator("html").evaluate((html) => getComputedStyle(html).fontSize), "24px");
});

test("axe finds no fault in a room, a conversation, a dialog or an ending", async (t) => {
  const context = await profile(t, browser);
  const player = await Player.open(context, new Project(SHED).publish("beta", "--playtest", "--hints"));
  for (const names of [
    ["Flowerpot"],
    ["Gardener"],
    ["Menu"],
    ["Close", "Hint", "Tell me more"],
    ["Close", "Add a note"],
    ["Close", "Goodbye.", "Shed door", "Tool rack", "Loose floor"],
  ]) {
    await player.press(...names);
    await checkAccessibility(player);
  }
  await checkAccessibility(await Player.open(context, Project.sample("night_ferry").publish("1.0")));
});

test("hints come in three levels, lead to a winning ending, and admit a dead end", async (t) => {
  const project = new Project(SHED).change((scene) => {
    const spot = { rect: [0, 0, 0.1, 0.1], blocked_text: "No.", text: "Oh dear." };
    scene.endings.push({ id: "drowned", text: "Glug." });
    scene.rooms[0].hotspots.push(
      { ...spot, id: "well", label: "Well", outcome: { type: "end", ending: "drowned" } },
      {
        ...spot,
        id: "drain",
        label: "Drain",
        rect: [0.1, 0, 0.1, 0.1],
        effects: [{ type: "remove_item", item: "key" }],
      },
    );
  });
  const player = await Player.open(await profile(t, browser), project.publish("1.0", "--hints", "--goal", "treasure"));
  await player.press("Hint");
  await player.button("Tell me more").waitFor();
  assert.equal(await player.text("#hint-text"), "There is more to do in “The yard”.");
  await player.press("Tell me more");
  assert.match(await player.text("#hint-text"), /Try “Flowerpot” \(in The yard\)\.$/);
  await player.press("Show every step");
  assert.match(await player.text("#hint-text"), /4\. Loose floor/);
  await player.press("Close", "Flowerpot", "Drain", "Hint");
  await player.page.getByText("can't be won from here").waitFor();
});

test("a playtest page records across a reload, and sends one file that Sceneproof reads", async (t) => {
  const project = new Project(SHED);
  const address = (await serve(t))(project.publish("b1", "--playtest", "--hints"));
  const player = await Player.open(await profile(t, browser), address);
  assert.match(await player.text("#playtest"), /records/);
  await player.press("Shed door", "Hint", "Tell me more", "Close", "Flowerpot", "Add a note");
  await player.page.getByRole("textbox").fill("Lovely pot");
  await player.press("Keep note");
  const state = await player.state();
  await player.reload();
  await player.press("Gardener", "Goodbye.");
  const sent = await player.download(player.button("Send playtest"));
  const summary = JSON.parse(sceneproof("playtests", project.scene, project.write("sent.json", sent), "--json"));
  assert.equal(summary.notes[0].text, "Lovely pot");
  const recording = JSON.parse(sent);
  assert.equal(recording.build, "b1");
  assert.deepEqual(
    recording.events.map(({ event }) => event),
    [
      { blocked: "yard/door" },
      { hint: 1 },
      { hint: 2 },
      { click: "yard/pot" },
      { note: "Lovely pot" },
      { reopened: state },
      { click: "yard/gardener" },
      { choose: "gardener/hello/bye" },
      "sent",
    ],
  );
});

test("two tabs of a playtest add to one recording, each from its own state", async (t) => {
  const context = await profile(t, browser);
  const address = (await serve(t))(new Project(SHED).publish("b1", "--playtest"));
  const one = await Player.open(context, address);
  const other = await Player.open(context, address);
  const start = await other.state();
  await one.play(["click pot"]);
  // A write takes a moment to reach another tab.
  await other.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("/playtest/")));
  await other.play(["click door"]);
  const { events } = JSON.parse(await other.download(other.button("Send playtest")));
  assert.deepEqual(
    events.map(({ event }) => event),
    [{ click: "yard/pot" }, { reopened: start }, { blocked: "yard/door" }, "sent"],
  );
});

test("an ordinary page stores nothing but saves, and offers no hint", async (t) => {
  const player = await Player.open(await profile(t, browser), plain);
  await player.press("Shed door", "Flowerpot");
  assert.deepEqual(await player.page.evaluate(() => Object.values(localStorage)), [shed.saveAfter(["click pot"])]);
  assert.equal(await player.page.getByRole("button", { name: /playtest|note|hint/i }).count(), 0);
});
