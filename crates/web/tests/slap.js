import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, inRepository } from "./browser.js";
import { fixture, job } from "./user.js";

const known = fixture("slap/known.json");

job("cards are laid until a slap, or the best length", async (user, page) => {
  await user.open("slap/play");
  await user.press("Lay 3", "Lay 2", "Lay 3", "Lay 4");
  await user.sees("Barred now: 1, 4.");
  await user.press("Lay 1, barred");
  await user.sees("Slap! A: 2 + 3 = 5 B: 4 + 1 = 5");
  assert.deepEqual(await page.locator(".pile .block-0 .small-card").allInnerTexts(), ["2", "3"]);
  assert.deepEqual(await page.locator(".pile .block-1 .small-card").allInnerTexts(), ["4", "1"]);
  await user.press("Undo", "Start again");
  await user.sees("Your pile goes here");
  await user.press(...[1, 4, 3, 4, 2, 4, 3, 4, 1].map((card) => `Lay ${card}`));
  await user.sees("9 cards: nobody can do better!");
  await user.press("Highest card: one more");
  await user.sees(/^Best possible15$/);
  await user.sees("Every card is barred after 9");
  await page.goBack();
  await user.sees("9 cards: nobody can do better!");
});

job("a pasted sequence is checked", async (user) => {
  await user.open("slap/check");
  const check = async (text) => {
    await user.field("Sequence").fill(text);
    await user.press("Check");
  };
  await check("[4, 10,\n2, 12, 5]");
  await user.sees("Slapped at card 4");
  await user.sees("A: 10 + 2 = 12");
  await check("9007199254740993 9007199254740992");
  await user.sees("No slap in 2 cards");
  await user.sees("9007199254740993");
  await check("0102010");
  await user.isTold("Sequence", "“Each digit is a card, as in 0102010”");
  await user.field("Each digit is a card, as in 0102010").check();
  await user.unfold("Other rules");
  await user.press("Additive squares");
  await user.sees("No slap in 7 cards");
});

job("the search proves the longest, and counts by length", async (user) => {
  const { longest, count, total } = known.plain.find(({ n }) => n === 7);
  await user.open("slap/search?n=3");
  await user.sees("There are 33 sequences in all");
  await user.enter("Highest card", "7");
  await user.sees(`The longest is ${longest} cards`);
  await user.sees(`Proved. ${count} sequences are that long`);
  assert.equal(await user.saves("Save the list"), readFileSync(inRepository("fixtures/slap/longest/7.txt"), "utf8"));
  await user.sees(`There are ${total.toLocaleString("en")} sequences in all`);
  assert.match(await user.picture(), /longest: 31/);

  await user.enter("Highest card", "14");
  await user.sees("cardsharp slap search --n 14");
  await user.misses("The longest is");
  await user.press("Start the search anyway");
  await user.sees("longest so far");
  await user.press("Stop");
  await user.sees("The longest is at least");
});

job(
  "the other rules give their known answers",
  async (user) => {
    for (const { rule, longest, count } of known.other_rules.filter((it) => it.count > 1 && it.longest < 60 && it.rule.cards.length < 7)) {
      const [equal, mean] = [rule.equal_length, rule.equal_mean].map((isOn) => (isOn ? "yes" : "no"));
      await user.open(`slap/search?set=${rule.cards}&blocks=${rule.blocks}&equal=${equal}&mean=${mean}&mod=${rule.mod ?? ""}`);
      await user.sees(`The longest is ${longest} cards`);
      await user.sees(`Proved. ${count} sequences`);
    }
    await user.press("Additive cubes");
    await user.sees("The longest is at least 200 cards");
    await user.enter("Stop at length", "600");
    await user.sees("The longest is at least 600 cards");
    await user.use(user.page.locator(".sequences a").first());
    await user.sees("No slap in 600 cards");
  },
  { devices: [DESKTOP] },
);

job("a long search shows its progress, leaves the page free, and stops", async (user, page) => {
  await user.open("slap/search?n=1");
  await user.sees("There is 1 sequence in all");
  await user.enter("Highest card", "9");
  await user.sees(/% done · about \d+ \w+ left/);
  await user.follow("Check");
  await user.sees("Slapped at card 5");
  await page.goBack();
  await user.press("Stop");
  await user.sees(/The longest is at least \d+ cards/);
  await user.sees(/Not proved. It was stopped with/);
});

job(
  "a search and a count on several workers give what one gives",
  async (user, page) => {
    const [{ total }, { longest, count }] = known.plain.filter(({ n }) => n === 7 || n === 8);
    await page.addInitScript(() => Object.defineProperty(window.navigator, "hardwareConcurrency", { value: 3 }));
    let most = 0;
    page.on("worker", () => (most = Math.max(most, page.workers().length)));
    await user.open("slap/search?n=1");
    await user.enter("Highest card", "8");
    await user.sees(`The longest is ${longest} cards`);
    await user.sees(`Proved. ${count} sequences are that long`);
    assert.equal(await user.saves("Save the list"), readFileSync(inRepository("fixtures/slap/longest/8.txt"), "utf8"));
    assert(most >= 4, `there were ${most} workers`);
    await user.enter("Highest card", "7");
    await user.sees(`There are ${total.toLocaleString("en")} sequences in all`);
  },
  { devices: [DESKTOP] },
);

job(
  "the best length and the barred cards can be hidden, and a long search gives way to its record",
  async (user, page) => {
    await user.open("slap/play?n=11&cards=3");
    await user.sees(/^Best possible69 \(recorded\)$/);
    await user.field("Hide the best length").check();
    await user.field("Hide the barred cards").check();
    await page.reload();
    await user.sees("1 card laid. Tap a card");
    await user.misses("Best possible");
    await user.press("Lay 3");
    await user.sees("Slap!");
  },
  { devices: [DESKTOP] },
);

job(
  "averages, rearrangements and a shortest run are rules too",
  async (user) => {
    await user.open("slap/check?cards=1+3+2&mean=yes");
    await user.sees("A: (1 + 3) ÷ 2 B: 2 are equal.");
    await user.open("slap/check?cards=1+1+2+2+1&abelian=yes&least=2");
    await user.sees("A: 1 2 B: 2 1 hold the same cards.");
    await user.sees("two runs of 2 or more cards, side by side, hold the same cards");
    await user.open("slap/search?set=0+1+2&abelian=yes");
    await user.sees("The longest is 7 cards");
  },
  { devices: [DESKTOP] },
);
