// The player's choice of text size, on top of the browser's own.

import { byId } from "./dom";
import { lasting } from "./storage";
import { showing } from "./words";

const KEY = "text-size";
const SIZES = { small: "88%", normal: "100%", large: "125%", largest: "150%" };

export function setUpTextSize(): void {
  const select = byId<HTMLSelectElement>("text-size");
  for (const name of Object.keys(SIZES) as (keyof typeof SIZES)[]) {
    select.add(showing(new Option("", SIZES[name]), `${name}Text`));
  }
  const stored = lasting.read(KEY);
  select.value = Object.values(SIZES).find((size) => size === stored) ?? SIZES.normal;
  document.documentElement.style.fontSize = select.value;
  select.addEventListener("change", () => {
    document.documentElement.style.fontSize = select.value;
    lasting.write(KEY, select.value);
  });
}
