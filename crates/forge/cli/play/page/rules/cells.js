// Cells and sides, and finding what lies on a cell.

/** @import { Cell, Edge, MapFile, Side } from "../formats.js" */

/** @typedef {{ x: number, y: number }} Point */

/**
 * In the order of the rows of the walker's sprite sheet.
 * @type {Side[]}
 */
export const ALL_SIDES = ["north", "east", "south", "west"];

const OFFSETS = {
  north: { x: 0, y: -1 },
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
};

/**
 * The cell on one side of another.
 * @param {Point} cell
 * @param {Side} side
 * @returns {Point}
 */
export function neighbor(cell, side) {
  return { x: cell.x + OFFSETS[side].x, y: cell.y + OFFSETS[side].y };
}

/**
 * Whether a footprint covers a cell.
 * @param {{ at: Cell, size: [columns: number, rows: number] }} footprint
 * @param {Point} cell
 */
export function covers({ at: [left, top], size: [columns, rows] }, { x, y }) {
  return x >= left && y >= top && x < left + columns && y < top + rows;
}

/**
 * @param {MapFile} map
 * @param {Point} cell
 */
export function isOnMap({ size }, { x, y }) {
  return x >= 0 && y >= 0 && x < size[0] && y < size[1];
}

/**
 * Where the top left cell of the town across an edge lies.
 * @param {MapFile} map
 * @param {Edge} edge
 * @param {MapFile} other
 * @returns {Cell}
 */
export function originAcross(map, edge, other) {
  switch (edge.side) {
    case "north":
      return [edge.offset, -other.size[1]];
    case "east":
      return [map.size[0], edge.offset];
    case "south":
      return [edge.offset, map.size[1]];
    case "west":
      return [-other.size[0], edge.offset];
  }
}

/**
 * Remembers what a function gives for each object, for as long as that object
 * lives.
 * @template {object} K
 * @template V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
export function memoize(compute) {
  const known = new WeakMap();
  return (key) => {
    if (!known.has(key)) {
      known.set(key, compute(key));
    }
    return known.get(key);
  };
}

/**
 * The items of one of a map's lists, such as its warps, indexed by cell.
 * @template T
 */
export class CellIndex {
  /** @type {Map<number, T[]>} */
  #items = new Map();

  #map;

  /**
   * @param {MapFile} map
   * @param {T[]} items
   * @param {(item: T) => Cell[]} cellsOf
   */
  constructor(map, items, cellsOf) {
    this.#map = map;
    for (const item of items) {
      for (const [x, y] of cellsOf(item)) {
        const index = y * map.size[0] + x;
        const here = this.#items.get(index) ?? [];
        here.push(item);
        this.#items.set(index, here);
      }
    }
  }

  /**
   * What lies on a cell, in the order of the list.
   * @param {Point} cell
   * @returns {readonly T[]}
   */
  at(cell) {
    if (!isOnMap(this.#map, cell)) {
      return [];
    }
    return this.#items.get(cell.y * this.#map.size[0] + cell.x) ?? [];
  }
}
