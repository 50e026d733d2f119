// The words beside the picture: the room, what a step told, the conversation, the ending and the inventory.

import { byId, make, text } from "./dom";
import type { Item, Told, View } from "./engine";
import { filled, words } from "./words";

export class Story {
  private room = "";
  private items: string | null = null;

  constructor(private readonly choose: (choice: string) => void) {}

  /** `told` is null when the player got here by no step. */
  show(view: View, told: Told | null): void {
    // A screen reader reads out whatever is put in, so the room is only put in when it changes.
    const isAnotherRoom = view.room.id !== this.room;
    if (isAnotherRoom) byId("room").replaceChildren(text("h2", view.room.name), text("p", view.room.description));
    this.room = view.room.id;

    byId("story").classList.toggle("away", view.line !== null || view.ending !== null);
    const step = told ? ofStep(told) : [];
    // The way into a room is told before the room.
    byId("passage").replaceChildren(...(isAnotherRoom ? step : []));
    byId("told").replaceChildren(...(isAnotherRoom ? [] : step), ...ofPlace(view));
    const choices = view.line?.choices ?? [];
    byId("choices").replaceChildren(...choices.map((choice, index) => this.choiceButton(choice, index + 1)));
    byId("choices").hidden = view.line === null;
    byId("after-ending").hidden = view.ending === null;
    this.showItems(view.items);
    requestAnimationFrame(() => scrollToNews(isAnotherRoom || !told));
  }

  /** Makes the next `show` put in every word anew. */
  forget(): void {
    this.room = "";
    this.items = null;
  }

  /** The button of a choice, from 1. */
  choice(number: number): HTMLButtonElement | undefined {
    return byId("choices").querySelectorAll("button")[number - 1];
  }

  private choiceButton(choice: { id: string; text: string }, number: number): HTMLElement {
    const key = text("span", String(number), "number");
    key.ariaHidden = "true";
    const button = make("button", "", key, text("span", choice.text));
    button.dataset.id = choice.id;
    button.addEventListener("click", () => this.choose(choice.id));
    return make("li", "", button);
  }

  private showItems(items: Item[]): void {
    byId("no-items").hidden = items.length > 0;
    const ids = items.map(({ id }) => id).join();
    if (ids === this.items) return;
    this.items = ids;
    byId("items").replaceChildren(...items.map(itemDetails));
  }
}

function ofStep(told: Told): HTMLElement[] {
  const style = { clicked: "narration", blocked: "narration blocked", chose: "said" }[told.kind];
  return [
    text("p", told.text, style),
    ...told.gained.map((item) => text("p", filled("gained", { item }), "gained")),
    ...told.lost.map((item) => text("p", filled("lost", { item }), "lost")),
  ];
}

function ofPlace({ line, ending }: View): HTMLElement[] {
  if (line) return [text("p", line.speaker, "speaker"), text("p", line.text)];
  if (ending !== null) return [text("h3", words.theEnd, "speaker"), text("p", ending)];
  return [];
}

function itemDetails(item: Item): HTMLElement {
  const details = make("details", "", text("summary", item.name), text("p", item.description));
  // Of those with one name, only one is open at a time.
  details.name = "item";
  details.addEventListener("toggle", () => {
    if (details.open) details.scrollIntoView({ block: "nearest" });
  });
  return details;
}

/** Shows as much as fits of what is new, from its beginning. */
function scrollToNews(isAllNew: boolean): void {
  const story = byId("story");
  story.scrollTop = 0;
  if (isAllNew) return;
  const margin = parseFloat(getComputedStyle(story).paddingTop);
  story.scrollTop = byId("told").getBoundingClientRect().top - story.getBoundingClientRect().top - margin;
}
