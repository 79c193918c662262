// Which of the things in reach the player is offered, and in what order.

/** @import { Side, Thing } from "./formats.js" */
/** @import { Stage } from "./rules/stage.js" */
/** @import { Walker } from "./rules/walker.js" */
import { ALL_SIDES } from "./rules/cells.js";
import { worksOnce } from "./rules/passages.js";

/**
 * The things in reach: what the walker faces, what they stand on, and the rest.
 * @param {Walker} walker
 * @param {Side} facing
 * @returns {Thing[]}
 */
export function thingsInOrder(walker, facing) {
  const stage = walker.stage();
  const at = walker.position();
  const faced = stage.thingsToward(at, facing);
  return [...new Set([...faced, ...stage.thingsInReach(at)])];
}

/**
 * Whether using a thing could still do anything.
 * @param {Stage} stage
 * @param {Thing} thing
 */
export function hasUseLeft(stage, thing) {
  if (!stage.isUsed(thing)) {
    return true;
  }
  const { sets, clears, toggles, warp } = thing;
  return !worksOnce(thing) && Boolean(sets || clears || toggles || warp);
}

/**
 * The side to turn to for using a thing.
 * @param {Walker} walker
 * @param {Side} facing
 * @param {Thing} thing
 */
export function sideToward(walker, facing, thing) {
  const stage = walker.stage();
  const at = walker.position();
  const sides = [facing, ...ALL_SIDES];
  return (
    sides.find((side) => stage.thingsToward(at, side).includes(thing)) ?? facing
  );
}
