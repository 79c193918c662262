// The export for Godot and the manual's script, in Godot itself.
// Needs Godot 4.3 or later and xvfb-run: GODOT=/path/to/godot node --test
// tests/engines/godot.js
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { shippedSeasons, views } from "./seasonal.js";
import { cellarStages, previewCellar, shippedCellar } from "./cellar.js";
import { shippedCrowd } from "./crowd.js";
import { preview, shippedStory, stages } from "./staged.js";
import {
  differences,
  forge,
  json,
  packings,
  pixel,
  read,
  readPng,
  shipped,
  shippedRooftops,
  snippet,
  twoWaysIn,
  write,
} from "./support.js";

/** A text with the signs that mean something in a scene's file. */
const ODD = 'a "b"\n[node name="x"]\\ é 日本 $%< a/b.c:@#';

/** The height of the walker that godot.gd draws, in pixels. */
const WALKER_HEIGHT = 24;

/** Runs Godot in a project, and gives its output. */
function godot(root, ...args) {
  const program = process.env.GODOT ?? "godot";
  const command = [
    "-a",
    program,
    "--path",
    root,
    "--audio-driver",
    "Dummy",
    ...args,
  ];
  const { status, stdout, stderr } = spawnSync("xvfb-run", command, {
    encoding: "utf8",
    timeout: 200_000,
  });
  // Godot exits with 0 when a scene does not parse.
  assert.doesNotMatch(stdout + stderr, /ERROR/);
  assert.equal(status, 0, stderr);
  return stdout;
}

/**
 * Adds the maps that godot.gd needs to the shipped sample, and makes it a Godot
 * project.
 */
function prepareProject(root) {
  const odd = JSON.stringify(ODD);
  const plaza = read(root, "towns/plaza.toml");
  write(root, {
    ...twoWaysIn,
    "forge.toml": `entries = ["two-ways"]\n${read(root, "forge.toml")}`,
    "towns/plaza.toml": `${plaza}\n[properties]\n${odd} = [${odd}, 1.5]\n`,
    "interiors/odd.toml": `size = [5, 5]\nzones = [{ id = ${odd}, kind = "k", rect = [1, 2, 1, 1] }]`,
  });
  forge(root, "ship", "--message-format", "json");
  write(root, {
    "project.godot": "config_version=5\n",
    "preview/.gdignore": "",
    "world.gd": snippet("godot.md", "gdscript"),
    "observe.gd": read(import.meta.dirname, "godot.gd"),
  });
  godot(root, "--headless", "--import");
}

/** Whether an object is the building that has a door. */
function hasDoor(object, door) {
  if (object.kind !== "building") {
    return false;
  }
  const [x, y] = door.at;
  const [left, top] = object.at;
  const [columns, rows] = object.size;
  return x >= left && x < left + columns && y === top + rows - 1;
}

/** Runs the script observe.gd, and gives what it saw. */
function observe(root, plan) {
  const output = godot(
    root,
    "--rendering-driver",
    "opengl3",
    "--fixed-fps",
    "60",
    "--quit-after",
    "600",
    "--script",
    "observe.gd",
    "--",
    JSON.stringify(plan),
  );
  return JSON.parse(output.split("SEEN ")[1]);
}

for (const [packing, atlas] of Object.entries(packings)) {
  test(`Godot loads, draws and walks the maps, ${packing}`, () => {
    const { root, maps } = shipped(atlas);
    prepareProject(root);

    const plaza = json(root, "out/maps/plaza.json");
    const door = plaza.warps.find((warp) => warp.door);
    const house = plaza.objects.find((object) => hasDoor(object, door));
    const [x, y] = door.at;
    const plan = {
      maps,
      doorstep: [x, y + 1],
      before: [x + 1, y + 1],
      behind: [x, house.at[1]],
    };
    const { behind, ...seen } = observe(root, plan);

    for (const name of maps) {
      const drawn = fs.readFileSync(path.join(root, `${name}.png`));
      assert.equal(differences(drawn, root, name), 0, name);
    }
    assert.ok(
      behind > 0 && behind < WALKER_HEIGHT,
      `${behind} of the walker's rows show behind the roof`,
    );
    assert.deepEqual(seen, {
      moves: true,
      before: WALKER_HEIGHT,
      from_before: ["plaza", ...plan.before],
      from_doorstep: [door.map, ...door.land],
      left_for: ["two-ways", 2, 3],
      zone: [ODD, 1],
      properties: { [ODD]: [ODD, 1.5] },
    });
  });
}

/**
 * The indices of the pixels that are redder than lamplight makes any.
 * @param {import("pngjs").PNG} night
 * @returns {number[]}
 */
function litPixels({ width, height, data }) {
  const indices = [...Array(width * height).keys()];
  return indices.filter((index) => data[index * 4] > 235);
}

