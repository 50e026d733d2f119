// The page's own words, in the player's language. `words.json` has them in English, and each PO file lists them.

import english from "./words.json";

export type Word = keyof typeof english;

/** Its values change with the language, so read them when they are shown. */
export const words: Record<Word, string> = { ...english };

/** What `translated` lacks is in English. */
export function useWords(translated: Partial<typeof words>): void {
  Object.assign(words, english, translated);
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]")) {
    element.textContent = words[element.dataset.word as Word];
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = words[element.dataset.label as Word];
  }
}

/** With each `{name}` replaced by its value. */
export function filled(word: Word, values: Record<string, string | number>): string {
  return words[word].replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? `${values[name]}` : whole));
}

/** Makes an element show a word, also after a change of language. */
export function showing<T extends HTMLElement>(element: T, word: Word): T {
  element.dataset.word = word;
  element.textContent = words[word];
  return element;
}
