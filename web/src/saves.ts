// The stored saves. Two rules keep them safe from other tabs and other versions:
// each is written once, under a key of its own, and only one that loads as it is may ever be removed.

import type { Standing } from "./engine";
import { lasting, ofThisTab, type Written } from "./storage";

export const SLOTS = [1, 2, 3];
const RECENT_STEPS = 5;
/** The last autosave of this many runs stays, so that another tab or a new game doesn't push it out. */
const RECENT_RUNS = 8;
const LAST_AUTOSAVE = "last-autosave";
const KEY = /^save\/(?<place>\w+)\/(?<time>\d{1,15})\/(?<run>\w+)$/;

type Place = "auto" | "imported" | `slot${number}`;

export interface Stored {
  key: string;
  place: string;
  time: number;
  /** A run is unbroken play in one tab. */
  run: string;
}

export class Saves {
  private run = randomId();
  private readonly standings = new Map<string, Standing>();

  constructor(private readonly examine: (save: string) => Standing) {}

  /** The newest first. */
  all(): Stored[] {
    const stored = lasting.keys().flatMap((key) => {
      const parts = KEY.exec(key)?.groups;
      return parts ? [{ key, place: parts.place, time: Number(parts.time), run: parts.run }] : [];
    });
    return stored.sort((a, b) => b.time - a.time);
  }

  /** In the order in which to try going on from them: this tab's own last one, and then the newest. */
  autosavesToResume(): Stored[] {
    const own = ofThisTab.read(LAST_AUTOSAVE);
    const autosaves = this.all().filter((stored) => stored.place === "auto");
    return [...autosaves.filter(({ key }) => key === own), ...autosaves.filter(({ key }) => key !== own)];
  }

  inSlot(slot: number): Stored | undefined {
    return this.all().find((stored) => stored.place === `slot${slot}`);
  }

  text(stored: Stored): string {
    return lasting.read(stored.key) ?? "";
  }

  standing(stored: Stored): Standing {
    const standing = this.standings.get(stored.key) ?? this.examine(this.text(stored));
    this.standings.set(stored.key, standing);
    return standing;
  }

  isCurrent(stored: Stored): boolean {
    return this.standing(stored).kind === "current";
  }

  startRun(): void {
    this.run = randomId();
  }

  autosave(save: string): Written {
    const key = this.newKey("auto");
    let written = lasting.write(key, save);
    if (written === "full") {
      this.prune(0);
      written = lasting.write(key, save);
    }
    if (written === "stored") {
      ofThisTab.write(LAST_AUTOSAVE, key);
      this.prune(RECENT_STEPS);
    }
    return written;
  }

  saveInSlot(slot: number, save: string): Written {
    const replaced = this.inSlot(slot);
    const written = lasting.write(this.newKey(`slot${slot}`), save);
    if (written === "stored" && replaced) this.removeIfCurrent(replaced);
    return written;
  }

  /** Keeps an imported save of another version as it came. */
  keepImported(save: string): Written {
    const isKept = this.all().some((stored) => stored.place === "imported" && this.text(stored) === save);
    return isKept ? "stored" : lasting.write(this.newKey("imported"), save);
  }

  /** Its time is after all others', even if the clock has been put back. */
  private newKey(place: Place): string {
    const time = Math.max(Date.now(), (this.all()[0]?.time ?? 0) + 1);
    return `save/${place}/${time}/${this.run}`;
  }

  private prune(recentSteps: number): void {
    const runs = new Set<string>();
    const autosaves = this.all().filter((stored) => stored.place === "auto");
    for (const [index, stored] of autosaves.entries()) {
      const endsARecentRun = !runs.has(stored.run) && runs.size < RECENT_RUNS;
      runs.add(stored.run);
      if (index >= recentSteps && !endsARecentRun) this.removeIfCurrent(stored);
    }
  }

  private removeIfCurrent(stored: Stored): void {
    if (!this.isCurrent(stored)) return;
    lasting.remove(stored.key);
    this.standings.delete(stored.key);
  }
}

function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("_");
}
