// What the page itself has to say, above the story. A notice never stops play.

import { button, byId, make, text } from "./dom";
import { words } from "./words";

const given = new Set<string>();

/** Stays until the player dismisses it, and is only given once. */
export function warn(message: string): void {
  if (given.has(message)) return;
  given.add(message);
  const notice = make("div", "notice", text("p", message));
  notice.append(
    button(words.dismiss, () => {
      notice.remove();
      byId("story").focus();
    }),
  );
  byId("notices").append(notice);
}

/** Stays until the next step. */
export function inform(message: string): void {
  byId("notices").append(make("div", "notice passing", text("p", message)));
}

export function clearInformation(): void {
  for (const notice of byId("notices").querySelectorAll(".passing")) notice.remove();
}
