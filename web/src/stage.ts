// The room's picture, and a button for each hotspot.

import { byId, make, text } from "./dom";
import { backdropAddress, backdropAspect } from "./embedded";
import type { Hotspot, View } from "./engine";
import { placeLabels } from "./labels";

export interface StageActions {
  click(hotspot: string): void;
  /** `x` and `y` are fractions of the room. */
  clickAt(x: number, y: number): void;
}

export class Stage {
  private readonly stage = byId("stage");
  private readonly group = byId("hotspots");
  private readonly buttons = new Map<string, HTMLElement>();
  private room = "";
  private lastClicked = "";
  /** Where a finger or the mouse was lifted. A click's own place is rounded, and a browser may have moved a tap. */
  private lifted: PointerEvent | null = null;

  constructor(private readonly actions: StageActions) {
    this.group.addEventListener("pointerup", (event) => (this.lifted = event));
    this.group.addEventListener("click", (event) => this.onClick(event));
    new ResizeObserver(() => placeLabels(this.stage)).observe(this.stage);
  }

  show(view: View): void {
    const isAnotherRoom = view.room.id !== this.room;
    if (isAnotherRoom) this.showRoom(view.room);
    if (isAnotherRoom || view.hotspots.some(({ id }) => !this.buttons.has(id))) {
      this.makeButtons(view.hotspots);
    } else {
      this.removeButtonsBut(view.hotspots);
    }
    const isAway = view.line !== null || view.ending !== null;
    this.group.inert = isAway;
    this.group.ariaHidden = String(isAway);
    byId("curtain").hidden = view.ending === null;
  }

  /** Makes the next `show` put in its labels anew. */
  forget(): void {
    this.buttons.clear();
  }

  toggleReveal(): void {
    byId("reveal").ariaPressed = String(this.stage.classList.toggle("revealed"));
  }

  /** Goes back to the hotspot that was clicked last, or else to before the first. */
  focus(): void {
    (this.buttons.get(this.lastClicked) ?? this.group).focus({ preventScroll: true });
  }

  private onClick(event: MouseEvent): void {
    const lifted = this.lifted;
    this.lifted = null;
    const pressed = (event.target as Element).closest<HTMLElement>(".hotspot")?.dataset.id;
    this.lastClicked = pressed ?? "";
    // A key or a screen reader presses a button, with no count of clicks. A pointer hits a point, as in the game.
    if (lifted && event.detail > 0) {
      const box = this.stage.getBoundingClientRect();
      this.actions.clickAt((lifted.clientX - box.x) / box.width, (lifted.clientY - box.y) / box.height);
    } else if (pressed !== undefined) {
      this.actions.click(pressed);
    }
  }

  private showRoom(room: View["room"]): void {
    this.room = room.id;
    this.lastClicked = "";
    byId("frame").style.setProperty("--room", `rgb(${room.color.join(" ")})`);
    const aspect = backdropAspect(room.id);
    this.setAspect(aspect);
    if (aspect !== undefined) void this.showBackdrop(room.id);
  }

  /** With none, the room is shown without art. */
  private setAspect(aspect: number | undefined): void {
    byId("frame").style.setProperty("--aspect", aspect === undefined ? null : String(aspect));
    this.stage.classList.toggle("no-art", aspect === undefined);
    if (aspect === undefined) byId("picture").replaceChildren();
  }

  /** The new backdrop fades in over the old one. */
  private async showBackdrop(room: string): Promise<void> {
    const image = new Image();
    image.alt = "";
    try {
      const address = await backdropAddress(room);
      if (room !== this.room) return;
      image.src = address;
      await image.decode();
    } catch {
      if (room === this.room) this.setAspect(undefined);
      return;
    }
    if (room !== this.room) return;
    const older = [...byId("picture").children];
    byId("picture").append(image);
    await Promise.allSettled(image.getAnimations().map((fade) => fade.finished));
    for (const backdrop of older) backdrop.remove();
  }

  private makeButtons(hotspots: Hotspot[]): void {
    this.buttons.clear();
    this.group.replaceChildren();
    for (const { id, label, rect } of hotspots) {
      const button = make("button", "hotspot", text("span", label, "label"));
      const [left, top, width, height] = rect.map((fraction) => `${fraction * 100}%`);
      Object.assign(button.style, { left, top, width, height });
      button.dataset.id = id;
      this.buttons.set(id, button);
      this.group.append(button);
    }
    requestAnimationFrame(() => placeLabels(this.stage));
  }

  /** The others stay as they are, and so keep the focus. */
  private removeButtonsBut(hotspots: Hotspot[]): void {
    const visible = new Set(hotspots.map(({ id }) => id));
    for (const [id, button] of this.buttons) {
      if (visible.has(id)) continue;
      button.remove();
      this.buttons.delete(id);
    }
  }
}
