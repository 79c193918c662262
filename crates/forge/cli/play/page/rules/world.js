// All the maps of a shipped world, and how they join.

/** @import { Cell, Edge, Manifest, MapFile, Place, Side } from "../formats.js" */
/** @import { Point } from "./cells.js" */
/** @import { Position } from "./stage.js" */
import { isOnMap, neighbor, originAcross } from "./cells.js";
import { baseHeight } from "./stage.js";

/**
 * @typedef {Place & { height?: string }} Landing A place, with the walker's
 *   height in case it is on a deck.
 */

/**
 * The cell that a step aims at.
 * @typedef {object} CellAhead
 * @property {MapFile} map The same map, or a town across an edge.
 * @property {Point} cell
 * @property {Cell} shift Where that map's top left cell lies, seen from the map
 *   that the step began on.
 * @property {Edge} [edge] The edge that the step crosses.
 */

/**
 * The rules need a map that has not arrived. The caller should load the map and
 * repeat the call.
 */
export class MapNotLoaded extends Error {
  /** @param {string} map */
  constructor(map) {
    super(`the map “${map}” is not loaded`);
    this.map = map;
  }
}

export class World {
  #loaded;

  /**
   * @param {Manifest} manifest
   * @param {ReadonlyMap<string, MapFile>} loaded The maps that have arrived.
   *   More may be added later.
   */
  constructor(manifest, loaded) {
    this.manifest = manifest;
    this.#loaded = loaded;
  }

  /**
   * @param {string} name
   * @returns {MapFile | undefined} `undefined` for a map that forge does not
   *   ship, such as one made in Tiled.
   */
  map(name) {
    const map = this.#loaded.get(name);
    if (!map && this.manifest.maps.includes(name)) {
      throw new MapNotLoaded(name);
    }
    return map;
  }

  /**
   * Where a walker is who has been put down on a place, blocked or not.
   * @param {Landing} landing
   * @returns {{ map: MapFile, position: Position } | undefined} `undefined` if
   *   forge does not ship its map, or if the map has no such cell.
   */
  locate({ map: name, land: [x, y], height }) {
    const map = this.map(name);
    if (!map || !isOnMap(map, { x, y })) {
      return undefined;
    }
    const position = { x, y, height: height ?? baseHeight(map, { x, y }) };
    return { map, position };
  }

  /**
   * The cell next to `from`, on the same map or across an edge.
   * @param {MapFile} map
   * @param {Point} from
   * @param {Side} side
   * @returns {CellAhead | undefined}
   */
  cellAhead(map, from, side) {
    const ahead = neighbor(from, side);
    if (isOnMap(map, ahead)) {
      return { map, cell: ahead, shift: [0, 0] };
    }
    for (const edge of map.edges) {
      const other = edge.side === side && this.map(edge.map);
      if (!other) {
        continue;
      }
      const shift = originAcross(map, edge, other);
      const cell = { x: ahead.x - shift[0], y: ahead.y - shift[1] };
      if (isOnMap(other, cell)) {
        return { map: other, cell, shift, edge };
      }
    }
    return undefined;
  }
}
