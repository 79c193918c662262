// `forge play`: its page in a real browser, and its server.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { PNG } from "pngjs";
import { PlayPage } from "./play-page.js";
import {
  checkout,
  json,
  pixel,
  read,
  readPng,
  sample,
  scratch,
  serve,
  twoWaysIn,
  write,
} from "./support.js";

const TILE = 16;

/** The zoom that the page starts at. */
const ZOOM = 3;

/** A map of the sample game, as it ships. */
function shipped(name) {
  return json(checkout, `out/maps/${name}.json`);
}

/** A map and cell as the page's header shows them. */
function placeText(map, [x, y]) {
  return `${map} [${x}, ${y}]`;
}

/** The first warp of a map of the sample whose `to` starts in some way. */
function warpTo(map, to) {
  return shipped(map).warps.find((warp) => warp.to.startsWith(to));
}

/** The cell south of a warp. */
function doorstepOf(warp) {
  const [x, y] = warp.at;
  return [x, y + 1];
}

/**
 * Runs in the browser. It lists in `window.stages` each stage of passing a
 * door, as it is shown.
 */
function recordDoorStages() {
  function currentStage() {
    const { door, motion, at } = window.main.game;
    if (motion.dark > 0) {
      return "fade";
    }
    if (!door) {
      return undefined;
    }
    if (motion.isInside) {
      return `${door.frame} inside`;
    }
    return at.y === door.warp.at[1]
      ? `${door.frame} stepping`
      : `${door.frame}`;
  }

  function record() {
    const stage = currentStage();
    if (stage && stage !== window.stages.at(-1)) {
      window.stages.push(stage);
    }
    requestAnimationFrame(record);
  }

  window.stages = [];
  record();
}

test("a walk from the start: downstairs, out, in, up and out again", async () => {
  const play = await PlayPage.open(sample());
  const { start } = json(checkout, "out/manifest.json");
  assert.equal(await play.place(), placeText("room-up:me", start.land));
  await play.screenshot("bedroom");

  const down = warpTo("room-up", "floor:");
  const up = warpTo("room", "floor:");
  const mat = warpTo("room", "leave");
  const door = warpTo("plaza", "room:me");
  const doorstep = placeText("plaza", doorstepOf(door));
  assert.equal(await play.walkTo(down.at), placeText("room:me", down.land));
  assert.equal(await play.walkTo(mat.at), doorstep);

  await play.page.evaluate(recordDoorStages);
  assert.equal(await play.press("ArrowUp"), placeText("room:me", door.land));
  assert.deepEqual(await play.page.evaluate(() => window.stages), [
    "0",
    "1",
    "2",
    "2 stepping",
    "2 inside",
    "1 inside",
    "0 inside",
    "fade",
  ]);
  assert.equal(await play.walkTo(up.at), placeText("room-up:me", up.land));
  assert.equal(await play.press("w"), placeText("room:me", down.land));
  assert.equal(await play.walkTo(mat.at), doorstep);

  const behindRoof = [door.at[0] - 1, door.at[1] - 4];
  assert.equal(await play.walkTo(behindRoof), placeText("plaza", behindRoof));
  await play.screenshot("behind-a-roof");
});

test("an edge is crossed, and a ledge is jumped one way only", async () => {
  const play = await PlayPage.open(sample(), "Plaza");
  const plaza = shipped("plaza");
  const gap = plaza.letters.at(-1).search(/[ps]/);
  await play.putOn([gap, plaza.size[1] - 1]);
  const across = [gap - plaza.edges[0].offset, 0];
  assert.equal(await play.press("ArrowDown"), placeText("meadow-way", across));
  await play.screenshot("edge");

  const { letters } = shipped("meadow-way");
  const y = letters.findIndex((row) => row.includes("vvv"));
  const x = letters[y].indexOf("vvv") + 1;
  const belowLedge = placeText("meadow-way", [x, y + 1]);
  await play.putOn([x, y - 1]);
  assert.equal(await play.press("ArrowDown"), belowLedge);
  assert.equal(await play.press("ArrowUp"), belowLedge);
});

/**
 * Puts the walker south of the sample's first warp of some kind, and gives that
 * warp.
 */
async function standBefore(play, isWanted) {
  const { maps } = json(checkout, "out/manifest.json");
  const map = maps.find((name) => shipped(name).warps.some(isWanted));
  const warp = shipped(map).warps.find(isWanted);
  await play.putIn(map, doorstepOf(warp));
  return warp;
}

