// Every view, and the printed sheet, in Firefox. Playwright drives only a Firefox of its own, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, PHONE, VIEWS, pagesOf } from "./browser.js";
import { site } from "./user.js";

test("every view and the printed sheet (Firefox)", async () => {
  assert(process.env.FIREFOX, "set FIREFOX to the browser's path, or run `cargo xtask test web`");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    const sees = (text) => page.waitForFunction((text) => document.querySelector("main").innerText.includes(text), { polling: 100 }, text);
    const press = (name) => page.locator(`button::-p-text(${name})`).click();
    const open = async (address, ready) => {
      await page.evaluate((address) => (window.location.hash = address), address);
      await sees(ready);
    };

    await page.goto(site);
    await page.setViewport(PHONE.viewport);
    for (const [address, ready] of Object.entries(VIEWS)) {
      await open(address, ready);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > PHONE.viewport.width) faults.push(`${address} is ${width} px wide`);
    }

    await page.setViewport(DESKTOP.viewport);
    await open("24/play?cards=4+6", "Tap a card");
    for (const control of ['.card[data-key="1"]', '[aria-label="times"]', '.card[data-key="2"]']) await page.click(control);
    await sees("You made 24!");
    await open("24/grade", "Choose a file");
    await press("Try a sample class");
    await sees("3 of 6 answers correct");

    for (const [sheet, pages] of [["seed=2", 1], ["game=countdown&level=any&count=24&seed=3", 2]]) {
      await open(`24/worksheet?${sheet}`, `Sheet ${sheet.at(-1)}`);
      for (const format of ["A4", "Letter"]) assert.equal(pagesOf(await page.pdf({ format })), pages, `${sheet} on ${format}`);
    }
    await page.evaluate(() => (window.print = () => undefined));
    await press("Print the key");
    assert.equal(pagesOf(await page.pdf({ format: "Letter" })), 1);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
