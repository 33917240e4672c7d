// What is shown, played, printed or saved is what the fields say.

import assert from "node:assert/strict";
import { DESKTOP, VIEWS } from "./browser.js";
import { job } from "./user.js";

const once = (name, steps) => job(name, steps, { devices: [DESKTOP] });

/** What a view's result is made of. */
const RESULTS = ".hand button, .keys button, .spread li, .headline > *, .answer > *";

once("every field is read: nonsense in it is refused there, and takes the result away", async (user, page) => {
  // These take any text, or are read only with a file.
  const free = ["Or type your answer"];
  const more = { "24/worksheet?deck=range": "Grade a class", "24/play?deck=range": "Tap a card" };
  const views = Object.entries({ ...VIEWS, ...more }).filter(([address]) => !/grade|results/.test(address));
  for (const [address, ready] of views) {
    await user.open(address);
    await user.sees(ready);
    await page.locator("form details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const labels = await page.locator(".field:visible:has(input[type=text], textarea) label").allInnerTexts();
    for (const label of labels.filter((it) => !free.includes(it))) {
      const before = await user.address();
      await user.enter(label, "?!");
      await page.locator("[aria-invalid=true]").waitFor();
      await user.isTold(label, /./);
      assert.equal(await page.locator(RESULTS).count(), 0, `${address}: ${label}`);
      await page.goto(before);
      await page.locator(RESULTS).first().waitFor();
    }
  }
});

once("a choice is acted on at once, and Back undoes it", async (user, page) => {
  await user.open("24/solve?cards=3+3+8+8");
  await user.sees("1 distinct solution");
  await user.field("Game").selectOption("No fractions or negatives");
  await user.sees("cannot make 24");
  await page.goBack();
  await user.sees("1 distinct solution");
  assert.equal(await user.field("Game").inputValue(), "classic");

  await user.open("slap/check?cards=121");
  await user.field("Each digit is a card, as in 0102010").check();
  await page.reload();
  await user.sees("No slap in 3 cards");
});

once("a search that is stopped leaves no earlier proof on show", async (user) => {
  await user.open("slap/search?n=3");
  await user.sees("Proved.");
  await user.enter("Highest card", "20");
  await user.press("Stop");
  await user.sees("Stopped before there was a result");
  await user.misses("Proved.");
});

once("a card is laid by the rule that was just typed, and a pile outlasts a bad rule", async (user) => {
  await user.open("slap/play?n=4&cards=1+2");
  await user.sees("2 cards laid");
  await user.field("Highest card").fill("3");
  await user.press("Lay 1");
  await user.sees("Every card is barred after 3");
  assert.equal(await user.button("Lay 4").count(), 0);
  await user.field("Highest card").fill("x");
  await user.isTold("Highest card", "x is not a whole number");
  await user.field("Highest card").fill("5");
  await user.sees("3 cards laid");
  assert.equal((await user.params()).cards, "1 2 1");
});

once("the order and the deck that were typed are the ones that are judged", async (user) => {
  await user.open("deck/opponent?order=3+3+4+4+5+5+6+6+7+7+8+8");
  await user.sees("Can you find an order");
  await user.field("Or type any cards in order").fill("3 3 4 4 5 5 7 6 6 7 8 8");
  await user.press("Insert the rest");
  await user.sees("You win!");

  await user.open("deck/arrange?ranks=2&cards=1+2+1+2");
  await user.field("The deck, from the top").fill("2 1 1 2");
  await user.sees("The deck loses from every start");
  await user.field("Win on").selectOption("Any ace");
  await user.sees("The deck wins from every start");
  await user.field("Ranks").fill("3");
  await user.isTold("The deck, from the top", "missing");
  assert.equal(await user.field("The deck, from the top").inputValue(), "2 1 1 2");
});
