// Roofs that fade so as not to hide the walker, and the covers of cutaways.

/** @import { Cell, Level, MapObject } from "./formats.js" */
/** @import { Position, Stage } from "./rules/stage.js" */
import { memoize } from "./rules/cells.js";

/** The opacity of a roof that the walker is behind. */
const ROOF_OPACITY = 0.55;
const FADE_MS = 200;

const KINDS_WITH_ROOFS = ["building", "wing", "cover"];

/**
 * The last fade of each object: between which opacities, and when it began.
 * @type {WeakMap<MapObject, { from: number, to: number, since: number }>}
 */
const fades = new WeakMap();

/**
 * @param {number[][]} cells Each begins with a column and a row.
 * @param {{ x: number, y: number }} cell
 */
function includes(cells, cell) {
  return cells.some(([x, y]) => x === cell.x && y === cell.y);
}

/**
 * @param {MapObject} object
 * @param {Position} at
 */
function wantedOpacity(object, at) {
  if (includes(object.inside ?? [], at)) {
    return 0;
  }
  return at.y < object.base && includes(object.cells, at) ? ROOF_OPACITY : 1;
}

/**
 * How opaque an object is at this moment.
 * @param {MapObject} object
 * @param {Position | undefined} at The walker, if they are on the object's map.
 * @param {number} now In milliseconds.
 */
export function opacity(object, at, now) {
  if (!at || !KINDS_WITH_ROOFS.includes(object.kind)) {
    return 1;
  }
  const wanted = wantedOpacity(object, at);
  const fade = fades.get(object) ?? { from: wanted, to: wanted, since: now };
  const share = Math.min((now - fade.since) / FADE_MS, 1);
  const current = fade.from + (fade.to - fade.from) * share;
  const next = { from: current, to: wanted, since: now };
  fades.set(object, fade.to === wanted ? fade : next);
  return current;
}

/** For a map, the covers over each cell, by the cell as text. */
const coversByCell = memoize((/** @type {Level} */ level) => {
  /** @type {Map<string, MapObject[]>} */
  const covers = new Map();
  for (const object of level.objects) {
    for (const [x, y] of object.inside ?? []) {
      // What hangs on the back wall is one row further up.
      for (const key of [`${x},${y}`, `${x},${y - 1}`]) {
        covers.set(key, [...(covers.get(key) ?? []), object]);
      }
    }
  }
  return covers;
});

/**
 * The cover that is over a cell, if any.
 * @param {Level} level
 * @param {Stage} stage
 * @param {Cell} cell
 */
export function coverOver(level, stage, cell) {
  const covers = coversByCell(level).get(cell.join());
  return covers?.find((cover) => stage.allows(cover.when));
}

/**
 * How much of what is on a cell shows through any cover, from 0 to 1.
 * @param {{ level: Level, stage: Stage }} map
 * @param {Cell} cell
 * @param {Position | undefined} at The walker, if they are on that map.
 * @param {number} now In milliseconds.
 */
export function shareShown({ level, stage }, cell, at, now) {
  const cover = coverOver(level, stage, cell);
  return cover ? 1 - opacity(cover, at, now) : 1;
}
