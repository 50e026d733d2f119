// Translations: the game's words, the page's own, hints, and the direction of writing.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, Player, profile, Project, sceneproof, serve, SHED } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Fills in the entries that have these texts, as a translator would. */
function translate(project, language, translations) {
  sceneproof("translate", project.scene, language);
  const file = path.join(project.folder, "translations", `${language}.po`);
  let text = fs.readFileSync(file, "utf8");
  for (const [original, translation] of Object.entries(translations)) {
    const blank = `msgid ${JSON.stringify(original)}\nmsgstr ""`;
    assert(text.includes(blank), original);
    text = text.replaceAll(blank, `msgid ${JSON.stringify(original)}\nmsgstr ${JSON.stringify(translation)}`);
  }
  fs.writeFileSync(file, text);
}

const shed = new Project(SHED);
translate(shed, "de", {
  "The Shed": "Der Schuppen",
  "The yard": "Der Hof",
  Flowerpot: "Blumentopf",
  "Brass key": "Messingschlüssel",
  "Shed door": "</script>Tür",
  "The lock gives.": "Das Schloss gibt nach.",
  Menu: "Menü",
  Hint: "Tipp",
  Language: "Sprache",
  "Export save": "Spielstand exportieren",
  "Slot {number}": "Platz {number}",
  "You now have: {item}": "{item} gehört jetzt dir",
  "Tell me more": "Mehr",
  "There is more to do in “{room}”.": "In „{room}“ gibt es noch etwas zu tun.",
  "Try “{thing}” (in {room}).": "Versuch es mit „{thing}“ ({room}).",
});
translate(shed, "he", { Flowerpot: "עציץ" });
translate(shed, "fr", {});
shed.change((scene) => (scene.rooms[0].hotspots[1].text = "The lock snaps."));
const published = shed.publish("1.0", "--hints");

async function pick(player, language) {
  await player.page.locator("#open-menu").click();
  await player.page.locator("#language").selectOption({ label: language });
  await player.page.keyboard.press("Escape");
}

const root = (player) => player.page.locator("html").evaluate((html) => [html.lang, html.dir]);

test("a player changes language in mid-game, keeps it, and has the same save", async (t) => {
  const address = (await serve(t))(published);
  const player = await Player.open(await profile(t, browser), address);
  await player.press("Flowerpot");
  await pick(player, "Deutsch");
  assert.deepEqual(await root(player), ["de", "ltr"]);
  assert.equal(await player.page.title(), "Der Schuppen");
  assert.equal(await player.text("#room h2"), "Der Hof");
  assert.equal(await player.text("#items"), "Messingschlüssel");
  await player.button("</script>Tür").waitFor();

  await player.page.reload();
  await player.press("Menü");
  assert.match(await player.text("#slots"), /Platz 1/);
  assert.equal(await player.download(player.button("Spielstand exportieren")), shed.saveAfter(["click pot"]));
  await player.page.getByLabel("Sprache").selectOption({ label: "Original" });
  assert.match(await player.text("#slots"), /Slot 1/);
  assert.equal(await player.text("#room h2"), "The yard");
});

test("the browser's language is taken, and a stale line keeps the game's own words", async (t) => {
  const player = new Player(await (await profile(t, browser, { locale: "de-AT" })).newPage());
  await player.page.goto((await serve(t))(published));
  await player.press("Blumentopf");
  assert.match(await player.text("#told"), /Messingschlüssel gehört jetzt dir/);
  await player.press("</script>Tür");
  assert.equal(await player.text("#passage"), "The lock snaps.");
});

test("hints are in the player's language", async (t) => {
  const player = await Player.open(await profile(t, browser), published);
  await pick(player, "Deutsch");
  await player.press("Tipp", "Mehr");
  const hint = await player.text("#hint-text");
  assert.match(hint, /In „Der Hof“ gibt es noch etwas zu tun\.\s+Versuch es mit „Blumentopf“ \(Der Hof\)\./);
});

test("a right-to-left language turns the page round, but not the picture", async (t) => {
  const player = await Player.open(await profile(t, browser), published);
  const place = async (name) => {
    const [hotspot, stage] = [
      await player.button(name).boundingBox(),
      await player.page.locator("#stage").boundingBox(),
    ];
    return Math.round(hotspot.x - stage.x);
  };
  const before = await place("Flowerpot");
  await pick(player, "עברית");
  assert.deepEqual(await root(player), ["he", "rtl"]);
  assert.equal(await place("עציץ"), before);
  await player.press("עציץ");
  assert.deepEqual((await player.state()).inventory, ["key"]);
});

test("only languages with a translation are offered, and a game without any has no such setting", async (t) => {
  const context = await profile(t, browser);
  const player = await Player.open(context, published);
  assert.deepEqual(await player.page.locator("#language option").allTextContents(), ["Original", "Deutsch", "עברית"]);
  await player.go(new Project(SHED).publish("1.0"));
  await player.press("Menu");
  assert.equal(await player.page.getByLabel("Language").isVisible(), false);
});
