// The choice of season, on the page of `forge play` in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PlayPage } from "./play-page.js";
import { shippedSeasons } from "./seasonal.js";
import { copyOf, json, pixel, read, readPng, write } from "./support.js";

const TILE = 16;
const LAWN = [4, 6];

/** The colour in the middle of a cell of a preview. */
function previewed(root, name, [x, y]) {
  const picture = readPng(root, `preview/${name}.png`);
  return pixel(picture, (x + 0.5) * TILE, (y + 0.5) * TILE);
}

test("a season is chosen with the menu or a key, by day and by night", async () => {
  const root = shippedSeasons();
  const play = await PlayPage.open(root);
  const shows = (name) => play.waitForColor(LAWN, previewed(root, name, LAWN));
  const offered = await play.page.locator("#season option").allTextContents();
  assert.deepEqual(offered, ["summer", "frost", "été sec"]);
  await shows("a");

  await play.page.selectOption("#season", "frost");
  await shows("a.frost");
  await play.screenshot("season");
  // The towns across the edges follow, unless they keep a season.
  await play.putOn([6, 7]);
  await play.waitForColor([13, 7], previewed(root, "b.frost", [1, 7]));
  await play.waitForColor([-1, 7], previewed(root, "oasis", [4, 7]));
  await play.setHour(23);
  await shows("a.frost.night");
  await play.setHour(12);

  await play.press("KeyT");
  await shows("a.été sec");
  await play.press("KeyT");
  await shows("a");
});

test("the season lasts through a visit indoors, a save and a reload", async () => {
  const root = shippedSeasons();
  const play = await PlayPage.open(root);
  const shows = (name) => play.waitForColor(LAWN, previewed(root, name, LAWN));
  await play.putIn("room", [2, 3]);
  await play.press("KeyT");
  await play.waitForColor([4, 4], previewed(root, "room", [4, 4]));
  await play.putIn("a", [1, 7]);
  await shows("a.frost");

  const town = `${read(root, "towns/a.toml")}\nproperties = { n = 1 }`;
  await play.afterNewWorld(() => write(root, { "towns/a.toml": town }));
  await shows("a.frost");
  await play.reload();
  assert.equal(await play.page.inputValue("#season"), "frost");
  await shows("a.frost");

  const settings = read(root, "forge.toml").replace('"frost",', "");
  await play.afterNewWorld(() => write(root, { "forge.toml": settings }));
  await shows("a");
  assert.equal(await play.page.inputValue("#season"), "");
});

test("a project with no seasons offers none", async () => {
  const play = await PlayPage.open(copyOf("tests/rooftops"));
  await play.press("KeyT");
  assert.equal(await play.page.isVisible("#season"), false);
});

test("a door swings with the sheet of the season", async () => {
  const root = shippedSeasons();
  const [[style, door]] = Object.entries(json(root, "out/maps/b.json").doors);
  const play = await PlayPage.open(root, "b");
  /** Waits until the map's sheet is the picture at a path from its file. */
  const hasSheet = async (image) => {
    const wanted = await play.page.evaluateHandle(
      (path) => window.main.game.loader.picture(path),
      image,
    );
    await play.page.waitForFunction(
      ([name, sheet]) => window.main.game.level.sheets[name] === sheet,
      [style, wanted],
    );
  };
  await hasSheet(door.image);
  await play.press("KeyT");
  await hasSheet(door.seasons.frost);
});
