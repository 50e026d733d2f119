// The answers of the engine, as `src/web` writes them.

export interface View {
  title: string;
  room: { id: string; name: string; description: string; color: [number, number, number] };
  hotspots: Hotspot[];
  items: Item[];
  line: { speaker: string; text: string; choices: { id: string; text: string }[] } | null;
  ending: string | null;
}

export interface Hotspot {
  id: string;
  label: string;
  rect: [number, number, number, number];
}

export interface Item {
  id: string;
  name: string;
  description: string;
}

/** What a step told the player. */
export interface Told {
  kind: "clicked" | "chose" | "blocked";
  text: string;
  gained: string[];
  lost: string[];
  event: PlaytestEvent;
}

/** What this version of the game makes of a save. */
export type Standing = { kind: "current" | "earlier"; room: string } | { kind: "unplaced" | "otherGame" | "damaged" };

export type Advice = ({ kind: "hint" } & Hint) | { kind: "stuck" | "undecided" | "failed" };

export interface Hint {
  /** Where there is something to do. */
  room: string;
  isThere: boolean;
  /** The first step that does more than walk or talk. */
  next: HintStep | null;
  route: HintStep[];
}

export type HintStep = { thing: string; room: string } | { answer: string; speaker: string };

export type PlaytestEvent =
  | "new"
  | "sent"
  | { click: string }
  | { choose: string }
  | { blocked: string }
  | { hint: number }
  | { note: string }
  | { loaded: unknown }
  | { reopened: unknown };
