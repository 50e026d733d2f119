// Publishes games with the real program, and plays the pages in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SHED = path.join(ROOT, "tests/fixtures/shed.json");
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const PROGRAM = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/sceneproof");
/** Only keeps a failure from hanging. */
const PATIENCE_MS = 120_000;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "sceneproof-pages-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

export function sceneproof(...words) {
  const env = { ...process.env, SCENEPROOF_HOME: path.join(scratch, "home") };
  return execFileSync(PROGRAM, words, { env, input: "", encoding: "utf8" });
}

/** A copy of a scene and its art, in a folder of its own. */
export class Project {
  constructor(source) {
    this.folder = fs.mkdtempSync(path.join(scratch, "game-"));
    this.scene = path.join(this.folder, "game.json");
    fs.copyFileSync(source, this.scene);
    const art = path.join(path.dirname(source), "art");
    if (fs.existsSync(art)) fs.cpSync(art, path.join(this.folder, "art"), { recursive: true });
  }

  static sample(name) {
    return new Project(path.join(ROOT, "sample_games", name, "game.json"));
  }

  read() {
    return JSON.parse(fs.readFileSync(this.scene, "utf8"));
  }

  change(edit) {
    const scene = this.read();
    edit(scene);
    fs.writeFileSync(this.scene, JSON.stringify(scene));
    return this;
  }

  /** Returns the page's file. */
  publish(name, ...flags) {
    const file = path.join(this.folder, `${name.replace(/\W/g, "_")}.html`);
    sceneproof("publish", this.scene, name, "--out", file, ...flags);
    return file;
  }

  /** The save that the terminal player writes after these lines. */
  saveAfter(lines) {
    const slot = path.join(this.folder, "slot.json");
    sceneproof("play", this.scene, slot, "--script", this.write("script.txt", [...lines, "save"].join("\n")));
    return fs.readFileSync(slot, "utf8");
  }

  write(name, content) {
    const file = path.join(this.folder, name);
    fs.writeFileSync(file, content);
    return file;
  }
}

/** `CHROMIUM` names the browser's program, unless it is on the PATH. */
export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert(executablePath, "Chromium isn't on the PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: PATIENCE_MS });
}

/** Serves files on a loopback port of its own, which makes it an origin of its own. Returns a file's address. */
export async function serve(test) {
  const files = [];
  const server = http.createServer((request, response) => {
    const file = files[Number(request.url.slice(1))];
    response.writeHead(file ? 200 : 404, { "content-type": "text/html" }).end(file && fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => server.close().closeAllConnections());
  return (file) => `http://127.0.0.1:${server.address().port}/${files.push(file) - 1}`;
}

/** A browser profile with empty storage. The test fails if a page throws, or asks the network for anything. */
export async function profile(test, browser, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** Plays one page, or the game in a frame of it. */
export class Player {
  constructor(page, game = page) {
    this.page = page;
    this.game = game;
  }

  static async open(context, fileOrAddress) {
    const player = new Player(await context.newPage());
    await player.go(fileOrAddress);
    return player;
  }

  async go(fileOrAddress) {
    await this.page.goto(fileOrAddress.startsWith("http:") ? fileOrAddress : pathToFileURL(fileOrAddress).href);
    await this.button("Menu").waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.button("Menu").waitFor();
  }

  button(name) {
    return this.game.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  text(selector) {
    return this.game.locator(selector).innerText();
  }

  /** Presses the buttons for lines such as `click pot`, in one go. */
  play(lines) {
    return this.game.locator("main").evaluate((main, lines) => {
      for (const line of lines) {
        const [verb, id] = line.split(" ");
        main.querySelector(`${verb === "click" ? "#hotspots:not([inert])" : "#choices"} [data-id="${id}"]`).click();
      }
    }, lines);
  }

  /** The text of the file that a button downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return fs.readFileSync(await download.path(), "utf8");
  }

  async exportSave() {
    await this.press("Menu");
    const save = await this.download(this.button("Export save"));
    await this.page.keyboard.press("Escape");
    return save;
  }

  /** Leaves the menu open if the save is refused. */
  async importSave(content) {
    await this.press("Menu");
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Import save")]);
    await chooser.setFiles({ name: "save.json", mimeType: "application/json", buffer: Buffer.from(content) });
    await this.game.locator("#menu:not([open]), #menu-status:not(:empty)").waitFor({ state: "attached" });
  }

  async state() {
    return JSON.parse(await this.exportSave()).state;
  }
}
