// Finding what is in view. A map is cut into square blocks, so that a city
// costs no more a frame than a village.

/** @import { Condition, MapFile } from "./formats.js" */
/** @import { Stage } from "./rules/stage.js" */

/**
 * The pixels of a map that are in view.
 * @typedef {{ x: number, y: number, width: number, height: number }} View
 */

/**
 * Some cells. `right` and `bottom` are just past them.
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
 * One of a map's lists, by block.
 * @template {{ when?: Condition }} T
 */
export class BlockIndex {
  /** @type {Map<string, Set<number>>} */
  #indicesByBlock = new Map();

  #items;

  /**
   * @param {T[]} items
   * @param {(item: T) => number[][]} cellsOf Each starts with a column and a
   *   row.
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
   * What is present in the blocks that hold some cells, in the list's order.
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
