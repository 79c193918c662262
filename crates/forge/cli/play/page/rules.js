// Where feet may go. It needs only a map's letters, legend, heights, warps and edges.

/** @import { Cell, MapFile, Side, Warp } from "./formats.js" */
/** A walker's cell, and their height: a digit, or "^" on stairs. @typedef {{ x: number, y: number, height: string }} Stance */

/** In the order of a walker's sheet. @type {Record<Side, Cell>} */
export const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
export const ALL_SIDES = /** @type {Side[]} */ (Object.keys(SIDES));

/** Remembers what was worked out for each object, for as long as that lives.
 * @template {object} K, V
 * @param {(key: K) => V} make
 * @returns {(key: K) => V} */
export function remembered(make) {
  const known = new WeakMap();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key);
}

const warpsOf = remembered((/** @type {MapFile} */ map) => new Map(map.warps.map((warp) => [`${warp.at}`, warp])));

/** @type {(map: MapFile, x: number, y: number) => Warp | undefined} */
export const warpAt = (map, x, y) => warpsOf(map).get(`${x},${y}`);

/** @type {(map: MapFile, x: number, y: number) => MapFile["legend"][string] | undefined} */
const meaning = (map, x, y) => map.legend[map.letters[y]?.[x]];

/** @type {(map: MapFile, x: number, y: number) => string} */
const heightAt = (map, x, y) => map.heights?.[y]?.[x] ?? "0";

/** A walker put down on a cell, if that is open ground of one height and no warp.
 * @type {(map: MapFile, x: number, y: number) => Stance | undefined} */
export function stand(map, x, y) {
  const [cell, height] = [meaning(map, x, y), heightAt(map, x, y)];
  return cell?.walk && !cell.jump && height !== "=" && !warpAt(map, x, y) ? { x, y, height } : undefined;
}

/** Where a walker of some height ends up by stepping `side`wards onto a cell.
 * @type {(map: MapFile, x: number, y: number, side: Side, height: string) => Stance | undefined} */
export function enter(map, x, y, side, height) {
  const [cell, there] = [meaning(map, x, y), heightAt(map, x, y)];
  if (!cell?.walk) return undefined;
  if (cell.jump) return cell.jump === side ? stand(map, x + SIDES[side][0], y + SIDES[side][1]) : undefined;
  if (there === "=") return { x, y, height };
  return there === height || there === "^" || height === "^" ? { x, y, height: there } : undefined;
}

/** Where the top left cell of a joined town lies.
 * @type {(map: MapFile, edge: MapFile["edges"][0], other: MapFile) => Cell} */
export function corner(map, { side, offset }, other) {
  const across = { north: -other.size[1], south: map.size[1], west: -other.size[0], east: map.size[0] }[side];
  return SIDES[side][0] ? [across, offset] : [offset, across];
}

/** One step, which may cross into any of `maps`. `shift` is where that map's corner lies.
 * @template {MapFile} M
 * @param {Map<string, M>} maps
 * @param {M} map
 * @param {Stance} from
 * @param {Side} side
 * @returns {{ map: M, to: Stance, shift: Cell } | undefined} */
export function step(maps, map, from, side) {
  const [x, y] = [from.x + SIDES[side][0], from.y + SIDES[side][1]];
  /** @type {[M, Cell][]} */
  const near = [[map, [0, 0]]];
  for (const edge of map.edges) {
    const other = maps.get(edge.map);
    if (other && edge.side === side) near.push([other, corner(map, edge, other)]);
  }
  for (const [map, shift] of near) {
    const to = enter(map, x - shift[0], y - shift[1], side, from.height);
    if (to) return { map, to, shift };
  }
}

/** @typedef {Stance & { side?: Side, before?: Visit }} Visit */

/** Every stance that can be walked to within one map, nearest first. No route passes through a warp.
 * @param {MapFile} map
 * @param {Stance} from
 * @returns {Generator<Visit>} */
export function* explore(map, from) {
  const seen = new Uint16Array(map.size[0] * map.size[1]);
  /** @type {Visit[]} */
  let rim = [from];
  while (rim.length) {
    const next = [];
    for (const before of rim) {
      yield before;
      for (const side of warpAt(map, before.x, before.y) && before !== from ? [] : ALL_SIDES) {
        const to = enter(map, before.x + SIDES[side][0], before.y + SIDES[side][1], side, before.height);
        if (!to) continue;
        const [cell, bit] = [to.y * map.size[0] + to.x, 1 << "0123456789^".indexOf(to.height)];
        if (!(seen[cell] & bit)) next.push({ ...to, side, before });
        seen[cell] |= bit;
      }
    }
    rim = next;
  }
}

/** @type {(hours: [number, number] | undefined, hour: number) => boolean} */
export function isOpen([opens, closes] = [0, 24], hour) {
  return opens < closes ? opens <= hour && hour < closes : hour >= opens || hour < closes;
}
