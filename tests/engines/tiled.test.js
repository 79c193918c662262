import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { differences, packings, shipped, snippet } from "./support.js";

function rasterize(root, file) {
  const command = snippet("tiled.md", "sh").replace("plaza.tmx", file);
  execSync(command, { cwd: root, env: { ...process.env, QT_QPA_PLATFORM: "offscreen" }, stdio: "pipe" });
  return fs.readFileSync(path.join(root, "plaza.png"));
}

for (const [packing, atlas] of Object.entries(packings)) {
  test(`Tiled draws every map as forge does, ${packing}`, () => {
    const { root, maps } = shipped(atlas);
    for (const [name, ending] of maps.flatMap((name) => [[name, "tmx"], [name, "tmj"]])) {
      assert.equal(differences(rasterize(root, `${name}.${ending}`), root, name), 0, `${name}.${ending}`);
    }
  });
}

test("one wrong tile would be seen", () => {
  const { root } = shipped("");
  const file = path.join(root, "out/tiled/willowmere.tmx");
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/ gid="\d+"/, ' gid="1"'));
  assert.ok(differences(rasterize(root, "willowmere.tmx"), root, "willowmere") > 0);
});