test("Godot shows a new game, and the manual's script any other stage", () => {
  const root = write(shippedStory(), {
    "project.godot": "config_version=5\n",
    "preview/.gdignore": "",
    "story.gd": snippet("godot.md", "gdscript", 1),
    "observe.gd": read(import.meta.dirname, "godot_story.gd"),
  });
  godot(root, "--headless", "--import");
  const seen = observe(root, stages);
  for (const [index, stage] of stages.entries()) {
    preview(root, stage);
    const drawn = fs.readFileSync(path.join(root, `stage${index}.png`));
    assert.equal(differences(drawn, root, "a"), 0, `stage ${index}`);
    assert.deepEqual(seen[index], { solid: stage.solid, warps: stage.warps });
  }
  const lit = litPixels(readPng(root, "preview/a.night.png"));
  assert.ok(lit.length > 0);
  assert.deepEqual(litPixels(readPng(root, "night.png")), lit);
});

test("Godot shows the ground of an interior in each stage", () => {
  const root = write(shippedCellar(), {
    "project.godot": "config_version=5\n",
    "preview/.gdignore": "",
    "story.gd": snippet("godot.md", "gdscript", 1),
    "observe.gd": read(import.meta.dirname, "godot_story.gd"),
  });
  godot(root, "--headless", "--import");
  const seen = observe(root, cellarStages);
  for (const [index, stage] of cellarStages.entries()) {
    previewCellar(root, stage);
    const drawn = fs.readFileSync(path.join(root, `stage${index}.png`));
    assert.equal(differences(drawn, root, "a"), 0, `stage ${index}`);
    assert.deepEqual(seen[index].solid, stage.solid);
  }
});

test("in Godot a roof is climbed and drawn in order, and a cover fades", () => {
  const root = write(shippedRooftops(), {
    "project.godot": "config_version=5\n",
    "preview/.gdignore": "",
    "world.gd": snippet("godot.md", "gdscript"),
    "walking.gd": read(import.meta.dirname, "godot.gd"),
    "observe.gd": read(import.meta.dirname, "godot_roofs.gd"),
  });
  godot(root, "--headless", "--import");
  const seen = observe(root, {});
  if (process.env.SHOTS) {
    fs.copyFileSync(
      path.join(root, "inside.png"),
      path.join(process.env.SHOTS, "godot-inside.png"),
    );
  }
  const covered = fs.readFileSync(path.join(root, "covered.png"));
  assert.equal(differences(covered, root, "a"), 0);
  // A parapet hides the feet of a walker behind it.
  assert.deepEqual(seen, {
    "rows at 3,2": WALKER_HEIGHT,
    "rows at 3,4": WALKER_HEIGHT - 2,
    "rows at 6,5": WALKER_HEIGHT,
    "from 3,1": ["a", 3, 1],
    "from 3,2": ["a", 3, 2],
    "from 6,5": ["a", 6, 5],
    "from 6,7": ["a", 6, 5],
    on_roof: ["a", 4, 3],
    inside: ["a", 12, 5],
    faded: 0,
    back: 1,
    booth: false,
  });
});

for (const [packing, atlas] of Object.entries(packings)) {
  test(`the manual's script shows each season in Godot, ${packing}`, () => {
    const root = write(shippedSeasons(atlas), {
      "project.godot": "config_version=5\n",
      "preview/.gdignore": "",
      "seasons.gd": snippet("godot.md", "gdscript", 2),
      "observe.gd": read(import.meta.dirname, "godot_seasons.gd"),
    });
    godot(root, "--headless", "--import");
    const withHouse = { map: "b", season: "frost", preview: "b.frost" };
    observe(root, [...views, withHouse]);
    const drawn = (file) => fs.readFileSync(path.join(root, file));
    for (const [index, { map, preview: name }] of views.entries()) {
      assert.equal(differences(drawn(`day${index}.png`), root, name), 0, name);
      if (map !== "room") {
        const night = drawn(`night${index}.png`);
        assert.equal(differences(night, root, `${name}.night`), 0, name);
      }
    }
    const lit = litPixels(readPng(root, "preview/b.frost.night.png"));
    assert.ok(lit.length > 0);
    assert.deepEqual(litPixels(readPng(root, `night${views.length}.png`)), lit);
  });
}

test("Godot draws people, who can walk and be shown by night", () => {
  const root = write(shippedCrowd(), {
    "project.godot": "config_version=5\n",
    "preview/.gdignore": "",
    "world.gd": snippet("godot.md", "gdscript"),
    "people.gd": snippet("godot.md", "gdscript", 3),
    "walking.gd": read(import.meta.dirname, "godot.gd"),
    "observe.gd": read(import.meta.dirname, "godot_people.gd"),
  });
  godot(root, "--headless", "--import");
  const seen = observe(root, {});
  const day = fs.readFileSync(path.join(root, "day.png"));
  assert.equal(differences(day, root, "a"), 0);
  const walk = (y) => [16, 0, 32, 0].map((x) => [x, y]);
  assert.deepEqual(seen, {
    look: "baker",
    north: walk(0),
    east: walk(32),
    south: walk(64),
    west: walk(96),
    speed: 8,
    plays: 1,
  });
  if (process.env.SHOTS) {
    const kept = path.join(process.env.SHOTS, "godot-people.png");
    fs.copyFileSync(path.join(root, "night.png"), kept);
  }
  // The face of the guard on the deck.
  const [shown, wanted] = ["night.png", "preview/a.night.png"].map((file) =>
    pixel(readPng(root, file), 19 * 16 + 4, 2 * 16),
  );
  assert.equal(shown, wanted);
});
