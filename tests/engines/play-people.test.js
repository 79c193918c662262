// People, on the page of `forge play` in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { shippedCrowd } from "./crowd.js";
import { PlayPage } from "./play-page.js";
import { json, pixel, read, readPng, write } from "./support.js";

const TILE = 16;
const ROWS = ["north", "east", "south", "west"];

/** The whole map as the page draws it at an hour, at the art's own size. */
async function drawn(play, hour = 12) {
  await play.place();
  const bytes = await play.page.evaluate(async (hour) => {
    const { game } = window.main;
    const { getPicture } = await import("./loading.js");
    const [width, height] = game.level.size.map((n) => n * game.level.tile);
    const walker = { game, sheet: await getPicture("walker.png") };
    const view = { x: 0, y: 0, width, height };
    const canvas = window.frame.drawFrame(walker, view, hour, 1e9);
    const blob = await canvas.convertToBlob();
    return [...new Uint8Array(await blob.arrayBuffer())];
  }, hour);
  return PNG.sync.read(Buffer.from(bytes));
}

/** The share of a look's opaque pixels that a picture shows on a cell. */
function shareShown(root, picture, { look, at, facing, field = "image" }) {
  const { frame, offset, ...sheet } = json(root, "out/maps/a.json").looks[look];
  const frames = readPng(root, "out/maps", sheet[field]);
  const [left, top] = at.map((cells, axis) => cells * TILE + offset[axis]);
  let [shown, all] = [0, 0];
  for (let y = 0; y < frame[1]; y++) {
    for (let x = 0; x < frame[0]; x++) {
      const row = ROWS.indexOf(facing ?? "south");
      const color = pixel(frames, x, row * frame[1] + y);
      if ((color & 0xff) === 0xff) {
        all += 1;
        shown += Number(pixel(picture, left + x, top + y) === color);
      }
    }
  }
  return shown / all;
}

/** An entity of the shipped map. */
function entity(root, id) {
  return json(root, "out/maps/a.json").entities.find((one) => one.id === id);
}

test("the page draws people as the preview does, and from the night sheet at night", async () => {
  const root = shippedCrowd();
  const play = await PlayPage.open(root);
  const [day, preview] = [await drawn(play), readPng(root, "preview/a.png")];
  const { entities } = json(root, "out/maps/a.json");
  for (const person of entities.filter(({ look, at }) => look && at[0] > 0)) {
    const wanted = shareShown(root, preview, person);
    assert.equal(shareShown(root, day, person), wanted, person.id);
  }
  await play.screenshot("people");

  const byNight = { ...entity(root, "on-roof"), field: "night" };
  assert.equal(shareShown(root, await drawn(play, 23), byNight), 1);
  await play.setHour(23);
  await play.screenshot("people-night");

  await play.setFlag("fair", true);
  const fair = await drawn(play);
  assert.equal(shareShown(root, fair, entity(root, "at-the-fair")), 1);
  assert.ok(shareShown(root, fair, entity(root, "by-day")) < 0.1);
});

test("people are sorted with the walker, on a deck and in a cutaway too", async () => {
  const root = shippedCrowd();
  const play = await PlayPage.open(root);
  const shown = async (id) =>
    shareShown(root, await drawn(play), entity(root, id));
  await play.putOn([9, 11]);
  assert.equal(await shown("baker"), 1);
  await play.putOn([9, 13]);
  assert.ok((await shown("baker")) < 1);

  // The walker passes under the deck.
  await play.putOn([19, 4]);
  await play.press("ArrowUp");
  assert.equal(await play.press("ArrowUp"), "a [19, 2]");
  assert.equal(await shown("on-deck"), 1);

  assert.ok((await shown("indoors")) < 0.1);
  await play.putOn([13, 5]);
  await play.screenshot("people-indoors");
  assert.equal(await shown("indoors"), 1);
});

test("a person who is used faces the walker until they step away", async () => {
  const root = shippedCrowd();
  const play = await PlayPage.open(root);
  const baker = entity(root, "baker");
  await play.putOn([8, 12]);
  await play.press("e");
  const turned = { ...baker, facing: "west" };
  assert.equal(shareShown(root, await drawn(play), turned), 1);
  await play.screenshot("people-turned");
  await play.press("ArrowLeft");
  assert.equal(shareShown(root, await drawn(play), baker), 1);
});

test("the walker has the look that forge.toml gives, and a saved look shows", async () => {
  const root = shippedCrowd();
  const settings = read(root, "forge.toml").replace("traveller", "mayor");
  const play = await PlayPage.open(write(root, { "forge.toml": settings }));
  const walker = { look: "mayor", at: [8, 9] };
  assert.equal(shareShown(root, await drawn(play), walker), 1);

  const town = read(root, "towns/a.toml").replace('"steward"', '"wizard"');
  await play.afterNewWorld(() => write(root, { "towns/a.toml": town }));
  const changed = { ...entity(root, "by-day"), look: "wizard" };
  assert.equal(shareShown(root, await drawn(play), changed), 1);
});
