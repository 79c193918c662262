// What may come of an input, and the checks that refuse one. Each check gives
// `undefined` if it allows the input.

/** @import { Condition, Input, Place, Warp } from "../formats.js" */
/** @import { Stage } from "./stage.js" */
import { isOpen, namedPlace } from "./passages.js";

/**
 * What came of an input. Only "walked", "used", "warped" and "external" change
 * anything.
 * @typedef {{ kind: "walked" | "used" }
 *   | { kind: "warped" | "external", warp: Warp }
 *   | { kind: "blocked" | "stuck" | "out_of_reach" | "already_used" }
 *   | { kind: "locked", key: string }
 *   | { kind: "needs", condition: Condition }
 *   | { kind: "closed", warp: Warp }
 *   | { kind: "needs_floor", floors: Place[] }} Outcome
 */

/** The hour of an input that gives none. */
const NOON = 12;

/** @param {Outcome} outcome */
export function isRefusal({ kind }) {
  return !["walked", "warped", "used", "external"].includes(kind);
}

/**
 * The walker must hold each key as many times as it is listed.
 * @param {Stage} stage
 * @param {string[]} keys
 * @returns {Outcome | undefined}
 */
export function lacking({ story }, keys) {
  for (const key of keys) {
    const wanted = keys.filter((other) => other === key).length;
    if (story.count(key) < wanted) {
      return { kind: "locked", key };
    }
  }
  return undefined;
}

/**
 * @param {Stage} stage
 * @param {Condition | undefined} condition
 * @returns {Outcome | undefined}
 */
export function unmet(stage, condition) {
  if (condition && !stage.allows(condition)) {
    return { kind: "needs", condition };
  }
  return undefined;
}

/**
 * @param {Warp} warp
 * @param {Input} input
 * @returns {Outcome | undefined}
 */
export function closed(warp, { hour = NOON }) {
  return isOpen(warp, hour) ? undefined : { kind: "closed", warp };
}

/**
 * @param {Warp} warp
 * @param {Input} input
 * @returns {Outcome | undefined}
 */
export function unpickedFloor(warp, { floor }) {
  if (warp.choices && !namedPlace(warp, floor)) {
    return { kind: "needs_floor", floors: warp.choices };
  }
  return undefined;
}
