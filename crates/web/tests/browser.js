// One server and one Chromium for a whole run. The page is served from a folder below the root, as a
// host might serve it.

import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { inflateSync } from "node:zlib";
import esbuild from "esbuild";
import { chromium } from "playwright-core";

export const PHONE = { name: "phone", viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const DESKTOP = { name: "desktop", viewport: { width: 1280, height: 720 } };

export const VIEWS = {
  "24/play?cards=3+3+8+8&moves=3d1": "Now join two more",
  "24/solve": "distinct solutions",
  "24/odds": "87.5%",
  "24/worksheet": "Grade a class",
  "24/grade": "Choose a file",
  "slap/play?n=4&cards=3+2+3+4": "Barred now",
  "slap/check": "Slapped at card 5",
  "slap/search": "257,385",
  "deck/arrange?start=1": "Start 1 loses",
  "deck/opponent?order=5+2+2+3+3+4+4+1&played=yes": "The page wins",
  "deck/kruskal?secret=7&told=yes": "It works about",
  results: "H(11) = 69",
};

export function inRepository(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** The folder of the built page. */
export const SITE = process.env.SITE ?? inRepository("crates/web/generated/site");

/** The pages of a PDF, whose list of them may be in a compressed stream. */
export function pagesOf(pdf) {
  const text = Buffer.from(pdf).toString("latin1");
  const packed = [...text.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)].map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1")));
  return [text, ...packed].join().match(/\/Type\s*\/Page\b/g).length;
}

export async function launch() {
  assert(process.env.CHROMIUM, "set CHROMIUM to the browser's path, or run `cargo xtask test web`");
  const server = await esbuild.context({ logLevel: "silent" });
  const { port } = await server.serve({ host: "127.0.0.1", port: 0, servedir: dirname(SITE) });
  const site = `http://127.0.0.1:${port}/${basename(SITE)}/`;
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

  /** A page, with `faults`: its errors, and every request that it made of anywhere else. */
  async function newPage({ name, ...device }, options = {}) {
    const context = await browser.newContext({ ...device, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${name}: ${error}`));
    page.on("console", (message) => message.type() === "error" && faults.push(`${name}: ${message.text()}`));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(site) && !/^(data|blob):/.test(url)) faults.push(`${name}: a request for ${url}`);
    });
    return { page, faults };
  }

  return { site, browser, newPage, close: () => Promise.all([browser.close(), server.dispose()]) };
}
