// `node tests/measure.js BINARY [ROUNDS]` measures the first view's size, and the search for N = 9 in
// the page, on one worker and on two, against the native binary on one thread, in turns.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DESKTOP, SITE, launch } from "./browser.js";

const [binary, rounds = 3] = process.argv.slice(2);
const { site, browser, newPage, close } = await launch();
const session = await browser.newBrowserCDPSession();
const { page } = await newPage(DESKTOP);

/** The CPU seconds of all the browser's processes so far. */
async function browserSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

function native() {
  const began = performance.now();
  const command = 'TIMEFORMAT="%U %S"; { time "$0" slap search --n 9 --threads 1 --quiet >/dev/null; } 2>&1';
  const [user, system] = execFileSync("bash", ["-c", command, binary], { encoding: "utf8" }).split(" ");
  return { cpu: Number(user) + Number(system), wall: (performance.now() - began) / 1000 };
}

/** From pressing Search to the proof, with the forecast and the page's own work. */
async function inPage(workers) {
  await page.goto(`${site}#slap/search?n=1`);
  await page.getByText("1 sequence in all").waitFor();
  await page.evaluate((value) => Object.defineProperty(window.navigator, "hardwareConcurrency", { value, configurable: true }), workers);
  await page.getByLabel("Highest card", { exact: true }).fill("9");
  const [cpu, began] = [await browserSeconds(), performance.now()];
  await page.keyboard.press("Enter");
  // Playwright's own waiting polls, which would count as the browser's time.
  const headline = await page.locator(".headline").evaluate(
    (element) =>
      new Promise((resolve) => {
        const look = () => /is 4\d/.test(element.textContent) && resolve(element.textContent);
        new window.MutationObserver(look).observe(element, { childList: true });
      }),
  );
  const spent = { cpu: (await browserSeconds()) - cpu, wall: (performance.now() - began) / 1000 };
  assert.match(headline, /47 cardsProved\. 5 sequences/);
  return spent;
}

try {
  const fetched = new Set();
  page.context().on("request", (request) => request.url().startsWith(site) && fetched.add(request.url().slice(site.length) || "index.html"));
  await page.goto(site);
  await page.getByText("Tap a card").waitFor();
  fetched.delete("grader.wasm");
  const sizes = [...fetched].map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  console.log(`first view: ${sizes.reduce((sum, size) => sum + size)} bytes with gzip, in ${[...fetched].join(", ")}`);

  for (let round = 0; round < rounds; round++) {
    const [bare, one, two] = [native(), await inPage(1), await inPage(2)];
    const ratio = (a, b) => `${a.toFixed(2)} s / ${b.toFixed(2)} s = ${(a / b).toFixed(2)}`;
    const compare = (a, b) => `CPU ${ratio(a.cpu, b.cpu)}; wall ${ratio(a.wall, b.wall)}`;
    console.log(`N = 9, one worker / native: ${compare(one, bare)}`);
    console.log(`N = 9, one worker / two: ${compare(one, two)}`);
  }
} finally {
  await close();
}
