// The story in `forge play`, in a real browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { cellarStages, previewCellar, shippedCellar } from "./cellar.js";
import { PlayPage } from "./play-page.js";
import {
  copyOf,
  differences,
  forge,
  pixel,
  read,
  scratch,
  write,
} from "./support.js";

/**
 * Replaces some text in a project's file, and waits for the page to have it.
 * @param {PlayPage} play
 * @param {string} file
 * @param {string} from
 * @param {string} to
 */
async function save(play, file, from, to) {
  const text = read(file);
  assert.ok(text.includes(from), from);
  await play.afterNewWorld(() =>
    fs.writeFileSync(file, text.replace(from, to)),
  );
}

test("an errand: what is in reach, what is lacking, and what is given", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  await play.putOn([7, 1]);
  assert.deepEqual(await play.hints(), []);
  assert.equal(await play.noticeAfter("e"), "There is nothing to use here.");
  assert.equal(
    await play.noticeAfter("d"),
    "“guard” is here while “not trusted”.",
  );

  await play.putOn([3, 1]);
  assert.deepEqual(await play.hints(), ["E Use “mayor”"]);
  assert.equal(
    await play.noticeAfter("e"),
    "“mayor” takes “letter”, but you have none.",
  );
  await play.putOn([1, 0]);
  await play.press("d");
  assert.deepEqual(await play.hints(), ["E Use “mother”", "2 Use “chest”"]);
  assert.equal(
    await play.noticeAfter("2"),
    "Used “chest”. Received “small” × 2.",
  );
  await play.screenshot("story-hint");
  assert.equal(
    await play.noticeAfter("Space"),
    "Used “mother”. Received “letter”.",
  );
  assert.deepEqual(await play.hints(), []);
  assert.equal(
    await play.noticeAfter("e"),
    "“mother” has been used, and works only once.",
  );
  assert.equal(await play.text("#keys"), "Keys: small × 2, letter");

  // A click on what is solid walks up to it and uses it.
  await play.putOn([3, 3]);
  assert.equal(await play.walkTo([3, 0]), "green [3, 1]");
  assert.equal(
    await play.text("#notice"),
    "Used “mayor”. Handed over “letter”. Set “trusted”.",
  );
  await play.putOn([7, 1]);
  assert.equal(await play.press("d"), "green [8, 1]");

  await play.putOn([1, 2]);
  assert.equal(await play.press("a"), "green [1, 2]");
  await play.page.click("#hints button");
  assert.equal(
    await play.text("#notice"),
    "Opened “gate” with “small”, which is used up.",
  );
  assert.equal(await play.press("a"), "green [0, 2]");
});

test("a thing is used underfoot and across a counter, and a ferry sails", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  await play.putOn([4, 2]);
  assert.equal(await play.noticeAfter("e"), "Used “lever”. Cleared “lever”.");
  await play.putIn("inn", [5, 4]);
  assert.equal(await play.noticeAfter("e"), "Used “clerk”. Set “lever”.");

  await play.putIn("green", [8, 4]);
  await play.setFlag("winter", true);
  await play.setKey("gem", 3);
  assert.equal(
    await play.noticeAfter("e"),
    "“ferry” needs “gem == 1 or not (lever and winter)”, " +
      "but gem is 3, lever is true and winter is true.",
  );
  await play.screenshot("story-needs");
  await play.setKey("gem", 1);
  assert.equal(await play.press("e"), "isle [0, 0]");
  assert.equal(
    await play.text("#notice"),
    "Used “ferry”. Found the key “shell”. Set “buried”.",
  );
});

test("a way that is shut says what it needs", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  await play.setFlag("awake", false);
  await play.putOn([6, 1]);
  assert.equal(
    await play.noticeAfter("w"),
    "The way to “inn:east” needs “awake”, but awake is false.",
  );
  await play.putOn([8, 2]);
  assert.equal(
    await play.noticeAfter("d"),
    "The way to “cliffs” needs “trusted or fair”, but trusted is false and fair is false.",
  );
});

test("the goal is met, and a walker who is stuck can go back or start again", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  const { page } = play;
  await play.setFlag("trusted", true);
  await play.setFlag("late", true);
  await play.putIn("isle", [0, 0]);
  assert.equal(await play.text("#goal"), "Goal: won and trusted");
  assert.ok(await page.isHidden("#won"));
  await play.walkTo([3, 0]);
  assert.equal(await play.text("#goal"), "✓ Goal met: won and trusted");
  assert.ok(await page.isVisible("#won"));
  await play.screenshot("story-goal");

  await play.walkTo([1, 1]);
  assert.ok(await page.isHidden("#stuck"));
  await play.press("e");
  assert.equal(await play.press("a"), "isle [1, 1]");
  assert.equal(
    await play.text("#stuck-why"),
    "“cage” blocks the walker's own cell.",
  );
  await play.screenshot("story-stuck");
  await page.click("#take-back");
  assert.equal(await play.press("a"), "isle [0, 1]");
  assert.ok(await page.isHidden("#stuck"));

  await play.press("d");
  await play.press("e");
  await page.click("#stuck-restart");
  assert.equal(await play.place(), "green [4, 3]");
  assert.deepEqual(await play.values(), { pass: 1, awake: true, lever: true });
});

