// Records a tester. All tabs of one build add to one recording, and the engine writes its format.

import { type Game, Recorder } from "../built/bindings";
import { byId, download, onClick } from "./dom";
import { settings } from "./embedded";
import type { PlaytestEvent } from "./engine";
import { lasting } from "./storage";
import { filled, words } from "./words";

export class Playtest {
  private readonly recorder: Recorder;
  private readonly key: string;
  private readonly clock = new Clock();
  /** What storage held when this tab last read or wrote it. */
  private stored: string | null = null;

  constructor(private readonly game: Game) {
    this.recorder = new Recorder(game, settings.name);
    this.key = `playtest/${game.fingerprint()}/${settings.name}`;
    byId("playtest").hidden = false;
    byId<HTMLTextAreaElement>("note-text").maxLength = Recorder.longestNote();
    onClick("open-note", () => byId<HTMLDialogElement>("note").showModal());
    onClick("keep-note", () => this.keepNote());
    onClick("send-playtest", () => this.send());
  }

  open(isFromASave: boolean): void {
    if (!this.catchUp() && isFromASave) this.recordLoad();
  }

  /** Takes over what an earlier visit or another tab has recorded, if anything. Call it before the state changes. */
  catchUp(): boolean {
    const stored = lasting.read(this.key);
    if (stored === null || stored === this.stored) return false;
    this.stored = stored;
    if (!this.recorder.resume(stored)) return false;
    this.clock.set(this.recorder.seconds());
    this.record({ reopened: JSON.parse(this.game.snapshot()) });
    return true;
  }

  recordLoad(): void {
    this.record({ loaded: JSON.parse(this.game.snapshot()) });
  }

  record(event: PlaytestEvent): void {
    this.recorder.add(this.clock.seconds(), JSON.stringify(event));
    const recording = this.recorder.text();
    const isStored = lasting.write(this.key, recording) === "stored";
    if (isStored) this.stored = recording;
    if (this.recorder.isFull()) say(words.playtestFull);
    else say(isStored ? words.recording : words.playtestNotStored);
  }

  private keepNote(): void {
    const field = byId<HTMLTextAreaElement>("note-text");
    const note = field.value.trim();
    byId<HTMLDialogElement>("note").close();
    if (!note) return;
    this.catchUp();
    if (this.recorder.isFull()) return say(words.playtestFull);
    this.record({ note });
    field.value = "";
    say(words.noteKept);
  }

  private send(): void {
    this.catchUp();
    this.record("sent");
    const file = `${settings.gameId}.playtest.json`;
    download(file, this.recorder.text());
    say(filled("playtestSent", { file }));
  }
}

/** A screen reader would repeat a message that is put in again. */
function say(message: string): void {
  const status = byId("playtest-status");
  if (status.textContent !== message) status.textContent = message;
}

/** Only runs while the page is in view, so that a break doesn't look like a stall. */
class Clock {
  private milliseconds = 0;
  private lastLook = performance.now();
  private isRunning = !document.hidden;

  constructor() {
    document.addEventListener("visibilitychange", () => {
      this.advance();
      this.isRunning = !document.hidden;
    });
  }

  seconds(): number {
    this.advance();
    return Math.floor(this.milliseconds / 1000);
  }

  set(seconds: number): void {
    this.advance();
    this.milliseconds = seconds * 1000;
  }

  private advance(): void {
    const now = performance.now();
    if (this.isRunning) this.milliseconds += now - this.lastLook;
    this.lastLook = now;
  }
}
