// Building elements. A string always becomes a text node, never markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined) return [];
    return typeof child === "number" ? String(child) : child;
  });
}

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The class names whose conditions hold. */
export function classes(conditions: Record<string, boolean | undefined>): string {
  return Object.keys(conditions).filter((name) => conditions[name]).join(" ");
}

/** A button. With `aria-disabled` it does nothing, but keeps the keyboard's place. */
export function button(attributes: Attributes, label: Child, press: () => void): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") press();
  });
  return element;
}

export function enable(element: Element, enabled: boolean): void {
  element.setAttribute("aria-disabled", String(!enabled));
}

/** Replaces an element's contents. The focus passes to the new child with the same `data-key`. */
export function fill(parent: Element, ...children: Child[]): void {
  const key = parent.querySelector(":focus")?.getAttribute("data-key");
  parent.replaceChildren();
  dress(parent, {}, children);
  if (key) parent.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}

/**
 * Calls `press` for each plain key that is typed outside a field while `area` is on show. It says whether
 * the key meant anything. The focus may be anywhere, since Safari gives none to a button that is clicked.
 */
export function onKeys(area: HTMLElement, press: (key: string) => boolean): void {
  addEventListener("keydown", (event) => {
    const inField = event.target instanceof Element && event.target.matches("input[type=text], textarea, select");
    if (!area.isConnected || inField || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event.key)) event.preventDefault();
  });
}

export function save(name: string, type: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that saves text as a file. */
export function download(label: string, name: string, type: string, contents: () => string): HTMLButtonElement {
  return button({}, label, () => save(name, type, contents()));
}