test("a lift offers its floors, and locks and hours shut doors", async () => {
  const play = await PlayPage.open(sample(), "store-1");
  const { page } = play;
  const key = json(checkout, "out/manifest.json").keys.cellar;
  const lift = warpTo("store-1", "lift");
  await play.click(lift.at);
  await page.waitForSelector("#choices button");
  await play.screenshot("lift");
  await page.click(`#choices button:text("${key.map}")`);
  const floor = lift.choices.find((choice) => choice.map === key.map);
  assert.equal(await play.place(), placeText(floor.map, floor.land));

  await play.walkTo(key.land);
  assert.equal(await page.textContent("#keys"), "Keys: cellar");
  // Until then a guard stands before the door.
  await play.setFlag("trusted", true);
  const locked = await standBefore(play, (warp) => warp.lock);
  assert.equal(await play.press("ArrowUp"), placeText(locked.map, locked.land));

  await play.setKey("cellar", 0);
  await standBefore(play, (warp) => warp.lock);
  const beforeLock = await play.place();
  assert.equal(await play.press("ArrowUp"), beforeLock);

  const timed = await standBefore(play, (warp) => warp.hours && !warp.lock);
  const beforeShop = await play.place();
  const [opens, closes] = timed.hours;
  await play.setHour(closes % 24);
  assert.equal(await play.press("w"), beforeShop);
  await play.setHour(opens);
  assert.equal(await play.press("w"), placeText(timed.map, timed.land));
});

/**
 * The first opaque pixel of a tile of a sample map's atlas: its place in the
 * tile, and its colour.
 */
function firstOpaquePixel(map, tile) {
  const atlas = readPng(checkout, "out/maps", map.atlas.image);
  const left = (tile % map.atlas.columns) * TILE;
  const top = Math.floor(tile / map.atlas.columns) * TILE;
  for (let y = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++) {
      const color = pixel(atlas, left + x, top + y);
      if ((color & 0xff) === 0xff) {
        return { x, y, color };
      }
    }
  }
  throw new Error(`tile ${tile} has no opaque pixel`);
}

test("at night windows light, untinted", async () => {
  const play = await PlayPage.open(sample(), "willowmere");
  const town = shipped("willowmere");
  const [doorX, doorY] = town.warps.find((warp) => warp.door).at;
  await play.putOn([doorX, doorY + 2]);

  const distance = ([x, y]) => Math.abs(x - doorX) + Math.abs(y - doorY);
  const [column, row, tile] = town.windows.toSorted(
    (a, b) => distance(a) - distance(b),
  )[0];
  const pane = firstOpaquePixel(town, tile);
  const middle = await play.middleOf([column, row]);
  const x = middle.x + ZOOM * (pane.x - TILE / 2);
  const y = middle.y + ZOOM * (pane.y - TILE / 2);

  assert.notEqual(pixel(await play.screenshot("day"), x, y), pane.color);
  await play.setHour(19);
  await play.screenshot("dusk");
  await play.setHour(22);
  assert.equal(pixel(await play.screenshot("night"), x, y), pane.color);
});

const PLAZA_SPEC = read(checkout, "towns/plaza.toml");

/**
 * Saves the sample's plaza with more props, on a line of their own at the top
 * of its list.
 */
function savePlazaWith(root, props) {
  const spec = PLAZA_SPEC.replace("props = [", () => `props = [\n${props},`);
  write(root, { "towns/plaza.toml": spec });
}

/** A walker's sheet that is all of one colour, given as 0xRRGGBBAA. */
function plainWalkerSheet(color) {
  const sheet = new PNG({ width: 48, height: 64 });
  for (let offset = 0; offset < sheet.data.length; offset += 4) {
    sheet.data.writeUInt32BE(color, offset);
  }
  return PNG.sync.write(sheet);
}

test("a saved edit shows, a broken one is marked, and its repair clears it", async () => {
  const root = sample();
  const play = await PlayPage.open(root, "plaza");
  const [x, y] = doorstepOf(warpTo("plaza", "room:npc"));
  const barrel = [x + 1, y + 1];
  await play.putOn([x, y + 1]);
  savePlazaWith(root, `{ kind = "barrel", id = "new", at = [${barrel}] }`);
  await play.waitForLetter(barrel, "o");
  assert.equal(await play.press("ArrowRight"), placeText("plaza", [x, y + 1]));
  await play.hover(barrel);
  const line = PLAZA_SPEC.split("props = [")[0].split("\n").length + 1;
  await play.waitForText(
    "#pointed",
    `the barrel \`new\` (towns/plaza.toml:${line})`,
  );

  const blocker = `{ kind = "barrel", at = [${x}, ${y}] }`;
  savePlazaWith(root, `${blocker}, { kind = "<img src=x>", at = [9, 9] }`);
  await play.waitForError("<img src=x>");
  savePlazaWith(root, blocker);
  await play.waitForError("the barrel at");
  const picture = await play.screenshot("fault");
  const middle = await play.middleOf([x, y]);
  const boxLeft = middle.x - (ZOOM * TILE) / 2 + 1;
  assert.equal(pixel(picture, boxLeft, middle.y), 0xff5c6cff);
  // The walker is still in the last world that had no errors.
  assert.equal(await play.press("ArrowUp"), placeText("plaza", [x, y]));
  await play.showOverlays(true);
  await play.screenshot("overlays");

  write(root, { "towns/plaza.toml": PLAZA_SPEC });
  await play.waitForLetter(barrel, shipped("plaza").letters[y + 1][x + 1]);
  assert.equal(await play.page.textContent("#faults"), "");
  assert.equal(await play.place(), placeText("plaza", [x, y]));

  // A picture, in a folder that was not there when play began.
  const kit = "extends = 'village'\n[fittings.walker]\nimage = 'me.png'";
  write(root, { "kits/village/kit.toml": kit });
  await play.waitForError("me.png");
  await play.showOverlays(false);
  for (const color of [0xff20ffff, 0x20ff30ff]) {
    write(root, { "kits/village/me.png": plainWalkerSheet(color) });
    await play.waitForColor([x, y], color);
  }
});

