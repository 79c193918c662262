// Searching one map: where the walker can go, and by which steps.

/** @import { Side } from "./formats.js" */
/** @import { Point } from "./rules/cells.js" */
/** @import { Position, Stage } from "./rules/stage.js" */
import { ALL_SIDES, neighbor } from "./rules/cells.js";
import { STAIRS } from "./rules/stage.js";

/**
 * A position, with the last step of a shortest path to it. The path's start has
 * no such step.
 * @typedef {Position & { side?: Side, before?: Visit }} Visit
 */

/** Every height that a walker can have. */
const WALKER_HEIGHTS = `0123456789${STAIRS}`;

/**
 * Every position that can be walked to within one map, nearest first. No path
 * passes through a warp.
 * @param {Stage} stage
 * @param {Position} from
 * @returns {Generator<Visit>}
 */
export function* explore(stage, from) {
  const [columns, rows] = stage.map.size;
  // For each cell, a bit for each height at which it has been reached.
  const reached = new Uint16Array(columns * rows);
  /** @type {Visit[]} */
  let frontier = [from];
  while (frontier.length > 0) {
    const next = [];
    for (const visit of frontier) {
      yield visit;
      if (visit !== from && stage.warpAt(visit)) {
        continue;
      }
      for (const side of ALL_SIDES) {
        const to = stage.enter(neighbor(visit, side), side, visit.height);
        if (!to) {
          continue;
        }
        const index = to.y * columns + to.x;
        const bit = 1 << WALKER_HEIGHTS.indexOf(to.height);
        if ((reached[index] & bit) === 0) {
          reached[index] |= bit;
          next.push({ ...to, side, before: visit });
        }
      }
    }
    frontier = next;
  }
}

/**
 * The steps to the nearest position that is wanted, if one can be walked to.
 * @param {Stage} stage
 * @param {Position} from
 * @param {(position: Position) => boolean} isWanted
 * @returns {Side[] | undefined}
 */
export function shortestPath(stage, from, isWanted) {
  for (const end of explore(stage, from)) {
    if (!isWanted(end)) {
      continue;
    }
    /** @type {Side[]} */
    const path = [];
    for (let visit = end; visit.side && visit.before; visit = visit.before) {
      path.push(visit.side);
    }
    return path.reverse();
  }
  return undefined;
}

/**
 * The open cell nearest to `cell`. An edit may have put something on the cell
 * where the walker stood.
 * @param {Stage} stage
 * @param {Point} cell
 * @returns {Position}
 */
export function nearestOpen(stage, cell) {
  const [columns, rows] = stage.map.size;
  const x = Math.min(cell.x, columns - 1);
  const y = Math.min(cell.y, rows - 1);
  for (let distance = 0; distance <= columns + rows; distance++) {
    for (let dx = -distance; dx <= distance; dx++) {
      const dy = distance - Math.abs(dx);
      const found =
        stage.stand({ x: x + dx, y: y + dy }) ??
        stage.stand({ x: x + dx, y: y - dy });
      if (found) {
        return found;
      }
    }
  }
  return { x, y, height: "0" };
}
