// Times `forge play` in Chromium: node bench/play.js FORGE PROJECT TOWN_FILE
// It prints milliseconds as JSON: from starting to the first world, from a save to the page having it, and a frame.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** The wait for an editor to finish saving, which is `QUIET` in the server. */
const DEBOUNCE_MS = 30;

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const [forge, root, file] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
/** @type {(at: number) => void} */
let onWorld = () => {};
const nextWorld = () => /** @type {Promise<number>} */ (new Promise((resolve) => (onWorld = resolve)));
await page.exposeFunction("hasWorld", (/** @type {number} */ at) => onWorld(at));
await page.addInitScript(`addEventListener("world", () => hasWorld(Date.now()))`);

const [began, first] = [Date.now(), nextWorld()];
const server = spawn(forge, ["play", "--no-open", path.parse(file).name], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
await page.goto(`${await once(server.stdout, "data")}`.split(/\s/)[2]);
const start = (await first) - began;

// A browser that has just started is busy with itself for a while.
await sleep(3000);
const text = fs.readFileSync(file, "utf8");
/** @type {number[]} */
const saves = [];
for (let run = 0; run < 15; run++) {
  await sleep(400);
  const [saved, next] = [Date.now(), nextWorld()];
  fs.writeFileSync(file, `${text}\n[properties]\nrun = ${run}\n`);
  saves.push((await next) - saved - DEBOUNCE_MS);
}
await page.fill("#hour", "22");
await page.keyboard.down("KeyS");
const frame = await page.evaluate(`(async () => {
  const began = performance.now();
  for (let frame = 0; frame < 60; frame++) await new Promise(requestAnimationFrame);
  return (performance.now() - began) / 60;
})()`);
server.kill();
await browser.close();
fs.writeFileSync(file, text);
console.log(JSON.stringify({ start, save: median(saves), frame }));
