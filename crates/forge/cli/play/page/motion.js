// How the walker moves on the screen: steps, jumps, doors and fades.

/** @import { Level, Side, Warp } from "./formats.js" */
/** @import { Position } from "./rules/stage.js" */
/** @import { Step } from "./rules/walker.js" */
import { isStair, keepsInstance } from "./rules/passages.js";

const STEP_MS = 170;
const FADE_MS = 200;

/** The share of a step for which a foot is forward. */
const STRIDE_SHARE = 0.6;

/** How high a jump over a ledge goes, in cells. */
const HOP_HEIGHT = 0.75;

/**
 * How the walker is shown at this moment. Distances are in cells.
 * @typedef {object} Motion
 * @property {number} dx The offset from their cell.
 * @property {number} dy
 * @property {number} hop How far they are above the ground.
 * @property {number} pose The column of their sprite sheet: 0 to stand, or 1 or
 *   2 for each foot.
 * @property {boolean} isInside Whether a closing door hides them.
 * @property {number} dark How far the screen has faded out, from 0 to 1.
 */

/**
 * The walker on the screen. The rules move the walker at once, and this state
 * catches up as the animation plays.
 * @typedef {object} Shown
 * @property {Level} level
 * @property {Position} at
 * @property {Side} facing
 * @property {Motion} motion
 * @property {{ warp: Warp, frame: number }} [door] The door that is swinging.
 * @property {number} speed How many times faster than usual the animations
 *   play.
 */

let stepCount = 0;

/** @returns {Motion} */
export function atRest() {
  return { dx: 0, dy: 0, hop: 0, pose: 0, isInside: false, dark: 0 };
}

/**
 * Waits for a while, and calls `show` on every frame with the fraction of the
 * wait that has passed.
 * @param {Shown} shown
 * @param {number} ms At the usual speed.
 * @param {(share: number) => void} [show]
 */
export async function animate({ speed }, ms, show) {
  const began = performance.now();
  let share = 0;
  while (share < 1) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    share = Math.min(((performance.now() - began) * speed) / ms, 1);
    show?.(share);
  }
}

/**
 * Puts the walker at the end of a step, and slides their sprite there.
 * @param {Shown} shown
 * @param {Position} from
 * @param {Step} step
 */
export async function slide(shown, from, { map, to, shift }) {
  const dx = from.x - shift[0] - to.x;
  const dy = from.y - shift[1] - to.y;
  const cells = Math.abs(dx + dy);
  const hopHeight = cells > 1 ? HOP_HEIGHT : 0;
  const stridePose = 1 + (stepCount % 2);
  stepCount += 1;

  /** @param {number} share */
  const show = (share) => {
    shown.motion.dx = dx * (1 - share);
    shown.motion.dy = dy * (1 - share);
    shown.motion.hop = hopHeight * 4 * share * (1 - share);
    shown.motion.pose = share < STRIDE_SHARE ? stridePose : 0;
  };
  shown.level = /** @type {Level} */ (map);
  shown.at = to;
  show(0);
  await animate(shown, STEP_MS * cells, show);
}

/**
 * Steps onto a warp. If the warp has a door, the door opens first and closes
 * after.
 * @param {Shown} shown
 * @param {Warp} warp
 * @param {Step} step
 */
async function enterWarp(shown, warp, step) {
  const { frames = 0, ms = 0 } = step.map.doors[warp.door ?? ""] ?? {};
  for (let frame = 0; frame < frames; frame++) {
    shown.door = { warp, frame };
    await animate(shown, ms);
  }
  await slide(shown, shown.at, step);
  for (let frame = frames - 1; frame >= 0; frame--) {
    shown.motion.isInside = true;
    shown.door = { warp, frame };
    await animate(shown, ms);
  }
}

/**
 * Goes through a warp.
 * @param {Shown} shown
 * @param {Warp} warp
 * @param {Step | undefined} step The step onto it. A ferry has none.
 * @param {() => void} land Puts the walker down at the far end.
 */
export async function passWarp(shown, warp, step, land) {
  if (step) {
    await enterWarp(shown, warp, step);
  }
  // Stairs change the floor with no fade.
  const fades = !isStair(warp);
  if (fades) {
    await animate(shown, FADE_MS, (share) => {
      shown.motion.dark = share;
    });
  }
  if (warp.facing) {
    shown.facing = warp.facing;
  } else if (keepsInstance(warp) || !warp.map) {
    shown.facing = "south";
  }
  shown.door = undefined;
  shown.motion.isInside = false;
  land();
  if (fades) {
    await animate(shown, FADE_MS, (share) => {
      shown.motion.dark = 1 - share;
    });
  }
}
