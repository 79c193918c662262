// Finding what is in view. A map is cut into square blocks, so that a frame
// takes no longer to draw on a large map than on a small one.

/** @import { Condition, MapFile } from "./formats.js" */
/** @import { Stage } from "./rules/stage.js" */

/**
 * The pixels of a map that are in view.
 * @typedef {{ x: number, y: number, width: number, height: number }} View
 */

/**
 * A rectangle of cells. `right` and `bottom` are exclusive.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds
 */

/** The cells along a block's side. */
const BLOCK = 16;

/**
 * The cells of a map that a view shows any part of.
 * @param {MapFile} map
 * @param {View} view
 * @returns {Bounds}
 */
export function visibleCells({ tile, size }, view) {
  return {
    left: Math.max(Math.floor(view.x / tile), 0),
    top: Math.max(Math.floor(view.y / tile), 0),
    right: Math.min(Math.ceil((view.x + view.width) / tile), size[0]),
    bottom: Math.min(Math.ceil((view.y + view.height) / tile), size[1]),
  };
}

/**
 * The name of the block that a cell is in.
 * @param {number} x
 * @param {number} y
 */
export function blockOf(x, y) {
  return `${Math.floor(x / BLOCK)},${Math.floor(y / BLOCK)}`;
}

/**
 * The items of one of a map's lists, such as its objects, indexed by block.
 * @template {{ when?: Condition }} T
 */
export class BlockIndex {
  /** @type {Map<string, Set<number>>} */
  #indicesByBlock = new Map();

  #items;

  /**
   * @param {T[]} items
   * @param {(item: T) => number[][]} cellsOf Gives an item's cells, each as an
   *   array that starts with a column and a row.
   */
  constructor(items, cellsOf) {
    this.#items = items;
    for (const [index, item] of items.entries()) {
      for (const [x, y] of cellsOf(item)) {
        const block = blockOf(x, y);
        const indices = this.#indicesByBlock.get(block) ?? new Set();
        indices.add(index);
        this.#indicesByBlock.set(block, indices);
      }
    }
  }

  /**
   * The items that are present in `stage` and lie in a block that overlaps the
   * bounds, in the list's order.
   * @param {Stage} stage
   * @param {Bounds} bounds
   */
  present(stage, { left, top, right, bottom }) {
    /** @type {Set<number>} */
    const near = new Set();
    for (let y = top - (top % BLOCK); y < bottom; y += BLOCK) {
      for (let x = left - (left % BLOCK); x < right; x += BLOCK) {
        for (const index of this.#indicesByBlock.get(blockOf(x, y)) ?? []) {
          near.add(index);
        }
      }
    }
    return [...near]
      .sort((a, b) => a - b)
      .map((index) => this.#items[index])
      .filter((item) => stage.allows(item.when));
  }
}
