// What `publish` has put into the page.

import { byId } from "./dom";
import type { Word } from "./words";

export interface Settings {
  gameId: string;
  name: string;
  isPlaytest: boolean;
  /** The ids of the winning endings, if the page gives hints. */
  hintGoals: string[] | null;
  /** Width over height, for each room that has a backdrop. */
  aspects: Record<string, number>;
  languages: Language[];
}

/** The game in this language is in the block `scene-<tag>`. */
export interface Language {
  tag: string;
  isRightToLeft: boolean;
  /** Those of the page's own words that are translated. */
  words: Partial<Record<Word, string>>;
}

export function block(id: string): string {
  return byId(id).textContent ?? "";
}

export const settings = JSON.parse(block("settings")) as Settings;

/** The engine's WebAssembly module. */
export function unpackEngine(): Promise<ArrayBuffer> {
  const characters = atob(block("engine"));
  const packed = new Uint8Array(characters.length);
  for (let index = 0; index < packed.length; index++) packed[index] = characters.charCodeAt(index);
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  return new Response(source.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export function backdropAspect(room: string): number | undefined {
  return Object.hasOwn(settings.aspects, room) ? settings.aspects[room] : undefined;
}

/** The address of a room's backdrop. The art comes last in the file, so the browser may not have read it yet. */
export async function backdropAddress(room: string): Promise<string> {
  const id = `backdrop-${room}`;
  const isWhole = Boolean(document.getElementById(id)?.nextSibling);
  if (!isWhole && document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  return `data:image/png;base64,${block(id)}`;
}
