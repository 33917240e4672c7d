// The address names a view and holds its state: `#24/play?cards=3+3+8+8`.
//
// A view is built once and kept, so that work that is running outlasts a visit to another.

import type { Params } from "./solvers/results";
import { byId, h } from "./ui/dom";

export interface View {
  element: HTMLElement;
  /** The names that it reads in an address. */
  names: string[];
  /** Draws an address that was opened, or that Back returned to. */
  show(params: Params): void;
}

/** A view's hold on the address. */
export interface Place {
  /** Records a new puzzle, which Back leaves again. */
  push(params: Params): void;
  /** Records a move within the same puzzle. */
  replace(params: Params): void;
}

interface Listing {
  path: string;
  tab: string;
  /** What to do here, in a pupil's words. */
  rule: string;
  build: (place: Place) => View;
}

export interface Puzzle {
  path: string;
  tab: string;
  title: string;
  credit: string;
  views: Listing[];
}

interface Route extends Listing {
  puzzle: Puzzle;
  link: HTMLAnchorElement;
  view?: View;
  /** The address that the view now shows. */
  address?: string;
}

/** The address of a view, such as `24/solve`, with a puzzle in it. */
export function address(path: string, params: Params): string {
  const query = new URLSearchParams(params).toString();
  return query ? `#${path}?${query}` : `#${path}`;
}

/** The view and the fields of a link. Mail and learning platforms often turn its `&` into `&amp;`. */
export function readAddress(link: string): { path: string; params: Params; mended: boolean } {
  const [, path = "", query = ""] = /#\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(link) ?? [];
  const plain = query.replace(/&(amp(;|%3B))+/gi, "&");
  return { path, params: Object.fromEntries(new URLSearchParams(plain)), mended: plain !== query };
}

const quoted = (text: string): string => `“${text.slice(0, 40)}”`;

export function startRouter(puzzles: Puzzle[]): void {
  const tabs = new Map(puzzles.map((puzzle) => [puzzle, h("a", { href: `#${puzzle.path}` }, puzzle.tab)]));
  const routes = puzzles.flatMap((puzzle) =>
    puzzle.views.map((listing): Route => {
      const path = `${puzzle.path}/${listing.path}`;
      return { ...listing, puzzle, path, link: h("a", { href: `#${path}` }, listing.tab) };
    }),
  );
  let current: Route | undefined;
  /** The last address that was followed or recorded. Any other is a link that `hashchange` has yet to announce. */
  let known = "";

  function remember(route: Route, at: string): void {
    route.address = route.link.href = at;
    if (route === current) tabs.get(route.puzzle)?.setAttribute("href", at);
  }

  function placeOf(route: Route): Place {
    const record = (how: "pushState" | "replaceState") => (params: Params) => {
      const at = address(route.path, params);
      remember(route, at);
      if (route !== current || location.hash !== known || at === known) return;
      if (how === "pushState") byId("lost").textContent = "";
      history[how](null, "", at);
      known = location.hash;
    };
    return { push: record("pushState"), replace: record("replaceState") };
  }

  function enter(route: Route): void {
    const { puzzle } = route;
    const siblings = routes.filter((other) => other.puzzle === puzzle);
    if (puzzle !== current?.puzzle) {
      byId("title").textContent = puzzle.title;
      byId("credit").textContent = puzzle.credit;
      byId("views").replaceChildren(...siblings.map((other) => other.link));
      byId("views").hidden = siblings.length === 1;
    }
    byId("rule").textContent = route.rule;
    for (const [other, tab] of tabs) tab.setAttribute("aria-current", String(other === puzzle));
    for (const other of siblings) other.link.setAttribute("aria-current", other === route ? "page" : "false");
    document.title = `${route.tab} · ${puzzle.title} · cardsharp`;
    current = route;
  }

  function follow(): void {
    known = location.hash;
    const { path, params: given, mended } = readAddress(known);
    const firstOf = (name = ""): Route | undefined => routes.find((route) => route.puzzle.path === name);
    const named = routes.find((route) => route.path === path) ?? firstOf(path);
    const route = named ?? firstOf(path.split("/")[0]) ?? routes[0];
    if (!route) return;

    enter(route);
    const view = (route.view ??= route.build(placeOf(route)));
    if (!view.element.isConnected) byId("view").replaceChildren(view.element);
    const strays = Object.keys(given).filter((name) => !view.names.includes(name));
    const faults = [
      !named && path !== "" && `This link names no view here (${quoted(path)}), so this is the nearest.`,
      mended && "This link had “&amp;” in place of “&”, which has been mended.",
      strays.length > 0 && `This link is damaged: ${strays.slice(0, 3).map(quoted).join(", ")} means nothing here, and was left out.`,
    ];
    byId("lost").textContent = faults.filter(Boolean).join(" ");

    const params = Object.fromEntries(Object.entries(given).filter(([name]) => !strays.includes(name)));
    const at = address(route.path, params);
    const changed = at !== route.address;
    remember(route, at);
    if (changed) view.show(params);
  }

  byId("puzzles").replaceChildren(...tabs.values());
  addEventListener("hashchange", follow);
  follow();
}
