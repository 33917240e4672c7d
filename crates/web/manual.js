// `node manual.js FOLDER` writes the manual as HTML into the page's folder, so that the page can link to
// it without naming another host.

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";

const ROOT = new URL("../../", import.meta.url);
const HEAD = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>The cardsharp manual</title>
<style>body { max-width: 50rem; margin: auto; padding: 1rem; font: 100%/1.5 system-ui, sans-serif; } img { max-width: 100%; }
pre, table { display: block; overflow-x: auto; } pre { padding: 0.5rem; background: #8882; } td, th { padding: 0.2rem 0.6rem; }</style>`;

const folder = `${process.argv[2]}/manual`;
const docs = readdirSync(new URL("docs", ROOT)).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...docs.map((name) => `docs/${name}`)];

mkdirSync(folder, { recursive: true });
cpSync(new URL("docs/images", ROOT), `${folder}/docs/images`, { recursive: true });
for (const page of pages) {
  const renderer = {
    heading({ tokens, depth, text }) {
      const id = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    // A link to a source file becomes its words alone.
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      const isKept = /^(#|https:)/.test(href) || pages.includes(posix.join(posix.dirname(page), href.split("#")[0]));
      return isKept ? `<a href="${href.replace(/^([^:]*)\.md/, "$1.html")}">${words}</a>` : words;
    },
  };
  const body = new Marked({ renderer }).parse(readFileSync(new URL(page, ROOT), "utf8"));
  writeFileSync(`${folder}/${page.replace(/md$/, "html")}`, `${HEAD}\n${body}`);
}
