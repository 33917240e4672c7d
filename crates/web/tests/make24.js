import assert from "node:assert/strict";
import { DESKTOP } from "./browser.js";
import { job } from "./user.js";

job("24 is played by taps, with undo, hints and typed answers", async (user, page) => {
  await user.open("24/play?cards=3+3+8+8");
  await user.press("8", "divided by", "3");
  assert.equal(await user.button("8/3, from 8 ÷ 3").locator(".fraction > :last-child").innerText(), "3");
  await user.press("3", "8", "plus", "Hint");
  await user.sees("cannot be made from here. Undo 1 step.");
  await user.press("Undo", "Hint");
  await user.sees(/try 3 − 8\/3 = 1\/3/);
  await user.press("3", "minus", "8/3, from 8 ÷ 3");
  await user.button("1/3, from 3 − 8 ÷ 3").waitFor();
  await page.reload();
  await user.press("8", "divided by", "1/3, from 3 − 8 ÷ 3");
  await user.sees("You made 24!");

  await user.enter("Or type your answer", "8*3+3-3");
  await user.sees("3 at character 7 is used up");
  assert.equal(await page.locator("mark").innerText(), "3");
  await user.enter("Or type your answer", "8 ÷ (3 − 8 ÷ 3)");
  await user.sees("Correct!");
});

job("each level deals, and Countdown has its own rules", async (user, page) => {
  await user.open("24/play");
  await user.sees("Tap a card");
  await user.field("Level").selectOption("Hard");
  await page.waitForURL(/level=hard.*cards/);
  await user.follow("See every solution");
  await user.sees(/distinct solutions? for 24/);
  await page.goBack();
  await user.field("Game").selectOption("Countdown");
  await page.waitForURL(/game=countdown.*cards/);
  assert.equal(await user.field("Clock").inputValue(), "30");
  assert.equal((await user.params()).cards.split(" ").length, 6);
  assert((await user.params()).target > 100);

  await user.open("24/play?game=countdown&cards=25+50+75+100+3+6&target=450");
  await user.press("100", "divided by", "3");
  await user.sees("100 ÷ 3 is a fraction");
  await user.press("75", "times", "6");
  await user.sees("You made 450!");
});

job("the solver lists every solution, or the nearest value", async (user, page) => {
  await user.open("24/solve");
  await user.enter("Cards", "2 2 3 8");
  await user.sees("2 distinct solutions");
  assert.deepEqual(await page.locator(".solutions li").allInnerTexts(), ["3 × 8 + 2 − 2 = 24", "(3 + 8) × 2 + 2 = 24"]);
  assert.equal(await user.saves("Save the list"), "3*8+2-2 = 24\n(3+8)*2+2 = 24\n");

  await user.enter("Cards", "1 2 3 4 5 6 7 8 9");
  await user.isTold("Cards", "cardsharp make24 solve 1 2 3 4 5 6 7 8 9 --all");
  await user.open("24/solve?game=countdown&cards=1+1+2+2+3+3&target=101");
  await user.sees(/The nearest is .* = 81$/);
  assert.match(await page.locator(".working-out li").last().innerText(), /^\d+ × \d+ = 81$/);
  await user.open("24/solve?cards=1000000000+999999999&target=999999999000000001");
  await user.sees("cannot make 999999999000000001");
});

job("the odds are plotted", async (user) => {
  await user.open("24/odds");
  await user.sees("79,936 of 91,390 deals make 24");
  assert.match(await user.picture(), /24: 87\.47%/);
  await user.field("Deck").selectOption("J Q K worth 10");
  await user.sees("74.6%");
  await user.enter("To target", "50000");
  await user.isTold("To target", "cardsharp make24 odds --plot odds.svg --deck tens --targets 0..50000");
});

const figure = (page, name) => page.locator(`.head div:has(> dt:text-is("${name}")) dd`).innerText();

job(
  "wins add to the score and the streak, and new cards keep the target",
  async (user, page) => {
    await user.open("24/play?cards=1+2+3+4&target=10");
    await user.enter("Or type your answer", "1+2+3+4");
    await user.sees("You made 10!", page.locator(".table"));
    assert.deepEqual([await figure(page, "Score"), await figure(page, "Streak")], ["10", "1"]);
    await user.press("New cards");
    await user.sees("Tap a card");
    await user.sees("Make 10");
    await user.field("Cards").fill("5 5");
    await user.press("5", "Hint");
    await user.sees("Hint: try 5 + 5 = 10");
    assert.equal(await page.locator(".hand [aria-pressed=true]").count(), 0);
    await user.enter("Or type your answer", "5+5");
    await user.sees("You made 10!");
    await user.press("New cards");
    await user.sees("Tap a card");
    assert.deepEqual([await figure(page, "Score"), await figure(page, "Streak")], ["10", "0"]);
  },
  { devices: [DESKTOP] },
);

job(
  "Countdown has its choice of large numbers, its clock, and points for being near",
  async (user, page) => {
    await page.clock.install();
    await user.open("24/play?game=countdown&large=4");
    await user.sees("Tap a card");
    assert.deepEqual((await user.params()).cards.split(" ").slice(2), ["25", "50", "75", "100"]);
    await user.open("24/play?game=countdown&cards=75+6+3&target=453&clock=30");
    await user.press("75", "times", "6");
    await user.sees("Your nearest is 3 away");
    await page.clock.fastForward(31_000);
    await user.sees("The clock has stopped");
    await user.press("450, from 75 × 6", "plus", "3");
    await user.sees("You made 453!");
    assert.equal(await figure(page, "Score"), "7");
  },
  { devices: [DESKTOP] },
);

job(
  "the puzzle of the day is the same all day",
  async (user, page) => {
    const dealtAt = async (time) => {
      await page.clock.setFixedTime(new Date(time));
      await user.open("24/play?cards=1");
      await page.reload();
      await user.press("Puzzle of the day");
      await user.sees(`Puzzle of ${time.slice(0, 10)}`);
      return (await user.params()).cards;
    };
    const morning = await dealtAt("2027-03-14T00:10");
    assert.equal(await dealtAt("2027-03-14T23:50"), morning);
    assert.notEqual(await dealtAt("2027-03-15T00:10"), morning);
  },
  { devices: [DESKTOP] },
);

job(
  "a move is refused for the reason that the game's name gives",
  async (user) => {
    await user.open("24/play?game=whole&cards=3+8+1+1");
    assert.equal(await user.field("Game").locator(":checked").innerText(), "No fractions or negatives");
    await user.press("3", "minus", "8");
    await user.sees("3 − 8 is below zero");
    await user.press("3", "divided by", "8");
    await user.sees("3 ÷ 8 is a fraction");
  },
  { devices: [DESKTOP] },
);
