// This game's part of the browser's storage, which may be refused or full at any time.
// Hosts move a game at each upload and share one origin among games, so keys go by the game's id alone.

import { settings } from "./embedded";

export type Written = "stored" | "refused" | "full";

const PREFIX = `sceneproof/${settings.gameId}/`;

class Area {
  /** Merely naming a storage area throws where it is refused, so it is only named inside a `try`. */
  constructor(private readonly open: () => Storage) {}

  keys(): string[] {
    try {
      const ours = Object.keys(this.open()).filter((key) => key.startsWith(PREFIX));
      return ours.map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  read(key: string): string | null {
    try {
      return this.open().getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  write(key: string, value: string): Written {
    try {
      this.open().setItem(PREFIX + key, value);
      return "stored";
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  remove(key: string): void {
    try {
      this.open().removeItem(PREFIX + key);
    } catch {
      // Storage that is refused holds nothing.
    }
  }

  /** Whether a write would succeed. */
  probe(): Written {
    const written = this.write("probe", "probe");
    this.remove("probe");
    return written;
  }
}

/** Shared by all tabs, and kept between visits. */
export const lasting = new Area(() => localStorage);

/** This tab's own. It outlives a reload. */
export const ofThisTab = new Area(() => sessionStorage);
