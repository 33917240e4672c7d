import { button, download, h } from "./dom";

/** A picture that the solvers drew. It fits the screen, and can be enlarged to scroll instead. */
export function picture(drawing: string, description: string, name: string): HTMLElement {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}`, alt: description });
  const frame = h("div", { class: "frame", tabindex: 0, role: "group", "aria-label": "Picture" }, image);
  const zoom = button({ class: "zoom", "aria-pressed": false }, "Enlarge", () => {
    zoom.setAttribute("aria-pressed", String(frame.classList.toggle("enlarged")));
  });
  const save = download("Save the picture", name, "image/svg+xml", () => drawing);
  return h("figure", {}, frame, h("div", { class: "actions" }, zoom, save));
}

/** Whether a plot must be drawn small, so that its labels can be read. */
export function isNarrow(): boolean {
  return innerWidth < 640;
}
