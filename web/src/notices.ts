// What the page itself has to say, above the story. A notice never stops play.

import { button, byId, make, text } from "./dom";
import { showing, type Word, words } from "./words";

const given = new Set<Word>();

/** Stays until the player dismisses it, and is only given once. */
export function warn(message: Word): void {
  if (given.has(message)) return;
  given.add(message);
  const notice = make("div", "notice", showing(text("p", ""), message));
  const dismiss = button(words.dismiss, () => {
    notice.remove();
    byId("story").focus();
  });
  notice.append(showing(dismiss, "dismiss"));
  byId("notices").append(notice);
}

/** Stays until the next step. */
export function inform(message: Word): void {
  byId("notices").append(make("div", "notice passing", showing(text("p", ""), message)));
}

export function clearInformation(): void {
  for (const notice of byId("notices").querySelectorAll(".passing")) notice.remove();
}
