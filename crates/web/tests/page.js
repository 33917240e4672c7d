// What holds for the page as a whole.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { DESKTOP, PHONE, SITE, VIEWS } from "./browser.js";
import { job, newPage, site } from "./user.js";

test("the first view is under 1 MB compressed", () => {
  const sizes = readdirSync(SITE).filter((name) => !["grader.wasm", "manual"].includes(name)).map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  assert(sizes.reduce((sum, size) => sum + size) < 1_000_000, `the files take ${sizes.join(" + ")} bytes`);
});

job("every view fits the screen, and passes axe in both themes", async (user, page) => {
  await user.open("");
  await page.evaluate(axe.source);
  const broken = (options) =>
    page.evaluate(async (options) => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], ...options });
      return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`);
    }, options);
  const more = { "24/play?cards=1+x": "Mend the marked field", "slap/play?cards=3+2+3+4+1": "Slap!", "24/play?cards=3+3+8+8&projector=yes": "Tap a card" };
  const faults = [];
  for (const [address, ready] of Object.entries({ ...more, ...VIEWS })) {
    await user.open(address);
    await user.sees(ready);
    if (address === "24/grade") {
      await user.press("Try a sample class");
      await user.sees("3 of 6 answers correct");
    }
    await page.locator("form details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    if (width > user.device.viewport.width) faults.push(`${address} is ${width} px wide`);
    const themes = { light: { rules: { "target-size": { enabled: true } } }, dark: { runOnly: ["color-contrast"] } };
    for (const [colorScheme, options] of Object.entries(themes)) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      faults.push(...(await broken(options)).map((fault) => `${address}, ${colorScheme}: ${fault}`));
    }
  }
  assert.deepEqual(faults, []);
});

job(
  "a hand is won with Tab, Enter and the operations' keys",
  async (user, page) => {
    await user.open("24/play?cards=1+2+3+4");
    await user.sees("Tap a card");
    for (let tabs = 0; !(await user.button("1").evaluate((card) => card === document.activeElement)); tabs++) {
      assert(tabs < 15, "Tab does not reach the cards");
      await page.keyboard.press("Tab");
    }
    for (const made of ["2, from 1 × 2", "6, from 1 × 2 × 3", "24, from 1 × 2 × 3 × 4"]) {
      for (const key of ["Enter", "*", "Tab", "Space"]) await page.keyboard.press(key);
      await user.button(made).waitFor();
    }
    await user.sees("You made 24!");
    await page.keyboard.press("Backspace");
    await user.sees("Now join two more");
  },
  { devices: [DESKTOP] },
);

job("a link, reload and Back keep the place, and the theme is remembered", async (user, page) => {
  await user.open("24/play");
  await page.waitForURL(/cards=/);
  await user.field("Or type your answer").fill("half an ans");
  const dealt = await user.address();
  await user.follow("Slap");
  await user.press("Lay 2", "Lay 1");
  await page.waitForURL(/cards=2\+1/);
  await user.follow("Make 24");
  assert.equal(await user.address(), dealt);
  assert.equal(await user.field("Or type your answer").inputValue(), "half an ans");
  await user.press("Dark theme");
  await page.goBack();
  await page.reload();
  await user.sees("2 cards laid");
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  await user.press("Copy link");
  await user.sees("Copied");
  assert.equal(await page.evaluate(() => window.navigator.clipboard.readText()), await user.address());
}, { permissions: ["clipboard-read", "clipboard-write"] });

job(
  "a link that is opened just as a view records its puzzle is still followed",
  async (user, page) => {
    await user.open("24/solve");
    await user.sees("distinct solutions");
    await page.evaluate(() => {
      window.location.hash = "slap/play?cards=2+1";
      document.querySelector("main input").dispatchEvent(new window.Event("input"));
    });
    await user.sees("2 cards laid");
    assert.equal((await user.params()).cards, "2 1");
  },
  { devices: [PHONE] },
);

job(
  "a damaged link gets a message beside its field, which keeps the text",
  async (user, page) => {
    for (const [address, label, kept, message] of [
      ["24/play?cards=3+3+<b>8</b>", "Cards", "3 3 <b>8</b>", "<b>8</b> is not a card"],
      ["24/play?cards=1+2+3+4&target=2,4", "Target", "2,4", "2,4 is not a number"],
      ["24/play?cards=1+2+3+4&game=chess", "Game", "", "chess is not one of the choices"],
      ["24/solve?cards=%E0%A4", "Cards", "\ufffd", "is not a card"],
      ["24/solve?cards=", "Cards", "", "cannot be empty"],
      ["24/worksheet?count=5000", "Puzzles", "5000", "--count 5000 --seed 1"],
      ["slap/play?n=4&cards=1+2+7", "Your pile", "1 2 7", "7 is not one of the rule's cards"],
      ["slap/search?n=99999999999999999999", "Highest card", "99999999999999999999", "is out of range"],
      ["slap/search?blocks=1", "Runs in a slap", "1", "from 2 to 100 blocks"],
      ["deck/arrange?cards=3+4+5", "The deck, from the top", "3 4 5", "missing"],
      ["deck/opponent?d=9", "Your lowest rank", "9", "from 1 to 8"],
      ["deck/opponent?order=3+3+3", "Or type any cards in order", "3 3 3", "extra: 3"],
      ["deck/kruskal?faces=-1", "J, Q and K count as", "-1", "is out of range"],
    ]) {
      await user.open(address);
      await user.isTold(label, message);
      assert.equal(await user.field(label).inputValue(), kept, address);
      assert.equal(await page.locator("main b").count(), 0);
    }
    await user.open("24/play?cards=1+2+3+4&moves=1p2.9z");
    await user.sees("9z is not a move");
    await user.button("3, from 1 + 2").waitFor();
    await user.enter("Cards", "1 2 3 four");
    await user.isTold("Cards", "four is not a card");
    assert.equal(await page.locator(".hand button").count(), 0);
    await user.open("24/solve?cards=1+2+3+4&amp;target=10");
    await user.sees("which has been mended");
    await user.sees("distinct solutions for 10");
    await user.open("24/solve?cards=1+2+3+4&targ");
    await user.sees("“targ” means nothing here");
    await user.open("slap/nowhere");
    await user.sees("This link names no view here");
  },
  { devices: [PHONE] },
);

test("the page says that the solvers are loading, or did not arrive, and plays without the grader", async () => {
  const { page } = await newPage(PHONE);
  await page.route("**/grader.wasm", () => undefined);
  const held = new Promise((resolve) => page.route("**/solvers.wasm", resolve, { times: 1 }));
  await page.goto(site);
  await page.getByText("Loading the solvers").waitFor();
  await (await held).abort();
  await page.getByText("The solvers could not be started").waitFor();
  await page.getByRole("button", { name: "New cards" }).tap();
  await page.getByText("Tap a card").waitFor();
  assert.equal(await page.locator(".hand button").count(), 4);
  await page.context().close();
});

job(
  "every view works once the network is gone",
  async (user, page) => {
    const grader = page.waitForEvent("requestfinished", (request) => request.url().endsWith("grader.wasm"));
    await user.open("24/play");
    await grader;
    await page.context().setOffline(true);
    for (const [address, ready] of Object.entries(VIEWS)) {
      await user.open(address);
      await user.sees(ready);
    }
    await user.open("24/grade");
    await user.press("Try a sample class");
    await user.sees("3 of 6 answers correct");
  },
  { devices: [DESKTOP] },
);

job("what a player needs is in sight, or has a sign", async (user, page) => {
  const inSight = async (locator) => {
    const { y, height } = await locator.boundingBox();
    assert(y >= 0 && y + height <= user.device.viewport.height, `it is at ${y} px`);
  };
  await user.open("24/play");
  await user.sees("Tap a card");
  await inSight(user.button("Hint"));
  await user.open("slap/play");
  await user.sees("Tap a card");
  await inSight(user.button("Undo"));
  await user.open("slap/check?blocks=2");
  await user.press("↓ See the result");
  await inSight(page.getByText("Slapped at card 5"));
  await page.evaluate(() => window.scrollTo(0, 0));
  await user.press("Check");
  await user.sees("Slapped at card 5");
  await inSight(page.getByText("Slapped at card 5"));
});

job(
  "the table's keys work when no button has the focus, as in Safari",
  async (user, page) => {
    await user.open("slap/play");
    await user.press("Lay 1");
    await user.sees("1 card laid");
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press("2");
    await user.sees("2 cards laid");
    await user.field("Highest card").press("Backspace");
    assert.equal((await user.params()).cards, "1 2");
  },
  { devices: [DESKTOP] },
);

job(
  "the results are the fixtures', and their links lead to the manual",
  async (user, page) => {
    await user.open("results");
    await user.sees("recorded results");
    await user.sees("H(10) = 61, reached by 6 sequences");
    await user.sees("79,936 of 91,390");
    assert.deepEqual(await page.locator(".numbers tr").last().locator("td").allInnerTexts(), ["52: 4 each of 1 to 13", "4", "3"]);
    for (const href of await page.locator('a[href^="manual"]').evaluateAll((links) => links.map((link) => link.href))) {
      assert.match(await (await page.request.get(href)).text(), /<h1/, href);
    }
    await user.use(page.locator(".sequences a").last());
    await user.sees("69 cards: nobody can do better!");
  },
  { devices: [DESKTOP] },
);
