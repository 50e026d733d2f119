// Small helpers for the document. Text only ever goes in as text, never as markup.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", ...children: Node[]) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** An element that holds text, which may run right to left. */
export function text<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, content: string, className = "") {
  const element = make(tag, className);
  element.textContent = content;
  element.dir = "auto";
  return element;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = text("button", label);
  element.addEventListener("click", onClick);
  return element;
}

export function onClick(id: string, action: () => void): void {
  byId(id).addEventListener("click", action);
}

export function download(name: string, content: string): void {
  // A browser may still be reading the address some time after the click.
  const KEEP_ADDRESS_MS = 60_000;
  const link = make("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
}
