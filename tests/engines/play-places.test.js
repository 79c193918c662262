// The sample's harbour, farm and castle, on the page of `forge play` in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PlayPage } from "./play-page.js";
import { pixel, sample } from "./support.js";

/** The colour that the page shows in the middle of each cell. */
async function colors(play, cells, name) {
  const picture = await play.screenshot(name);
  const found = [];
  for (const cell of cells) {
    const { x, y } = await play.middleOf(cell);
    found.push(pixel(picture, x, y));
  }
  return found;
}

test("a locked portcullis opens onto a passage", async () => {
  const play = await PlayPage.open(sample(), "castle");
  await play.putOn([15, 20]);
  assert.equal(await play.press("ArrowUp"), "castle [15, 20]");
  await play.setKey("pass", 1);
  await play.press("e");
  assert.equal(await play.press("ArrowUp"), "castle [15, 19]");
  await play.screenshot("gate");
  assert.equal(await play.walkTo([15, 15]), "castle [15, 15]");
});

test("a wide door opens whole, from its east cell too", async () => {
  const play = await PlayPage.open(sample(), "farm");
  await play.putOn([14, 13]);
  const cells = [12, 13, 14, 15].map((x) => [x, 10]);
  const shut = await colors(play, cells, "barn-shut");
  await play.page.evaluate(() => {
    const { game } = window.main;
    const warp = game.level.warps.find((warp) => warp.door_column === 1);
    Object.defineProperty(game, "door", { get: () => ({ warp, frame: 2 }) });
  });
  const open = await colors(play, cells, "barn-open");
  assert.deepEqual(
    open.map((color, index) => color !== shut[index]),
    [false, true, true, false],
  );
});

test("a cave is entered from the beach, and left onto it", async () => {
  const play = await PlayPage.open(sample(), "harbour");
  await play.putOn([4, 11]);
  await play.setKey("lantern", 1);
  await play.screenshot("cave");
  assert.equal(await play.press("ArrowUp"), "sea-cave [4, 7]");
  assert.equal(await play.press("ArrowDown"), "harbour [4, 11]");
});

test("a bridge's rail stops the walker, and the sails turn", async () => {
  const play = await PlayPage.open(sample(), "farm");
  await play.putOn([26, 16]);
  assert.equal(await play.press("ArrowDown"), "farm [26, 16]");
  assert.equal(await play.walkTo([24, 16]), "farm [24, 16]");
  await play.screenshot("bridge");

  await play.putOn([33, 9]);
  const sky = [31, 32, 34, 35].flatMap((x) => [2, 3, 4].map((y) => [x, y]));
  const seen = new Set();
  for (let tries = 0; tries < 40 && seen.size < 3; tries += 1) {
    seen.add(String(await colors(play, sky, "sails")));
  }
  assert.equal(seen.size, 3);
});
