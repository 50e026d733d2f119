// The hint dialog, which gives away one level at a time.

import { byId, make, onClick, text } from "./dom";
import { block } from "./embedded";
import type { Advice, Hint, HintStep } from "./engine";
import type { Question, Setup } from "./hint-worker";
import type { Languages } from "./languages";
import type { Session } from "./session";
import { filled, words } from "./words";

/** The worker reads the scene ahead of the first hint, but not while the page itself starts. */
const WARM_UP_AFTER_MS = 1000;
const NO_HINT = { stuck: "hintStuck", undecided: "hintUndecided", failed: "hintFailed" } as const;

export class HintDialog {
  private readonly dialog = byId<HTMLDialogElement>("hint");
  private readonly more = byId("more-hint");
  private worker: Worker | null = null;
  private isThinking = false;
  private levels: string[][] = [];
  private shown = 0;

  constructor(
    private readonly session: Session,
    private readonly languages: Languages,
    private readonly setup: Setup,
  ) {
    byId("open-hint").hidden = false;
    onClick("open-hint", () => this.ask());
    onClick("more-hint", () => this.showNextLevel());
    setTimeout(() => this.readyWorker(), WARM_UP_AFTER_MS);
    this.dialog.addEventListener("close", () => {
      // The event comes a moment late, when the dialog may be open again.
      if (this.isThinking && !this.dialog.open) this.stopWorker();
    });
  }

  private ask(): void {
    if (this.isThinking) this.stopWorker();
    this.isThinking = true;
    this.more.hidden = true;
    byId("hint-text").replaceChildren(text("p", words.thinking, "faint"));
    this.dialog.showModal();
    const worker = this.readyWorker();
    const question: Question = { save: this.session.game.save(), translation: this.languages.translation };
    if (worker) worker.postMessage(question);
    else this.answer({ kind: "failed" });
  }

  /** Null where the host forbids workers. */
  private readyWorker(): Worker | null {
    try {
      this.worker ??= this.startWorker();
      return this.worker;
    } catch {
      return null;
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(URL.createObjectURL(new Blob([block("hint-worker")], { type: "text/javascript" })));
    worker.onmessage = ({ data }: MessageEvent<string>) => this.answer(JSON.parse(data) as Advice);
    worker.onerror = () => {
      this.stopWorker();
      this.answer({ kind: "failed" });
    };
    worker.postMessage(this.setup);
    return worker;
  }

  private stopWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = null;
    this.isThinking = false;
  }

  private answer(advice: Advice): void {
    this.isThinking = false;
    if (!this.dialog.open) return;
    byId("hint-text").replaceChildren();
    this.levels = advice.kind === "hint" ? levelsOf(advice) : [[words[NO_HINT[advice.kind]]]];
    this.shown = 0;
    this.showNextLevel();
  }

  private showNextLevel(): void {
    const level = make("div");
    for (const line of this.levels[this.shown]) level.append(text("p", line));
    byId("hint-text").append(level);
    this.shown += 1;
    const isLast = this.shown === this.levels.length;
    if (isLast) byId("hint-text").focus({ preventScroll: true });
    else this.more.textContent = this.shown === 1 ? words.tellMore : words.showSteps;
    this.more.hidden = isLast;
    this.session.playtest?.catchUp();
    this.session.playtest?.record({ hint: this.shown });
  }
}

/** The lines of each level: where to go, what to try, and every step. */
function levelsOf({ room, isThere, next, route }: Hint): string[][] {
  const place = filled(isThere ? "hintStay" : "hintGo", { room });
  const action = next ? filled("thing" in next ? "hintClick" : "hintChoose", next) : place;
  const line = (step: HintStep, index: number) =>
    filled("thing" in step ? "routeClick" : "routeChoose", { ...step, number: index + 1 });
  return [[place], [action], route.map(line)];
}
