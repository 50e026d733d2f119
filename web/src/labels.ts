// Keeps the hotspots' labels inside the picture, and off each other where there is space.

/** Beyond this many, labels can't all be kept apart, and trying would be slow. */
const MOST_KEPT_APART = 60;
/** The places that are tried, in heights of the label from the middle of its hotspot. */
const SHIFTS = [0, 0.55, -0.55, 1.1, -1.1, 1.65, -1.65, 2.2, -2.2];

export function placeLabels(stage: HTMLElement): void {
  const labels = [...stage.querySelectorAll<HTMLElement>(".label")];
  for (const label of labels) label.style.translate = "";
  const bounds = stage.getBoundingClientRect();
  // All are measured before any is moved, so that the browser lays the page out only once.
  const measured = labels.map((label) => ({ label, box: label.getBoundingClientRect() }));
  const taken: DOMRect[] = [];
  for (const { label, box } of measured) {
    const places = SHIFTS.map((shift) => inside(bounds, box, shift * box.height));
    const free = places.find((place) => !taken.some((other) => overlap(place, other)));
    const place = free ?? places[0];
    if (taken.length < MOST_KEPT_APART) taken.push(place);
    label.style.translate = `${place.x - box.x}px ${place.y - box.y}px`;
  }
}

function inside(bounds: DOMRect, box: DOMRect, shift: number): DOMRect {
  const x = Math.max(bounds.left, Math.min(box.x, bounds.right - box.width));
  const y = Math.max(bounds.top, Math.min(box.y + shift, bounds.bottom - box.height));
  return new DOMRect(x, y, box.width, box.height);
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
