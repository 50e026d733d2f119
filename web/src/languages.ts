// The player's choice of language. It only changes words, so a save is the same in all of them.

import type { Game } from "../built/bindings";
import { byId } from "./dom";
import { block, type Language, settings } from "./embedded";
import { lasting } from "./storage";
import { showing, useWords } from "./words";

const KEY = "language";
/** Stands for the game's own words, in the list and in storage. */
const ORIGINAL = "";
/** Nothing says what language a game is written in, but the page's own words are English. */
const ORIGINAL_TAG = "en";

export class Languages {
  private readonly select = byId<HTMLSelectElement>("language");
  /** The text of the scene whose words are on show. Undefined for the game's own. */
  translation: string | undefined;

  constructor(private readonly game: Game) {
    byId("language-setting").hidden = settings.languages.length === 0;
    this.select.add(showing(new Option("", ORIGINAL), "originalLanguage"));
    for (const { tag } of settings.languages) {
      this.select.add(Object.assign(new Option(ownName(tag), tag), { lang: tag }));
    }
    const stored = lasting.read(KEY);
    const isOffered = stored === ORIGINAL || settings.languages.some(({ tag }) => tag === stored);
    this.select.value = stored !== null && isOffered ? stored : (preferred()?.tag ?? ORIGINAL);
    this.apply();
    this.select.addEventListener("change", () => {
      lasting.write(KEY, this.select.value);
      this.apply();
    });
  }

  /** `action` comes once the new words are in use. */
  onChange(action: () => void): void {
    this.select.addEventListener("change", action);
  }

  private apply(): void {
    const language = settings.languages.find(({ tag }) => tag === this.select.value);
    this.translation = language && block(`scene-${language.tag}`);
    this.game.translate(this.translation);
    useWords(language?.words ?? {});
    document.documentElement.lang = language?.tag ?? ORIGINAL_TAG;
    document.documentElement.dir = language?.isRightToLeft ? "rtl" : "ltr";
  }
}

/** In the language on show, if the browser knows it. */
export function formatTime(time: number): string {
  const style = { dateStyle: "medium", timeStyle: "medium" } as const;
  const tag = document.documentElement.lang;
  try {
    return new Date(time).toLocaleString(tag === ORIGINAL_TAG ? undefined : tag, style);
  } catch {
    return new Date(time).toLocaleString(undefined, style);
  }
}

/** The first of the browser's languages that the page has, for whichever country. */
function preferred(): Language | undefined {
  const withoutCountry = (tag: string) => tag.toLowerCase().split("-")[0];
  for (const wanted of navigator.languages) {
    const alike = settings.languages.filter(({ tag }) => withoutCountry(tag) === withoutCountry(wanted));
    const found = alike.find(({ tag }) => tag.toLowerCase() === wanted.toLowerCase()) ?? alike[0];
    if (found || withoutCountry(wanted) === ORIGINAL_TAG) return found;
  }
  return undefined;
}

/** What its speakers call the language, so that they find it from any other. */
function ownName(tag: string): string {
  try {
    const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
    return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
  } catch {
    return tag;
  }
}
