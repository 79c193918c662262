// A switch, a gate that faces east and an urn, on the page of `forge play` in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PlayPage } from "./play-page.js";
import { copyOf, forge, pixel, readPng } from "./support.js";

const TILE = 16;

test("a switch lifts a gate, and a broken urn is walked over", async () => {
  const root = copyOf("tests/dungeon");
  const plate = [2, 3];
  const colorOfPlate = (...options) => {
    forge(root, "interiors", "--scale", "1", ...options);
    const picture = readPng(root, "preview/a.png");
    return pixel(picture, (plate[0] + 0.5) * TILE, (plate[1] + 0.5) * TILE);
  };
  const [raised, pressed] = [colorOfPlate(), colorOfPlate("--set", "plate")];
  assert.notEqual(raised, pressed);

  const play = await PlayPage.open(root);
  assert.equal(await play.place(), "a [4, 5]");
  await play.waitForColor(plate, raised);
  assert.equal(await play.press("ArrowRight"), "a [4, 5]");
  assert.equal(await play.walkTo(plate), "a [2, 3]");
  assert.deepEqual(await play.values(), { plate: true });
  assert.equal(await play.walkTo([5, 4]), "a [5, 4]");
  await play.waitForColor(plate, pressed);
  await play.screenshot("side-gate");

  assert.equal(await play.walkTo([7, 4]), "a [7, 4]");
  assert.equal(await play.press("ArrowRight"), "a [7, 4]");
  await play.press("Space");
  assert.equal(await play.press("ArrowRight"), "a [8, 4]");
  assert.deepEqual(await play.values(), { plate: true, coin: 1 });
});
