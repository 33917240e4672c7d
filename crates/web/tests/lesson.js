// A teacher's lesson: a worksheet, the projector, and the class's answers.

import assert from "node:assert/strict";
import { DESKTOP, inRepository, pagesOf } from "./browser.js";
import { job } from "./user.js";

const once = (name, steps) => job(name, steps, { devices: [DESKTOP] });
const CHOOSER = "The file of answers";

/** The pages that a button prints. */
async function prints(user, page, name) {
  await page.evaluate(() => {
    document.title = "";
    window.print = () => (document.title = "printed");
  });
  await user.press(name);
  await page.waitForFunction(() => document.title === "printed");
  await page.emulateMedia({ media: "print" });
  const parts = await page.locator(".paper section:visible").evaluateAll((all) => all.map((it) => it.className));
  assert.equal((await page.locator("html > body").innerText()).trim(), "");
  assert.equal(pagesOf(await page.pdf({ format: "Letter" })), parts.length);
  await page.emulateMedia({ media: null });
  return parts;
}

job("the count that was typed is printed, and the key is printed apart", async (user, page) => {
  await user.open("24/worksheet");
  await user.sees("Answer key");
  assert.deepEqual(await prints(user, page, "Print"), ["puzzles"]);
  await user.field("Puzzles").fill("20");
  assert.deepEqual(await prints(user, page, "Print"), ["puzzles", "puzzles"]);
  assert.equal(await page.locator(".puzzles li").count(), 20);
  assert.deepEqual(await prints(user, page, "Print the key"), ["key"]);
});

once("a saved sheet starts its key on the front of a sheet of paper", async (user, page) => {
  for (const [count, pages] of [[12, 3], [24, 3], [25, 5]]) {
    await user.open(`24/worksheet?game=countdown&level=any&count=${count}`);
    const saved = await page.context().newPage();
    await saved.setContent(await user.saves("Save the sheet"));
    for (const format of ["A4", "Letter"]) assert.equal(pagesOf(await saved.pdf({ format })), pages);
    await saved.close();
  }
});

once("a sheet has the target, cards and operations that were chosen, and says so on its key too", async (user, page) => {
  await user.open("24/worksheet?target=10&deck=range&low=2&high=9&size=3&operations=%2B-&level=any&seed=7");
  await user.sees("Answer key");
  const key = await page.locator(".key li").allInnerTexts();
  assert.equal(key.length, 12);
  for (const line of key) assert.match(line, /^\d+\. \(?[2-9] [+−] \(?[2-9]\)? [+−] [2-9]\)? = 10$/);
  for (const part of [".puzzles", ".key"]) assert.match(await page.locator(part).innerText(), /Sheet 7 · Mixed levels\s+Use each number once, with \+ − and/);
});

once("the projector fills the screen with large numbers", async (user, page) => {
  await user.open("24/play?cards=1+2+3+12");
  await user.press("Projector");
  await user.misses("Or type your answer");
  assert.deepEqual(await page.locator(".table").boundingBox(), { x: 0, y: 0, ...user.device.viewport });
  assert((await page.locator(".hand .value").last().boundingBox()).height > 100);
  await user.press("Leave the projector");
  await user.sees("Or type your answer");
});

job("a class's file comes back graded, by the target on the screen", async (user, page) => {
  await user.open("24/grade");
  await user.field(CHOOSER).setInputFiles(inRepository("fixtures/make24/class.csv"));
  await user.sees("2 of 5 answers correct");
  const verdicts = await page.locator(".verdict strong").allInnerTexts();
  assert.deepEqual(verdicts.map((verdict) => verdict[0]).join(""), "✓✗✓✗✗");
  const csv = await user.saves("Save the graded CSV");
  assert.match(csv, /^\ufeffStudent,Cards,Answer,/);
  assert.match(csv, /\n4,1 2 3 4,'=1\+2\+3\+4,false,/);
  await user.field("Target").fill("10");
  assert.match(await user.saves("Save the graded CSV"), /\n4,1 2 3 4,'=1\+2\+3\+4,true,/);
  await user.field("Target").fill("");
  await user.field(CHOOSER).setInputFiles(inRepository("fixtures/make24/files/class.xlsx"));
  await user.sees("class.xlsx:");
  await user.sees("answers correct");
});

/** Drops a file on the page. An `unreadable` one fails as a folder or a file that was moved does. */
function drop(user, bytes, unreadable = false) {
  const dropped = (input, { bytes, unreadable }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "<b>.csv"));
    if (unreadable) File.prototype.arrayBuffer = () => Promise.reject(new window.DOMException("", "NotReadableError"));
    input.parentElement.dispatchEvent(new window.DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return user.field(CHOOSER).evaluate(dropped, { bytes: [...bytes], unreadable });
}

once("a dropped file is read as it was saved, its text stays text, and one that is refused leaves nothing to save", async (user, page) => {
  await user.open("24/grade");
  const rows = "Class 5\r\n\r\nNAME;CARDS;ANSWER\r\n<b>Zoë</b>;1 2 3 4;1×2×3×4\r\nB;1 2 three;6\r\n";
  await drop(user, Buffer.from(rows, "latin1"));
  await user.sees("1 of 1 answer correct");
  await user.sees("1 row could not be read");
  await user.sees("<b>Zoë</b>");
  assert.equal(await page.locator("main b").count(), 0);
  assert.match(await user.saves("Save the graded CSV"), /^\ufeffNAME;CARDS;ANSWER;/);

  await drop(user, Buffer.from("cards,first try,second try\n1 2 3 4,1+2,4*3*2*1\n"));
  await user.isTold("Answer column", "“Answer column”");
  await user.misses("Save the graded CSV");
  await user.enter("Answer column", "second try");
  await user.sees("1 of 1 answer correct");

  await drop(user, await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } }));
  await user.sees("not a table");
  await user.misses(/PNG|Save the graded CSV/);
  await drop(user, Buffer.from("a"), true);
  await user.isTold(CHOOSER, "could not be read");
});

job("a form's export is marked against a sheet's link, in a grid", async (user, page) => {
  await user.open("24/worksheet?count=3&target=10&seed=5");
  await user.sees("Answer key");
  const key = (await page.locator(".key li").allInnerTexts()).map((line) => line.replace(/^\d\. /, ""));
  await user.follow("Grade a class’s answers to this sheet");
  const rows = [["Timestamp", "Name", "Q1", "Q2", "Q3"], ["2027/03/14 9:00", "Pupil 1", ...key], ["2027/03/14 9:05", "Pupil 2", key[0], "", "5 + 5 + 11"]];
  await drop(user, Buffer.from(rows.map((row) => row.join(";")).join("\n")));
  await user.sees("4 of 6 answers correct");
  const grid = await page.locator(".marks tbody tr").evaluateAll((all) => all.map((row) => [...row.querySelectorAll("summary")].map((it) => it.textContent[0]).join("")));
  assert.deepEqual(grid, ["✓✓✓", "✓✗✗"]);
  assert.match(await user.saves("Save the graded CSV"), /Pupil 2;.*1;0;0/);

  await user.enter("The worksheet’s link", "#24/play");
  await user.isTold("The worksheet’s link", "not a worksheet’s link");
  await user.enter("The worksheet’s link", "");
  await user.isTold("The worksheet’s link", /./);
});
