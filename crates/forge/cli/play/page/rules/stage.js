// A map as the story has it just now: where a walker may step, and what is in
// reach.

/** @import { Condition, Manifest, MapFile, Side, Thing } from "../formats.js" */
/** @import { Point } from "./cells.js" */
/** @import { Story } from "./story.js" */
import {
  ALL_SIDES,
  CellIndex,
  covers,
  isOnMap,
  memoize,
  neighbor,
} from "./cells.js";
import { scopeOf } from "./story.js";

/**
 * A walker's cell and height.
 * @typedef {object} Position
 * @property {number} x
 * @property {number} y
 * @property {string} height A digit, or `STAIRS`.
 */

/**
 * What one cell is to a walker.
 * @typedef {object} Footing
 * @property {string} letter
 * @property {boolean} walk
 * @property {Side} [jump] For a ledge, the one way in which it is jumped.
 * @property {string} height A digit, `STAIRS` or `DECK`.
 */

// What a map's `heights` holds, other than digits.
export const STAIRS = "^";
export const DECK = "=";

/** @param {MapFile} map */
function indexLists(map) {
  const actingZones = map.zones.filter((zone) => zone.sets || zone.clears);
  return {
    warps: new CellIndex(map, map.warps, (warp) => [warp.at]),
    changes: new CellIndex(map, map.changes ?? [], (change) => change.cells),
    things: new CellIndex(map, map.things ?? [], (thing) => thing.cells),
    actingZones: new CellIndex(map, actingZones, (zone) => zone.cells),
  };
}

const listsOf = memoize(indexLists);

/**
 * The height of a cell before the story changes it.
 * @param {MapFile} map
 * @param {Point} cell
 */
export function baseHeight(map, { x, y }) {
  return map.heights?.[y][x] ?? "0";
}

/**
 * The height on a cell of a walker who came with `height`.
 * @param {Footing} footing
 * @param {string} height
 */
export function heightOn(footing, height) {
  return footing.height === DECK ? height : footing.height;
}

/** One instance of a map, in one state of the story. */
export class Stage {
  #lists;

  /**
   * The terrains that the walker's keys make walkable.
   * @type {Set<string>}
   */
  #opened = new Set();

  /**
   * @param {Manifest} manifest
   * @param {MapFile} map
   * @param {string | undefined} instance
   * @param {Story} story
   */
  constructor(manifest, map, instance, story) {
    this.map = map;
    this.story = story;
    this.scope = scopeOf(map.name, instance);
    this.#lists = listsOf(map);
    for (const [key, terrains] of Object.entries(manifest.opens ?? {})) {
      for (const terrain of story.count(key) > 0 ? terrains : []) {
        this.#opened.add(terrain);
      }
    }
  }

  /**
   * Whether a condition holds or is left out.
   * @param {Condition | undefined} condition
   */
  allows(condition) {
    return this.story.allows(condition, this.scope);
  }

  /** @param {Stage} other */
  isSameAs({ map, story, scope }) {
    return (
      map === this.map &&
      story === this.story &&
      scope.instance === this.scope.instance
    );
  }

  /** @param {{ id: string }} thing */
  isUsed({ id }) {
    return this.allows({ used: id });
  }

  /**
   * @param {Point} cell
   * @returns {Footing | undefined} `undefined` outside the map.
   */
  footing(cell) {
    if (!isOnMap(this.map, cell)) {
      return undefined;
    }
    let letter = this.map.letters[cell.y][cell.x];
    let height = baseHeight(this.map, cell);
    for (const change of this.#lists.changes.at(cell)) {
      if (this.allows(change.when)) {
        letter = change.letter;
        height = change.height ?? height;
      }
    }
    const { is, walk, jump } = this.map.legend[letter];
    return { letter, walk: walk || this.#opened.has(is), jump, height };
  }

  /**
   * Whether a walker can be on a cell, at some height.
   * @param {Point} cell
   */
  bears(cell) {
    const footing = this.footing(cell);
    return Boolean(footing?.walk && !footing.jump);
  }

  /**
   * The warp that is present on a cell.
   * @param {Point} cell
   */
  warpAt(cell) {
    return this.#lists.warps.at(cell).find((warp) => this.allows(warp.when));
  }

  /**
   * The things that are present on a cell.
   * @param {Point} cell
   */
  thingsAt(cell) {
    const things = this.#lists.things.at(cell);
    return things.filter((thing) => this.allows(thing.when));
  }

  /**
   * The zones that are present on a cell and change flags, in order.
   * @param {Point} cell
   */
  actingZonesAt(cell) {
    const zones = this.#lists.actingZones.at(cell);
    return zones.filter((zone) => this.allows(zone.when));
  }

  /**
   * A walker put down on a cell, if the cell is open ground with no deck and no
   * warp.
   * @param {Point} cell
   * @returns {Position | undefined}
   */
  stand(cell) {
    const height = this.footing(cell)?.height;
    if (!height || !this.bears(cell) || height === DECK || this.warpAt(cell)) {
      return undefined;
    }
    return { x: cell.x, y: cell.y, height };
  }

  /**
   * Where a walker ends up by stepping onto a cell, if they can.
   * @param {Point} cell
   * @param {Side} side The direction of the step.
   * @param {string} height The walker's height before the step.
   * @returns {Position | undefined}
   */
  enter(cell, side, height) {
    const ground = this.footing(cell);
    if (!ground?.walk) {
      return undefined;
    }
    if (ground.jump) {
      const below = neighbor(cell, side);
      return ground.jump === side ? this.stand(below) : undefined;
    }
    const newHeight = heightOn(ground, height);
    if (newHeight === height || newHeight === STAIRS || height === STAIRS) {
      return { x: cell.x, y: cell.y, height: newHeight };
    }
    return undefined;
  }

  /**
   * The things that a walker reaches toward one side: beside them, and then
   * across a counter.
   * @param {Position} walker
   * @param {Side} side
   */
  thingsToward(walker, side) {
    const beside = neighbor(walker, side);
    const things = this.#levelThingsAt(beside, walker.height);
    const across = this.#levelThingsAt(neighbor(beside, side), walker.height);
    if (across.length > 0 && this.#hasCounter(beside)) {
      things.push(...across);
    }
    return things;
  }

  /**
   * Every thing that is present, and near enough for a walker to use it.
   * @param {Position} walker
   * @returns {Set<Thing>}
   */
  thingsInReach(walker) {
    const around = ALL_SIDES.flatMap((side) => this.thingsToward(walker, side));
    return new Set([...this.thingsAt(walker), ...around]);
  }

  /**
   * The things on a cell, if the cell is level with a walker at `height`.
   * @param {Point} cell
   * @param {string} height
   */
  #levelThingsAt(cell, height) {
    const ground = this.footing(cell)?.height;
    const isLevel =
      ground === height ||
      ground === STAIRS ||
      ground === DECK ||
      height === STAIRS;
    return isLevel ? this.thingsAt(cell) : [];
  }

  /** @param {Point} cell */
  #hasCounter(cell) {
    return (this.map.counters ?? []).some(
      (counter) => covers(counter, cell) && this.allows(counter.when),
    );
  }
}
