// The export for Tiled and the manual's scene, in Phaser 3 and 4.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { shippedSeasons, views } from "./seasonal.js";
import { shippedCrowd } from "./crowd.js";
import { shippedStory } from "./staged.js";
import {
  browse,
  checkout,
  differences,
  forge,
  json,
  packings,
  scratch,
  shipped,
  shippedRooftops,
  snippet,
  twoWaysIn,
  write,
} from "./support.js";

const NORTH = { x: 0, y: -1 };
const EAST = { x: 1, y: 0 };
const SOUTH = { x: 0, y: 1 };
const WEST = { x: -1, y: 0 };

/**
 * Runs in the browser. It starts Phaser with the scene `window.World`, and
 * gives ways to drive it as `window.driver`. Time is stepped by hand, so that
 * no test depends on the machine's speed.
 */
async function installDriver() {
  const TILE = 16;
  const PIXELS_A_SECOND = 40;
  const FRAMES_A_SECOND = 60;

  const game = new Phaser.Game({
    type: Phaser.WEBGL,
    pixelArt: true,
    transparent: true,
    audio: { noAudio: true },
    physics: { default: "arcade" },
  });
  await new Promise((resolve) => game.events.once("ready", resolve));
  game.loop.sleep();
  const scene = game.scene.add("world", window.World);
  let now = 0;

  function advance(ms) {
    now += ms;
    game.step(now, ms);
  }

  async function waitForScene() {
    do {
      advance(0);
      await new Promise((resolve) => setTimeout(resolve));
    } while (!scene.sys.isActive());
  }

  window.driver = {
    resize(width, height) {
      game.scale.resize(width, height);
    },

    async enter(map, x, y) {
      game.scene.start("world", { map, land_x: x, land_y: y });
      await waitForScene();
    },

    async showSeason(season) {
      window.showSeason(scene, season);
      do {
        await waitForScene();
      } while (scene.load.isLoading());
    },

    /** The canvas after some time, as a PNG in base64. */
    pictureAfter(ms) {
      advance(ms);
      return game.canvas.toDataURL().split(",")[1];
    },

    /**
     * Pushes the walker for a second, or until they take a warp, and gives
     * their map and cell.
     */
    async walk(direction) {
      const first = scene.place;
      for (
        let frame = 0;
        frame < FRAMES_A_SECOND && scene.place === first;
        frame++
      ) {
        scene.walker.body.setVelocity(
          direction.x * PIXELS_A_SECOND,
          direction.y * PIXELS_A_SECOND,
        );
        advance(1000 / FRAMES_A_SECOND);
      }
      await waitForScene();
      const { x, y } = scene.walker;
      return [scene.place.map, Math.floor(x / TILE), Math.floor(y / TILE)];
    },
  };
}

/**
 * A page with Phaser and the manual's scene, whose requests are answered from a
 * project's folder.
 */
async function open(version, root) {
  const page = await browse();
  await page.route("**/*", (route) => {
    const file = decodeURIComponent(new URL(route.request().url()).pathname);
    if (file === "/") {
      return route.fulfill({ contentType: "text/html", body: "" });
    }
    return route.fulfill({ path: path.join(root, file) });
  });
  await page.goto("http://localhost/");
  const phaser = `node_modules/phaser${version}/dist/phaser.min.js`;
  await page.addScriptTag({ path: path.join(checkout, phaser) });
  await page.addScriptTag({
    content: `${snippet("phaser.md", "js")}; window.World = World;`,
  });
  await page.evaluate(installDriver);
  return page;
}

/** Calls a method of the driver in the browser. */
function drive(page, method, ...args) {
  return page.evaluate((call) => window.driver[call.method](...call.args), {
    method,
    args,
  });
}

async function pictureAfter(page, ms) {
  return Buffer.from(await drive(page, "pictureAfter", ms), "base64");
}

/** A whole map as a PNG, with the walker out of sight. */
async function draw(page, root, name) {
  const { size, tile } = json(root, `out/maps/${name}.json`);
  await drive(page, "resize", size[0] * tile, size[1] * tile);
  await drive(page, "enter", name, -9, -9);
  return pictureAfter(page, 0);
}

/** Walks from a map and cell, and gives the map and cell where that ends. */
async function walkFrom(page, place, direction) {
  await drive(page, "enter", ...place);
  return drive(page, "walk", direction);
}

/**
 * The first open cell whose eastern neighbour is open too, but at another
 * height.
 */
function findRim({ letters, legend, heights }) {
  function isLevelGround(x, y) {
    return legend[letters[y][x]].walk && /\d/.test(heights[y][x]);
  }

  for (let y = 0; y < letters.length; y++) {
    for (let x = 0; x + 1 < letters[y].length; x++) {
      if (
        isLevelGround(x, y) &&
        isLevelGround(x + 1, y) &&
        heights[y][x] !== heights[y][x + 1]
      ) {
        return { x, y };
      }
    }
  }
  throw new Error("the map has no rim");
}

