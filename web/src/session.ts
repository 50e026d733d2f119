// Connects the engine to the screen and to storage: after each step the page is shown, saved and recorded.

import type { Game } from "../built/bindings";
import { byId } from "./dom";
import type { Standing, Told, View } from "./engine";
import { clearInformation, inform, warn } from "./notices";
import type { Playtest } from "./playtest";
import { Saves } from "./saves";
import { Stage } from "./stage";
import { lasting, type Written } from "./storage";
import { Story } from "./story";
import type { Word } from "./words";

export class Session {
  readonly saves = new Saves((save) => JSON.parse(this.game.examine(save)) as Standing);
  readonly story = new Story((choice) => this.step(() => this.game.choose(choice)));
  readonly stage = new Stage({
    click: (hotspot) => this.step(() => this.game.click(hotspot)),
    clickAt: (x, y) => this.step(() => this.game.clickAt(x, y)),
  });

  constructor(
    readonly game: Game,
    readonly playtest: Playtest | null,
  ) {}

  /** Goes on where the player left off, or else starts a new game. */
  open(): void {
    const resumed = this.resume();
    this.playtest?.open(resumed !== null);
    this.showAfresh();
    if (resumed?.kind === "earlier") {
      inform("upgraded");
      this.autosave();
    } else {
      warnOfStorage(lasting.probe());
    }
  }

  /** Puts in every word of the game again, as another language needs. */
  showAfresh(): void {
    this.stage.forget();
    this.story.forget();
    document.title = this.show(null).title;
    byId("title").textContent = document.title;
  }

  view(): View {
    return JSON.parse(this.game.view()) as View;
  }

  restart(): void {
    this.playtest?.catchUp();
    this.game.restart();
    this.playtest?.record("new");
    this.afterJump();
  }

  /** A save that doesn't load changes nothing. */
  load(save: string): Standing {
    this.playtest?.catchUp();
    const standing = JSON.parse(this.game.load(save)) as Standing;
    if (!("room" in standing)) return standing;
    this.playtest?.recordLoad();
    this.afterJump();
    inform(standing.kind === "earlier" ? "upgraded" : "loaded");
    return standing;
  }

  /** Loads the first autosave that can be loaded. */
  private resume(): Standing | null {
    for (const stored of this.saves.autosavesToResume()) {
      const standing = JSON.parse(this.game.load(this.saves.text(stored))) as Standing;
      if ("room" in standing) return standing;
      warn("latestIsKept");
    }
    return null;
  }

  private step(take: () => string): void {
    this.playtest?.catchUp();
    const told = JSON.parse(take()) as Told | null;
    if (!told) return;
    clearInformation();
    const focused = document.activeElement;
    const view = this.show(told);
    if (!focused?.isConnected || focused === document.body || focused.closest("[inert]")) this.focusPlay(view);
    if (told.kind !== "blocked") this.autosave();
    this.playtest?.record(told.event);
  }

  private afterJump(): void {
    clearInformation();
    this.saves.startRun();
    this.focusPlay(this.show(null));
    this.autosave();
  }

  private show(told: Told | null): View {
    const view = this.view();
    this.stage.show(view);
    this.story.show(view, told);
    byId<HTMLButtonElement>("open-hint").disabled = view.ending !== null;
    return view;
  }

  /** Puts the focus where play goes on. */
  private focusPlay(view: View): void {
    if (view.line) this.story.choice(1)?.focus({ preventScroll: true });
    else if (view.ending !== null) byId("story").focus();
    else this.stage.focus();
  }

  private autosave(): void {
    warnOfStorage(this.saves.autosave(this.game.save()));
  }
}

export function storageTrouble(written: Written): Word | null {
  return ({ stored: null, refused: "storageRefused", full: "storageFull" } as const)[written];
}

function warnOfStorage(written: Written): void {
  const trouble = storageTrouble(written);
  if (trouble) warn(trouble);
}
