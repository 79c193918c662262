// What the data of a warp or a thing says, whoever the walker is.

/** @import { Manifest, Place, Thing, Warp } from "../formats.js" */

/**
 * Whether a warp is a stair. Only the text of `to` tells a stair from a plain
 * warp.
 * @param {Warp} warp
 */
export function isStair(warp) {
  return Boolean(warp.map) && /^\s*floor\s*:/i.test(warp.to);
}

/**
 * Whether a warp leads to `leave`. Only the text of `to` tells `leave` from an
 * external.
 * @param {Warp} warp
 */
export function isLeave(warp) {
  return !warp.map && warp.to.trim().toLowerCase() === "leave";
}

/**
 * Whether the walker stays in their instance, as on stairs and in lifts.
 * @param {Warp} warp
 */
export function keepsInstance(warp) {
  return isStair(warp) || Boolean(warp.choices);
}

/**
 * The place that a warp names, or that the player has picked in a lift.
 * @param {Warp} warp
 * @param {number | undefined} floor
 * @returns {Place | undefined}
 */
export function namedPlace({ map, land, instance, choices }, floor) {
  if (map && land) {
    return { map, land, instance };
  }
  return floor === undefined ? undefined : choices?.[floor];
}

/**
 * Whether a warp can be taken at some hour. Its hours may run past midnight.
 * @param {Warp} warp
 * @param {number} hour
 */
export function isOpen({ hours }, hour) {
  const [opens, closes] = hours ?? [0, 24];
  if (opens < closes) {
    return opens <= hour && hour < closes;
  }
  return opens <= hour || hour < closes;
}

/**
 * Whether a thing works only once in each instance of its map.
 * @param {Thing} thing
 */
export function worksOnce({ takes, gives }) {
  return Boolean(takes || gives);
}

/**
 * The keys that the first use of a thing or a warp takes away, one for each
 * time that a key is listed.
 * @param {{ takes?: string[], lock?: string }} passage
 * @param {Manifest} manifest
 */
export function costOf({ takes = [], lock }, { spent = [] }) {
  return lock && spent.includes(lock) ? [...takes, lock] : takes;
}