for (const version of [3, 4]) {
  test(`Phaser ${version} draws people`, async () => {
    const root = shippedCrowd();
    const page = await open(version, root);
    assert.equal(differences(await draw(page, root, "a"), root, "a"), 0);
  });

  for (const [packing, atlas] of Object.entries(packings)) {
    test(`Phaser ${version} draws every map as forge does, ${packing}`, async () => {
      const { root, maps } = shipped(atlas);
      const page = await open(version, root);
      for (const name of maps) {
        const drawn = await draw(page, root, name);
        assert.equal(differences(drawn, root, name), 0, name);
      }
    });
  }

  test(`in Phaser ${version} a wall or a rim stops a body, and a door leads in`, async () => {
    const { root } = shipped("");
    const page = await open(version, root);
    const { warps } = json(root, "out/maps/plaza.json");
    const door = warps.find((warp) => warp.door);
    const [x, y] = door.at;
    const beforeWall = ["plaza", x + 1, y + 1];
    assert.deepEqual(await walkFrom(page, beforeWall, NORTH), beforeWall);
    const doorstep = ["plaza", x, y + 1];
    assert.deepEqual(await walkFrom(page, doorstep, NORTH), [
      door.map,
      ...door.land,
    ]);

    const rim = findRim(json(root, "out/maps/cragside.json"));
    const westOfRim = ["cragside", rim.x, rim.y];
    const eastOfRim = ["cragside", rim.x + 1, rim.y];
    assert.deepEqual(await walkFrom(page, westOfRim, EAST), westOfRim);
    assert.deepEqual(await walkFrom(page, eastOfRim, WEST), eastOfRim);
  });

  test(`Phaser ${version} draws each season from the one map`, async () => {
    const root = shippedSeasons();
    const page = await open(version, root);
    await page.addScriptTag({ content: snippet("phaser.md", "js", 1) });
    for (const { map, season, preview } of views) {
      await draw(page, root, map);
      await drive(page, "showSeason", season);
      const drawn = await pictureAfter(page, 0);
      assert.equal(differences(drawn, root, preview), 0, preview);
    }
  });

  test(`Phaser ${version} draws and walks a story as a new game has it`, async () => {
    const root = shippedStory();
    const page = await open(version, root);
    assert.equal(differences(await draw(page, root, "a"), root, "a"), 0);
    const beforeGate = ["a", 8, 4];
    assert.deepEqual(await walkFrom(page, beforeGate, NORTH), beforeGate);
    // The inn is there only in winter.
    const [, , row] = await walkFrom(page, ["a", 2, 5], NORTH);
    assert.ok(row < 4);
  });

  test(`in Phaser ${version} a parapet stops a body, a stair is climbed, and a cover fades`, async () => {
    const root = shippedRooftops();
    const page = await open(version, root);
    assert.equal(differences(await draw(page, root, "a"), root, "a"), 0);
    for (const [place, direction] of [
      [["a", 3, 1], SOUTH],
      [["a", 3, 2], NORTH],
      [["a", 6, 5], EAST],
      [["a", 7, 5], WEST],
    ]) {
      assert.deepEqual(await walkFrom(page, place, direction), place);
    }
    await walkFrom(page, ["a", 6, 7], NORTH);
    assert.deepEqual(await drive(page, "walk", NORTH), ["a", 6, 3]);
    await drive(page, "walk", WEST);
    assert.deepEqual(await drive(page, "walk", WEST), ["a", 1, 3]);

    const walkerPixels = 8 * 8;
    const shown = async () =>
      differences(await pictureAfter(page, 0), root, "a");
    await walkFrom(page, ["a", 12, 7], NORTH);
    forge(root, "town", "--scale", "1", "--inside");
    assert.ok((await shown()) <= walkerPixels);
    await drive(page, "walk", SOUTH);
    await drive(page, "walk", SOUTH);
    forge(root, "town", "--scale", "1");
    assert.ok((await shown()) <= walkerPixels);
  });

  test(`in Phaser ${version} a mat leads back to where the visit began`, async () => {
    const root = write(scratch(), {
      ...twoWaysIn,
      "forge.toml": "exports = ['tiled']",
    });
    forge(root, "ship");
    const page = await open(version, root);
    const inside = ["grotto", 2, 3];
    for (const { doorstep, direction } of [
      { doorstep: ["two-ways", 2, 3], direction: SOUTH },
      { doorstep: ["two-ways", 1, 0], direction: WEST },
      { doorstep: ["two-ways", 0, 1], direction: NORTH },
    ]) {
      assert.deepEqual(await walkFrom(page, doorstep, direction), inside);
      assert.deepEqual(await drive(page, "walk", SOUTH), doorstep);
    }
    assert.deepEqual(await walkFrom(page, inside, SOUTH), ["two-ways", 0, 1]);
  });
}

test("in Phaser 4 the water moves", async () => {
  const { root } = shipped("");
  const page = await open(4, root);
  await draw(page, root, "willowmere");
  const later = await pictureAfter(page, 300);
  assert.ok(differences(later, root, "willowmere") > 0);
});
