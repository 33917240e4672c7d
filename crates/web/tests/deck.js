import assert from "node:assert/strict";
import { DESKTOP } from "./browser.js";
import { job } from "./user.js";

job("a deck is arranged until every start wins", async (user, page) => {
  await user.open("deck/arrange");
  await user.press("Start 1, loses");
  await user.sees("It lands on positions 1, 4, 10, and then runs off the end.");
  assert.deepEqual(await page.locator(".landed .position").allInnerTexts(), ["1", "4", "10"]);
  await user.press("8 at position 10", "4 at position 15", "Start 1, wins");
  await user.sees("Start 1 wins.");
  assert.equal((await user.params()).cards, "3 4 5 6 7 8 7 6 5 4 3 2 1 2 8 1");
  assert.match(await user.picture(), /<title>The deck wins from every start/);

  await user.enter("The deck, from the top", "1 1 1");
  await user.isTold("The deck, from the top", "extra 1");
  await user.press("Shuffle");
  await user.sees("The deck loses");
  await user.unfold("Change the deck or the rule");
  await user.field("Copies of each").fill("4");
  await user.enter("Ranks", "13");
  await user.sees(/^52$/);
  await user.press("Stack it for me");
  await user.sees("The deck wins from every start.");
});

job(
  "the count is seen to hop",
  async (user, page) => {
    // The count is on show for too short a time to be found by polling.
    await page.addInitScript(() => {
      window.hasCounted = new Promise((resolve) => {
        const look = () => document.querySelector('.counting[data-count="8"]') && resolve(true);
        new window.MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
        window.setTimeout(resolve, 60_000, false);
      });
    });
    await user.open("deck/arrange?start=2");
    assert(await page.evaluate(() => window.hasCounted));
    await user.sees("Start 2 wins. It lands on positions 2, 6, 14, 16.");
  },
  { devices: [DESKTOP], reducedMotion: "no-preference" },
);

job("the page inserts the rest, or proves that it cannot", async (user, page) => {
  await user.open("deck/opponent?order=3+3+4+4+5+5+6+6+7+7+8+8");
  await user.press("Insert the rest");
  await user.sees("The page wins.");
  const inserted = await page.locator(".inserted .small-card").allTextContents();
  assert.deepEqual(inserted.sort(), ["1", "1", "2", "2"]);
  await user.press("6 at position 7", "7 at position 9");
  await page.waitForURL(/5\+7\+6\+6\+7/);
  await user.press("Insert the rest");
  await user.sees("You win!");

  await user.press("Shuffle");
  await user.sees("Can you find an order");
  await user.press("Find me a winning order");
  await user.sees("You win!");
  assert.equal((await user.params()).order, "3 3 4 4 5 5 7 6 6 7 8 8");
  await user.press("Your lowest rank: one more", "Find me a winning order");
  await user.sees("The page beats every order of the cards from 4 up.");
});

job("the Kruskal count is tried before its secret is told", async (user, page) => {
  await user.open("deck/kruskal");
  await user.sees("Count in silence");
  assert.equal(await page.locator(".magician").count(), 0);
  await user.press("Guess my card", "Secret number 7");
  await user.sees("The trick works.");
  assert.equal(await page.locator(".magician").count(), 1);
  await user.misses("counts too");
  await user.press("How is it done?");
  await user.sees("counts too");
  const last = (mark) => page.locator(`.${mark} .position`).last().innerText();
  assert.equal(await last("landed"), await last("magician"));
  await user.sees(/It works about 85\.\d%/);
  await user.enter("J, Q and K count as", "10");
  await user.sees(/It works about 72\.\d%/);
});
