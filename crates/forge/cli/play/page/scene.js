// Drawing one map in one light: the ground, then objects and the walker by depth.

/** @import { Level, Thing } from "./formats.js" */
/** @import { Game } from "./game.js" */
import { ALL_SIDES, remembered } from "./rules.js";

/** The pixels of a map that are in view. @typedef {{ x: number, y: number, width: number, height: number }} View */
/** @typedef {OffscreenCanvasRenderingContext2D} Pen */
/** How pictures look in a light. `tint` is for those that have no night twin.
 * @typedef {{ atlas: (level: Level) => CanvasImageSource, tint: (picture: ImageBitmap) => CanvasImageSource, isDark: boolean }} Light */

/** Objects are found by squares of this many cells, so that a city costs no more a frame than a village. */
const BLOCK = 16;

const indexOf = remembered((/** @type {Level} */ level) => {
  /** @type {Map<string, Set<number>>} */
  const blocks = new Map();
  level.objects.forEach((object, at) => {
    for (const [x, y] of object.cells) {
      const key = `${Math.floor(x / BLOCK)},${Math.floor(y / BLOCK)}`;
      blocks.set(key, (blocks.get(key) ?? new Set()).add(at));
    }
  });
  return { blocks, windows: Map.groupBy(level.windows, (cell) => cell[3]), moving: new Map(level.animations.map((run) => [run.tile, run])) };
});

/** When each roof last began or ceased to hide the walker. @type {WeakMap<Thing, { hides: boolean, since: number }>} */
const roofs = new WeakMap();

/** @type {(object: Thing, game: Game, now: number) => number} */
function opacity(object, { at }, now) {
  if (object.kind !== "building" && object.kind !== "wing") return 1;
  const hides = at.y < object.base && object.cells.some(([x, y]) => x === at.x && y === at.y);
  if (hides !== (roofs.get(object)?.hides ?? false)) roofs.set(object, { hides, since: now });
  const share = Math.min((now - (roofs.get(object)?.since ?? -Infinity)) / 200, 1);
  return 1 - 0.45 * (hides ? share : 1 - share);
}

/** The one depth rule: by base row, with a walker in front of an object of their own row. A deck goes under a
 * walker at its height, and over one below.
 * @type {(object: Thing, row: number, height: string) => boolean} */
function isBehindWalker(object, row, height) {
  if (object.height === undefined) return object.base <= row;
  return height === "^" || Number(height) >= object.height || object.base < row;
}

/**
 * @param {Pen} pen Its origin is the map's.
 * @param {Level} level
 * @param {View} view
 * @param {Light} light
 * @param {number} now
 * @param {{ game: Game, sheet: ImageBitmap }} [walker] Only on the map that they are on.
 */
export function drawScene(pen, level, view, light, now, walker) {
  const { tile, size } = level;
  const { columns, margin, spacing } = level.atlas;
  const { blocks, windows, moving } = indexOf(level);
  const atlas = light.atlas(level);
  /** @type {(cell: number[], picture?: CanvasImageSource) => void} */
  const put = ([x, y, index], picture = atlas) => {
    const run = moving.get(index);
    if (run) index = run.frames[Math.floor(now / run.ms) % run.frames.length];
    const [left, top] = [index % columns, Math.floor(index / columns)].map((at) => margin + at * (tile + spacing));
    pen.drawImage(picture, left, top, tile, tile, x * tile, y * tile, tile, tile);
  };

  const near = new Set();
  for (let y = Math.max(Math.floor(view.y / tile), 0); y < Math.min((view.y + view.height) / tile, size[1]); y++) {
    for (let x = Math.max(Math.floor(view.x / tile), 0); x < Math.min((view.x + view.width) / tile, size[0]); x++) {
      if (level.ground[y][x] >= 0) put([x, y, level.ground[y][x]]);
      near.add(blocks.get(`${Math.floor(x / BLOCK)},${Math.floor(y / BLOCK)}`));
    }
  }
  const objects = [...new Set([...near].flatMap((block) => [...(block ?? [])]))].sort((a, b) => a - b);
  /** @param {number} at */
  const drawObject = (at) => {
    pen.globalAlpha = walker ? opacity(level.objects[at], walker.game, now) : 1;
    level.objects[at].cells.forEach((cell) => put(cell));
    if (light.isDark) windows.get(at)?.forEach((cell) => put(cell, level.day));
    pen.globalAlpha = 1;
  };
  if (!walker) return objects.forEach(drawObject);

  const { at, look, facing, door } = walker.game;
  const isBehind = (/** @type {number} */ object) => isBehindWalker(level.objects[object], Math.ceil(at.y + look.dy), at.height);
  objects.filter(isBehind).forEach(drawObject);
  const doors = level.sheets[door?.warp.door ?? ""];
  // The closed door is the building's own, with its lit pane.
  if (door?.frame && doors) {
    pen.drawImage(light.tint(doors), door.frame * tile, 0, tile, 2 * tile, door.warp.at[0] * tile, (door.warp.at[1] - 1) * tile, tile, 2 * tile);
  }
  pen.fillStyle = "#f2b84b";
  for (const entity of level.entities) pen.fillRect((entity.at[0] + 3 / 8) * tile, (entity.at[1] + 3 / 8) * tile, tile / 4, tile / 4);
  if (!look.isInside) {
    const [width, height] = [walker.sheet.width / 3, walker.sheet.height / 4];
    const scale = Math.max(Math.floor(tile / width), 1);
    const [x, y] = [(at.x + look.dx + 0.5) * tile - (width * scale) / 2, (at.y + look.dy + 1 - look.hop) * tile - height * scale].map(Math.round);
    pen.drawImage(light.tint(walker.sheet), look.pose * width, ALL_SIDES.indexOf(facing) * height, width, height, x, y, width * scale, height * scale);
  }
  objects.filter((object) => !isBehind(object)).forEach(drawObject);
}