test("the panel is worked by mouse and by keyboard", async () => {
  const play = await PlayPage.open(copyOf("tests/every-rule"));
  const { page } = play;
  await play.putOn([2, 6]);
  assert.equal(await play.press("a"), "green [2, 6]");
  await page.click("li:has([name=swim]) button:text('+')");
  // The click has left the keys to the walker.
  assert.equal(await play.press("ArrowLeft"), "green [1, 6]");

  await page.focus("#filter");
  await page.keyboard.type("swi");
  assert.deepEqual(await page.locator("#values li:visible").count(), 1);
  await page.keyboard.press("Tab");
  assert.equal(await play.press("ArrowDown"), "green [1, 6]");
  assert.ok(await page.isVisible("#stuck"));
  await page.keyboard.press("Control+a");
  await page.keyboard.type("-4");
  await play.press("Escape");
  assert.equal(await page.inputValue("[name=swim]"), "0");

  await page.fill("#filter", " WON");
  await page.keyboard.press("Tab");
  await play.press("Space");
  assert.ok(
    await page.evaluate(() => window.main.game.walker.story.flags.has("won")),
  );
});

test("the story outlasts a save, but for what the save changes", async () => {
  const root = copyOf("tests/every-rule");
  const play = await PlayPage.open(root);
  await play.putOn([2, 3]);
  await play.putOn([1, 0]);
  await play.press("a");
  await play.press("e");
  await play.press("s");
  assert.equal(
    await play.noticeAfter("d"),
    "Opened the way with “coin”, which is used up.",
  );
  await play.putIn("green", [1, 0]);
  await play.setFlag("late", true);
  const before = await play.values();
  assert.equal(before.small, 2);

  // A new warp before the others changes the number of each lock.
  const green = path.join(root, "towns/green.toml");
  await save(
    play,
    green,
    "warps = [",
    'warps = [{ at = [8, 0], to = "isle" },',
  );
  assert.deepEqual(await play.values(), before);
  assert.deepEqual(await play.hints(), ["E Use “mother”"]);
  await play.press("s");
  assert.match(await play.press("d"), /^cellar/);

  const settings = path.join(root, "forge.toml");
  await save(play, settings, "flood = false", "flood = true\nnew = true");
  assert.deepEqual(await play.values(), { ...before, flood: true, new: true });
});

const STAGES = {
  "forge.toml": `external = ["x"]
flags = { fire = false, winter = "game" }`,
  "towns/stages.toml": `size = [36, 20]
arrival = [1, 18]
areas = [
  { terrain = "water", ellipse = [10, 10, 14, 9] },
  { terrain = "sand", rect = [12, 12, 8, 6], when = "winter" },
  { terrain = "soil", rect = [14, 7, 12, 7], when = "fire" },
]
buildings = [
  { id = "inn", at = [14, 1], to = "x", when = "not fire" },
  { id = "ruin", at = [15, 1], wall = "stone", door = false, when = "fire" },
]
props = [
  { kind = "lamp", at = [30, 4], when = "fire" },
  { id = "torch", kind = "barrel", at = [3, 3], sets = "fire" },
]`,
};

/**
 * Runs in the browser. It gives a PNG of the whole map, with no walker.
 * @param {number} hour
 */
async function drawWholeMap(hour) {
  const { game } = window.main;
  const [width, height] = game.level.size.map((n) => n * game.level.tile);
  const figure = { game, sheet: new OffscreenCanvas(3, 4) };
  const frame = window.frame.drawFrame(
    figure,
    { x: 0, y: 0, width, height },
    hour,
    0,
  );
  const blob = await frame.convertToBlob();
  return [...new Uint8Array(await blob.arrayBuffer())];
}

test("each stage is drawn as its preview is, and lit by its own lamps", async () => {
  const root = write(scratch(), STAGES);
  const play = await PlayPage.open(root);
  const draw = async (hour) =>
    Buffer.from(await play.page.evaluate(drawWholeMap, hour));
  for (const fire of [false, true]) {
    for (const winter of [false, true]) {
      await play.setFlag("fire", fire);
      await play.setFlag("winter", winter);
      forge(
        root,
        "town",
        "--scale=1",
        `--set=fire=${fire}`,
        `--set=winter=${winter}`,
      );
      assert.equal(differences(await draw(12), root, "stages"), 0);
    }
  }

  const grassByLamp = async () =>
    pixel(PNG.sync.read(await draw(23)), 29 * 16, 5 * 16);
  const lit = await grassByLamp();
  await play.setFlag("fire", false);
  assert.notEqual(await grassByLamp(), lit);
});

test("the ground of an interior is drawn as its preview is", async () => {
  const root = shippedCellar();
  const play = await PlayPage.open(root);
  for (const stage of cellarStages) {
    await play.setFlag("drained", stage.flags.includes("drained"));
    previewCellar(root, stage);
    const drawn = Buffer.from(await play.page.evaluate(drawWholeMap, 12));
    assert.equal(differences(drawn, root, "a"), 0);
  }
});

test("with no story, none of it shows", async () => {
  const root = write(copyOf("tests/plaza"), {
    "forge.toml": 'keys = { cellar = "hall#stage" }',
  });
  const play = await PlayPage.open(root);
  assert.equal(await play.noticeAfter("e"), "");
  assert.equal(
    await play.page.locator("main :is(aside, button, p):visible").count(),
    0,
  );
});

test("names that look like markup stay text", async () => {
  const name = "<img src=x>";
  const root = write(scratch(), {
    "forge.toml": `keys = { "${name}" = {} }\nflags = { __proto__ = false }`,
    "towns/a.toml": `size = [3, 3]\narrival = [0, 0]
entities = [{ id = "${name}", kind = "x", at = [1, 0], gives = "${name}", sets = "__proto__" }]`,
  });
  const play = await PlayPage.open(root);
  assert.deepEqual(await play.hints(), [`E Use “${name}”`]);
  assert.equal(
    await play.noticeAfter("e"),
    `Used “${name}”. Received “${name}”. Set “__proto__”.`,
  );
  assert.equal(await play.text("#key-values label"), name);
  assert.ok(await play.page.isChecked("[name=__proto__]"));
  assert.equal(await play.page.locator("img").count(), 0);
});
