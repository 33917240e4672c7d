// A person at the page: on a phone with a finger, or at a desktop with the keyboard alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { DESKTOP, PHONE, inRepository, launch } from "./browser.js";

export const { site, newPage, close } = await launch();
after(close);

export function fixture(path) {
  return JSON.parse(readFileSync(inRepository(`fixtures/${path}`), "utf8"));
}

class User {
  constructor(page, device) {
    this.page = page;
    this.device = device;
  }

  open(address) {
    return this.page.goto(`${site}#${address}`);
  }

  /** The fields in the address. */
  async params() {
    return Object.fromEntries(new URL((await this.address()).replace("#", "")).searchParams);
  }

  /** The page is asked, because Playwright's own copy of the address lags behind it. */
  address() {
    return this.page.evaluate(() => window.location.href);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  async use(control) {
    if (this.device.hasTouch) return control.tap();
    await control.waitFor();
    assert(await control.evaluate((element) => element.tabIndex >= 0), "the keyboard cannot reach it");
    return control.press("Enter");
  }

  async press(...names) {
    for (const name of names) await this.use(this.button(name).first());
  }

  follow(name) {
    return this.use(this.page.getByRole("link", { name, exact: true }));
  }

  unfold(summary) {
    return this.use(this.page.getByText(summary, { exact: true }));
  }

  async enter(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  async sees(text, within = this.page) {
    try {
      await within.getByText(text).filter({ visible: true }).first().waitFor();
    } catch {
      assert.fail(`“${text}” is not in:\n${await this.page.locator("main").innerText()}`);
    }
  }

  /** Waits for a message that belongs to a field, and that screen readers read with it. */
  async isTold(label, text) {
    const [, message] = (await this.field(label).getAttribute("aria-describedby")).split(" ");
    await this.sees(text, this.page.locator(`#${message}`));
    assert.equal(await this.field(label).getAttribute("aria-invalid"), "true");
  }

  /** Waits until some text is nowhere on show. */
  async misses(text) {
    await this.page.locator("main").getByText(text).filter({ visible: true }).first().waitFor({ state: "hidden" });
  }

  async saves(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** The text of the SVG picture on show. */
  async picture() {
    const image = this.page.getByRole("img");
    await image.evaluate((element) => element.decode());
    return decodeURIComponent(await image.getAttribute("src"));
  }
}

/** A test on a fresh page for each device, in which the page may raise no error and ask no other host. */
export function job(name, steps, { devices = [PHONE, DESKTOP], ...options } = {}) {
  for (const device of devices) {
    test(`${name} (${device.name})`, async () => {
      const { page, faults } = await newPage(device, options);
      try {
        await steps(new User(page, device), page);
        assert.deepEqual(faults, []);
      } finally {
        await page.context().close();
      }
    });
  }
}
