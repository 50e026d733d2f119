// The menu: exporting and importing, a new game, and the lists of stored saves.

import { button, byId, download, make, onClick, text } from "./dom";
import { settings } from "./embedded";
import type { Standing } from "./engine";
import { formatTime } from "./languages";
import { SLOTS, type Stored } from "./saves";
import { type Session, storageTrouble } from "./session";
import { filled, words } from "./words";

/** The same limit as Sceneproof's own. */
const LARGEST_SAVE = 32 << 20;

export class Menu {
  private readonly dialog = byId<HTMLDialogElement>("menu");

  constructor(private readonly session: Session) {
    const picker = byId<HTMLInputElement>("import-file");
    onClick("open-menu", () => this.open());
    onClick("export", () => exportSave(session.game.save()));
    onClick("import", () => picker.click());
    onClick("new-game", () => {
      this.dialog.close();
      session.restart();
    });
    picker.addEventListener("change", async () => {
      const file = picker.files?.[0];
      if (file) this.import(await readSave(file));
      // Otherwise picking the same file again would be no change.
      picker.value = "";
    });
  }

  /** If it is open already, its lists are made again. */
  open(status = ""): void {
    byId("version").textContent = filled("version", { name: settings.name });
    this.list();
    if (!this.dialog.open) this.dialog.showModal();
    this.say(status);
  }

  private say(status: string): void {
    byId("menu-status").textContent = status;
    this.dialog.scrollTop = 0;
  }

  private import(save: string): void {
    const { kind } = JSON.parse(this.session.game.examine(save)) as Standing;
    if (kind === "earlier" || kind === "unplaced") this.session.saves.keepImported(save);
    this.load(save);
  }

  private load(save: string): void {
    // Play can only take the focus once the dialog has let go of it.
    this.dialog.close();
    const standing = this.session.load(save);
    if (!("room" in standing)) this.open(words[standing.kind]);
  }

  private saveInSlot(slot: number): void {
    const written = this.session.saves.saveInSlot(slot, this.session.game.save());
    const trouble = storageTrouble(written);
    this.open(trouble ? words[trouble] : filled("savedIn", { slot: slotName(slot) }));
    byId("slots").children[SLOTS.indexOf(slot)].querySelector("button")?.focus({ preventScroll: true });
  }

  private list(): void {
    const saves = this.session.saves;
    const inSlots = SLOTS.map((slot) => saves.inSlot(slot)?.key);
    const rest = saves.all().filter(({ key }) => !inSlots.includes(key));
    const autosaves = rest.filter((stored) => saves.isCurrent(stored));
    const others = rest.filter((stored) => !saves.isCurrent(stored));
    byId("slots").replaceChildren(...SLOTS.map((slot) => this.slotRow(slot)));
    this.fill("autosaves", autosaves);
    this.fill("others", others);
  }

  private fill(list: string, saves: Stored[]): void {
    byId(`${list}-section`).hidden = saves.length === 0;
    const rows = saves.map((stored) => row(this.place(stored), this.details(stored), this.actions(stored)));
    byId(list).replaceChildren(...rows);
  }

  private slotRow(slot: number): HTMLElement {
    const stored = this.session.saves.inSlot(slot);
    const save = button(stored ? words.replace : words.save, () => this.saveInSlot(slot));
    if (!stored) return row(slotName(slot), words.emptySlot, [save]);
    return row(slotName(slot), `${this.place(stored)} · ${this.details(stored)}`, [save, ...this.actions(stored)]);
  }

  private place(stored: Stored): string {
    const standing = this.session.saves.standing(stored);
    return "room" in standing ? standing.room : words.unloadable;
  }

  private details(stored: Stored): string {
    const time = formatTime(stored.time);
    return this.session.saves.standing(stored).kind === "earlier" ? `${words.earlierVersion} · ${time}` : time;
  }

  private actions(stored: Stored): HTMLButtonElement[] {
    const saves = this.session.saves;
    // Read now, since another tab may remove it while the menu is open.
    const save = saves.text(stored);
    const actions = [];
    if ("room" in saves.standing(stored)) actions.push(button(words.load, () => this.load(save)));
    if (!saves.isCurrent(stored)) actions.push(button(words.export, () => exportSave(save)));
    return actions;
  }
}

function row(title: string, details: string, actions: HTMLButtonElement[]): HTMLElement {
  const about = make("div", "", text("p", title), text("p", details, "faint"));
  for (const action of actions) action.setAttribute("aria-description", `${title}, ${details}`);
  return make("li", "", about, ...actions);
}

function slotName(number: number): string {
  return filled("slot", { number });
}

function exportSave(save: string): void {
  download(`${settings.gameId}.save.json`, save);
}

/** The file's exact text. One that is too large or isn't UTF-8 comes back empty, which is no save. */
async function readSave(file: File): Promise<string> {
  if (file.size > LARGEST_SAVE) return "";
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await file.arrayBuffer());
  } catch {
    return "";
  }
}
