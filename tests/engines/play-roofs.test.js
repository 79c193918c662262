// Walked roofs and cutaways, on the page of `forge play` in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PlayPage } from "./play-page.js";
import { copyOf, forge, pixel, readPng } from "./support.js";

const TILE = 16;

/** The colour in the middle of a cell, in a preview with some options. */
function previewed(root, [x, y], name, ...options) {
  forge(root, "town", "--scale", "1", ...options);
  const picture = readPng(root, `preview/${name}.png`);
  return pixel(picture, (x + 0.5) * TILE, (y + 0.5) * TILE);
}

test("a roof is reached by its stair, and left no other way", async () => {
  const play = await PlayPage.open(copyOf("tests/rooftops"));
  assert.equal(await play.walkTo([6, 5]), "a [6, 5]");
  assert.equal(await play.press("ArrowRight"), "a [6, 5]");
  await play.screenshot("stair");
  assert.equal(await play.walkTo([3, 4]), "a [3, 4]");
  assert.equal(await play.press("ArrowDown"), "a [3, 4]");
  await play.screenshot("roof-front");
  assert.equal(await play.walkTo([3, 2]), "a [3, 2]");
  assert.equal(await play.press("ArrowUp"), "a [3, 2]");
  await play.screenshot("roof-back");
  assert.equal(await play.walkTo([3, 1]), "a [3, 1]");
  assert.equal(await play.press("ArrowDown"), "a [3, 1]");
  await play.screenshot("roof-behind");
});

test("a cover fades while the walker is in its room, and only then", async () => {
  const root = copyOf("tests/rooftops");
  const [bed, host, booth] = [
    [9, 4],
    [10, 4],
    [18, 4],
  ];
  const color = (cell, ...options) =>
    previewed(root, cell, "a", "--set", "fair", ...options);
  const [bedHidden, hostHidden, boothHidden] = [bed, host, booth].map((cell) =>
    color(cell),
  );
  const [bedShown, boothShown] = [bed, booth].map((cell) =>
    color(cell, "--inside"),
  );
  assert.notEqual(bedHidden, bedShown);
  assert.notEqual(boothHidden, boothShown);

  const play = await PlayPage.open(root);
  await play.setFlag("fair", true);
  assert.equal(await play.walkTo([12, 7]), "a [12, 7]");
  await play.waitForColor(bed, bedHidden);
  await play.waitForColor(host, hostHidden);
  await play.screenshot("cover-on");

  assert.equal(await play.walkTo([12, 5]), "a [12, 5]");
  await play.waitForColor(bed, bedShown);
  await play.waitForColor(booth, boothHidden);
  await play.screenshot("cover-off");
  await play.setHour(23);
  await play.screenshot("cover-off-night");
  await play.setHour(12);

  assert.equal(await play.walkTo([19, 6]), "a [19, 6]");
  await play.waitForColor(bed, bedHidden);
  await play.waitForColor(booth, boothShown);

  // No lamp of the inn shines on its roof.
  const overLamp = [14, 4];
  await play.setHour(23);
  await play.waitForColor(overLamp, previewed(root, overLamp, "a.night"));
  await play.screenshot("cover-on-night");
});
