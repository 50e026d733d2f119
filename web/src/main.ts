// Starts the published page. Every rule of the game is the engine's: these scripts only show, store and listen.

import { Game, initSync } from "../built/bindings";
import { byId, onClick, text } from "./dom";
import { block, settings, unpackEngine } from "./embedded";
import { HintDialog } from "./hints";
import { Languages } from "./languages";
import { Menu } from "./menu";
import { Playtest } from "./playtest";
import { Session } from "./session";
import { setUpTextSize } from "./text-size";
import { words } from "./words";

async function start(): Promise<void> {
  const engine = await unpackEngine();
  // Each wait would let the browser go on reading the art first.
  initSync({ module: engine });
  const scene = block("scene");
  const game = new Game(scene, block("upgrades"));

  const languages = new Languages(game);
  setUpTextSize();
  setUpDialogs();
  const session = new Session(game, settings.isPlaytest ? new Playtest(game) : null);
  const menu = new Menu(session);
  if (settings.hintGoals) new HintDialog(session, languages, { engine, scene, goals: settings.hintGoals });
  languages.onChange(() => {
    session.showAfresh();
    menu.open();
  });
  onClick("reveal", () => session.stage.toggleReveal());
  onClick("play-again", () => session.restart());
  document.addEventListener("keydown", (event) => onKey(session, event));
  byId("game").hidden = false;
  session.open();
}

function setUpDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  }
}

function onKey(session: Session, event: KeyboardEvent): void {
  const isForSomethingElse = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
  if (isForSomethingElse) return;
  // A key that is held down would race through a conversation.
  if (event.repeat) {
    if (event.key === "Enter") event.preventDefault();
  } else if (event.key.toLowerCase() === "r") {
    session.stage.toggleReveal();
  } else if (/^[1-9]$/.test(event.key)) {
    session.story.choice(Number(event.key))?.click();
  }
}

start().catch((error: unknown) => {
  console.error(error);
  byId("game").hidden = true;
  document.body.prepend(text("p", words.cannotStart, "failure"));
});
