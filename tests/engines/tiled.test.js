// The export for Tiled, drawn by Tiled's own rasterizer.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { shippedSeasons, views } from "./seasonal.js";
import { shippedCellar } from "./cellar.js";
import { shippedCrowd } from "./crowd.js";
import { preview, shippedStory, stages } from "./staged.js";
import {
  differences,
  json,
  packings,
  read,
  shipped,
  shippedRooftops,
  snippet,
  write,
} from "./support.js";

/** Runs the manual's command on another map, and gives the bytes of the PNG. */
function rasterize(root, file) {
  const command = snippet("tiled.md", "sh").replace("plaza.tmx", file);
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
  execSync(command, { cwd: root, env, stdio: "pipe" });
  return fs.readFileSync(path.join(root, "plaza.png"));
}

for (const [packing, atlas] of Object.entries(packings)) {
  test(`Tiled draws every map as forge does, ${packing}`, () => {
    const { root, maps } = shipped(atlas);
    for (const name of maps) {
      for (const file of [`${name}.tmx`, `${name}.tmj`]) {
        assert.equal(differences(rasterize(root, file), root, name), 0, file);
      }
    }
  });
}

test("one wrong tile would be seen", () => {
  const { root } = shipped("");
  const file = "out/tiled/willowmere.tmx";
  write(root, { [file]: read(root, file).replace(/ gid="\d+"/, ' gid="1"') });
  const drawn = rasterize(root, "willowmere.tmx");
  assert.ok(differences(drawn, root, "willowmere") > 0);
});

test("Tiled draws a story as a new game has it", () => {
  const root = shippedStory();
  for (const file of ["a.tmx", "a.tmj"]) {
    assert.equal(differences(rasterize(root, file), root, "a"), 0, file);
  }
  preview(root, stages[1]);
  assert.ok(differences(rasterize(root, "a.tmx"), root, "a") > 0);
});

test("Tiled draws the ground of an interior", () => {
  const root = shippedCellar();
  for (const file of ["a.tmx", "a.tmj"]) {
    assert.equal(differences(rasterize(root, file), root, "a"), 0, file);
  }
});

test("Tiled draws a walked roof, and a cutaway with its cover on", () => {
  const root = shippedRooftops();
  for (const file of ["a.tmx", "a.tmj"]) {
    assert.equal(differences(rasterize(root, file), root, "a"), 0, file);
  }
});

for (const [packing, atlas] of Object.entries(packings)) {
  test(`Tiled draws a town with the tileset of each season, ${packing}`, () => {
    const root = shippedSeasons(atlas);
    for (const { map, season, preview: name } of views) {
      const tmj = json(root, `out/tiled/${map}.tmj`);
      if (season && map !== "room") {
        const owner = atlas.includes("shared") ? "atlas" : map;
        tmj.tilesets[0] = { firstgid: 1, source: `${owner}.${season}.tsj` };
      }
      write(root, { "out/tiled/replaced.tmj": JSON.stringify(tmj) });
      const drawn = rasterize(root, "replaced.tmj");
      assert.equal(differences(drawn, root, name), 0, name);
    }
  });
}

test("Tiled draws people", () => {
  const root = shippedCrowd();
  for (const file of ["a.tmx", "a.tmj"]) {
    assert.equal(differences(rasterize(root, file), root, "a"), 0, file);
  }
});
