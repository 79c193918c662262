// What the tests in real engines and tools share.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const binary =
  process.env.FORGE ?? path.join(checkout, "target/debug/forge");

/** The `[atlas]` tables that every export is tried with. */
export const packings = {
  plain: "",
  extruded: "extrude = 2",
  "shared and extruded": "extrude = 1\nshared = true",
};

/**
 * A ledge parts two ways into one cave, so its mat must lead back to the one
 * that was taken. The walker can come to the lower one only from the north,
 * though the cell south of it is open too.
 */
export const twoWaysIn = {
  "towns/two-ways.toml": `arrival = [2, 0]
plan = """
.....
.....
vvvv.
.....
ww.ww
ww.ww
"""
warps = [{ at = [0, 0], to = "grotto" }, { at = [2, 4], to = "grotto" }]`,
  "interiors/grotto.toml": "size = [6, 5]",
};

/** Runs forge in a folder, and gives its output. A failure throws. */
export function forge(root, ...args) {
  return execFileSync(binary, args, { cwd: root, encoding: "utf8" });
}

/** The text of the file at the path that `parts` make. */
export function read(...parts) {
  return fs.readFileSync(path.join(...parts), "utf8");
}

export function json(...parts) {
  return JSON.parse(read(...parts));
}

/**
 * Writes files under `root`, given as an object from their paths to their
 * contents. Gives `root`.
 */
export function write(root, files) {
  for (const [file, contents] of Object.entries(files)) {
    const target = path.join(root, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, contents);
  }
  return root;
}

/** An empty folder, which is deleted after the test. */
export function scratch() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "forge-"));
  after(() => fs.rmSync(root, { recursive: true }));
  return root;
}

/**
 * A copy of a project in the checkout.
 * @param {string} folder
 */
export function copyOf(folder) {
  const root = scratch();
  fs.cpSync(path.join(checkout, folder), root, { recursive: true });
  return root;
}

/** The project with a walked roof and cutaways, shipped and previewed. */
export function shippedRooftops() {
  const root = copyOf("tests/rooftops");
  forge(root, "ship");
  forge(root, "town", "--scale", "1");
  return root;
}

/** A copy of the sample game's specs. */
export function sample() {
  const root = scratch();
  for (const top of ["forge.toml", "towns", "interiors", "kits/highland"]) {
    fs.cpSync(path.join(checkout, top), path.join(root, top), {
      recursive: true,
    });
  }
  return root;
}

/**
 * Ships the sample game with every export and some `[atlas]` keys, and previews
 * each map at its own size.
 */
export function shipped(atlas) {
  const root = sample();
  const settings = read(root, "forge.toml");
  write(root, {
    "forge.toml": `exports = ["tiled", "godot"]\n${settings}\n[atlas]\n${atlas}\n`,
  });
  forge(root, "ship");
  const { maps } = json(root, "out/manifest.json");
  assert.ok(maps.length > 0);
  forge(root, "town", "--scale", "1", ...maps);
  return { root, maps };
}

/**
 * A block of code in a language on a page of the manual.
 * @param {string} page
 * @param {string} language
 * @param {number} index Which of that language's blocks, counted from 0.
 */
export function snippet(page, language, index = 0) {
  const fence = "```";
  const blocks = read(checkout, "docs", page).split(`${fence}${language}\n`);
  const rest = blocks[index + 1];
  return rest.split(fence)[0];
}

/** A pixel of a decoded PNG, as 0xRRGGBBAA. Every clear one is 0. */
export function pixel(picture, x, y) {
  const color = picture.data.readUInt32BE((y * picture.width + x) * 4);
  const alpha = color & 0xff;
  return alpha === 0 ? 0 : color;
}

export function readPng(...parts) {
  return PNG.sync.read(fs.readFileSync(path.join(...parts)));
}

/** How many pixels of a PNG's bytes differ from a map's day preview. */
export function differences(bytes, root, name) {
  const drawn = PNG.sync.read(bytes);
  const wanted = readPng(root, `preview/${name}.png`);
  assert.equal(drawn.width, wanted.width, name);
  assert.equal(drawn.height, wanted.height, name);
  let count = 0;
  for (let y = 0; y < wanted.height; y++) {
    for (let x = 0; x < wanted.width; x++) {
      if (pixel(drawn, x, y) !== pixel(wanted, x, y)) {
        count += 1;
      }
    }
  }
  return count;
}

/** A page in Chromium, on which any uncaught error fails the test. */
export async function browse() {
  const executablePath = execFileSync("which", ["chromium"], {
    encoding: "utf8",
  }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage({
    viewport: { width: 1100, height: 720 },
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Starts `forge play` in a project, and gives its address. */
export async function serve(root, ...args) {
  const server = spawn(binary, ["play", "--no-open", ...args], {
    cwd: root,
    stdio: ["ignore", "pipe", "ignore"],
  });
  after(() => server.kill());
  const [firstOutput] = await once(server.stdout, "data");
  return String(firstOutput).match(/http\S+/)[0];
}