/**
 * The status that the server answers a request with. Unlike `fetch`, this sends
 * the path as it is written.
 */
async function statusOf(port, path, options = {}) {
  const request = http.request({
    host: "127.0.0.1",
    port,
    path,
    agent: false,
    ...options,
  });
  request.end();
  const [response] = await once(request, "response");
  response.resume();
  return response.statusCode;
}

test("the server is read-only, keeps to its own host, and serves only the page and the world", async () => {
  const root = sample();
  const { port } = new URL(await serve(root));
  for (const path of ["/", "/out/manifest.json", "/out/maps/plaza.night.png"]) {
    assert.equal(await statusOf(port, path), 200, path);
  }
  for (const path of [
    "/forge.toml",
    "/out/../forge.toml",
    "/out/maps/..%2F..%2Fforge.toml",
    "/towns/plaza.toml",
    "/../mod.rs",
    "*",
  ]) {
    assert.equal(await statusOf(port, path), 404, path);
  }
  assert.equal(await statusOf(port, "/", { method: "PUT" }), 405);
  const headers = { host: `example.test:${port}` };
  assert.equal(await statusOf(port, "/", { headers }), 403);

  const served = await fetch(`http://127.0.0.1:${port}/out/maps/plaza.json`);
  assert.deepEqual(await served.json(), shipped("plaza"));
  assert.deepEqual(fs.readdirSync(root), [
    "forge.toml",
    "interiors",
    "kits",
    "towns",
  ]);
});

test("an id that looks like markup is shown as text", async () => {
  const id = '<img src=x> "a"\n&amp; %41 ${b}';
  const barrelAt = (cell) =>
    `{ kind = "barrel", id = ${JSON.stringify(id)}, at = [${cell}] }`;
  const root = sample();
  const [x, y] = doorstepOf(warpTo("plaza", "room:npc"));
  savePlazaWith(root, barrelAt([x + 1, y + 1]));
  const play = await PlayPage.open(root, "plaza");
  await play.putOn([x, y + 1]);
  await play.screenshot("markup");
  await play.hover([x + 1, y + 1]);
  await play.waitForText("#pointed", id);

  savePlazaWith(root, barrelAt([x, y]));
  await play.waitForText("#faults", id);
  assert.equal(await play.page.locator("img").count(), 0);
});

const GULLY = `size = [5, 3]
arrival = [0, 1]
areas = [
  { height = 1, rect = [0, 0, 2, 3] },
  { height = 1, rect = [3, 0, 2, 3] },
  { terrain = "bridge", height = 1, rect = [2, 1, 1, 1] },
]
warps = [{ at = [3, 1], to = "grotto" }]`;

test("a mat leads back to the very cell and height that the visit began from", async () => {
  const root = write(scratch(), {
    "forge.toml": "",
    "towns/gully.toml": GULLY,
    "interiors/grotto.toml": "size = [6, 5]",
  });
  const play = await PlayPage.open(root);
  assert.equal(await play.place(), "gully [0, 1]");
  assert.equal(await play.press("d"), "gully [1, 1]");
  assert.equal(await play.press("d"), "gully [2, 1]");
  assert.equal(await play.press("d"), "grotto [2, 3]");
  assert.equal(await play.press("s"), "gully [2, 1]");
  // Only a walker on top of the deck can step west.
  assert.equal(await play.press("a"), "gully [1, 1]");
});

test("a walker who is put indoors by name leaves by a way in that was proved", async () => {
  const town = twoWaysIn["towns/two-ways.toml"];
  const root = write(scratch(), {
    ...twoWaysIn,
    "forge.toml": "",
    "towns/two-ways.toml": town.replace('{ at = [0, 0], to = "grotto" }, ', ""),
    "interiors/shed.toml": "size = [6, 5]",
  });
  const grotto = await PlayPage.open(root, "grotto");
  assert.equal(await grotto.press("s"), "two-ways [2, 3]");

  const shed = await PlayPage.open(root, "shed");
  assert.equal(await shed.press("s"), "shed [2, 3]");
  assert.match(await shed.page.textContent("body"), /nowhere to leave for/);
});
