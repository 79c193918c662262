// The canvas: the frame loop, and the pointer on it.

/** @import { Cell, Diagnostic } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Overlays } from "./overlays.js" */
import { changeDetector, input } from "./dom.js";
import { camera, drawFrame } from "./frame.js";
import { heldSide, listenToKeys } from "./keyboard.js";
import { drawOverlays } from "./overlays.js";
import * as panel from "./panel.js";
import { chosenSeason } from "./seasons.js";

/**
 * What the builds have brought, besides the world. It changes with each.
 * @typedef {object} Latest
 * @property {ImageBitmap} [walkerSheet]
 * @property {Diagnostic[]} diagnostics
 * @property {boolean} hasTraps
 */

const MAX_ZOOM = 8;

/**
 * The longest time between two frames, even if nothing seems to have changed.
 */
const IDLE_FRAME_MS = 250;

const canvas = /** @type {HTMLCanvasElement} */ (
  document.querySelector("canvas")
);
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d")
);

/** @type {Latest} */
let latest;

/** @type {typeof import("./story-panel.js") | undefined} */
let storyPanel;

/** @type {typeof import("./replay-panel.js") | undefined} */
let replayPanel;

/**
 * In the canvas's pixels.
 * @type {{ x: number, y: number } | undefined}
 */
let pointer;

const needsFrame = changeDetector();

/**
 * How many device pixels wide a pixel of the art is. It is a whole number, so
 * that the art stays crisp.
 */
function zoom() {
  const asked = Math.min(input("zoom").valueAsNumber || 1, MAX_ZOOM);
  return Math.max(Math.round(asked * devicePixelRatio), 1);
}

/** @param {Game} game */
function viewOf(game) {
  const width = Math.ceil(canvas.width / zoom());
  const height = Math.ceil(canvas.height / zoom());
  return camera(game, width, height);
}

/**
 * @param {Game} game
 * @returns {Cell | undefined}
 */
function pointedCell(game) {
  if (!pointer) {
    return undefined;
  }
  const view = viewOf(game);
  const x = view.x + pointer.x / zoom();
  const y = view.y + pointer.y / zoom();
  return [Math.floor(x / game.level.tile), Math.floor(y / game.level.tile)];
}

/** Gives the canvas one pixel for each of the screen's. */
function fitCanvas() {
  const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
  const height = Math.max(
    Math.round(canvas.clientHeight * devicePixelRatio),
    1,
  );
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
}

/**
 * All that a frame depends on. While the walker stands still only animated
 * tiles change, and drawing no more often than they do leaves the CPU free for
 * the editor and the next build.
 * @param {Game} game
 * @param {Overlays} overlays
 * @param {number} now
 */
function frameInputs(game, overlays, now) {
  const periods = new Set(game.level.animations.map(({ ms }) => ms));
  periods.add(IDLE_FRAME_MS);
  const ticks = [...periods].map((ms) => Math.floor(now / ms));
  return [
    game.level,
    game.level.day,
    game.walker,
    game.at,
    game.facing,
    game.isBusy ? now : undefined,
    game.loader.levels.size,
    latest.walkerSheet,
    pointer,
    panel.hour(),
    zoom(),
    canvas.width,
    canvas.height,
    overlays.letters,
    overlays.heights,
    overlays.reach,
    overlays.diagnostics,
    overlays.usable,
    ...ticks,
  ];
}

/**
 * @param {Game} game
 * @param {Overlays} overlays
 * @param {number} now
 */
function draw(game, overlays, now) {
  const view = viewOf(game);
  const sheet = /** @type {ImageBitmap} */ (latest.walkerSheet);
  const frame = drawFrame({ game, sheet }, view, panel.hour(), now);
  context.reset();
  context.imageSmoothingEnabled = false;
  context.globalAlpha = 1 - game.motion.dark;
  context.drawImage(frame, 0, 0, view.width * zoom(), view.height * zoom());
  drawOverlays(context, game, view, zoom(), overlays);
  panel.showStatus(game);
}

/**
 * @param {Game} game
 * @param {number} now
 */
function onAnimationFrame(game, now) {
  requestAnimationFrame((next) => onAnimationFrame(game, next));
  if (!game.isBusy) {
    game.goOn(heldSide());
  }
  game.loader
    .showSeason(chosenSeason())
    .catch((error) => panel.say(`${error}`));
  const usable = game.usableThings();
  storyPanel?.showStory(game, usable, latest.hasTraps);
  replayPanel?.showReplays(game, latest.hasTraps);
  fitCanvas();
  const overlays = {
    letters: input("letters").checked,
    heights: input("heights").checked,
    reach: input("reach").checked,
    diagnostics: latest.diagnostics,
    usable: usable.at(0),
    pointed: pointedCell(game),
  };
  if (needsFrame(...frameInputs(game, overlays, now))) {
    draw(game, overlays, now);
  }
}

/**
 * @param {Game} game
 * @param {PointerEvent} event
 */
function point(game, event) {
  pointer = {
    x: event.offsetX * devicePixelRatio,
    y: event.offsetY * devicePixelRatio,
  };
  const cell = /** @type {Cell} */ (pointedCell(game));
  panel.describe(game, cell);
  if (event.type === "pointerdown") {
    game.walkTo(cell);
  }
}

/**
 * Shows a game from now on, and hands it the player's input.
 * @param {Game} game
 * @param {Latest} fromBuilds
 */
export function show(game, fromBuilds) {
  latest = fromBuilds;
  listenToKeys(game);
  canvas.addEventListener("pointermove", (event) => point(game, event));
  canvas.addEventListener("pointerdown", (event) => point(game, event));
  canvas.addEventListener("pointerleave", () => {
    pointer = undefined;
  });
  requestAnimationFrame((now) => onAnimationFrame(game, now));
  loadPanels();
}

/** The map can be shown without these, so they do not hold it up. */
async function loadPanels() {
  [storyPanel, replayPanel] = await Promise.all([
    import("./story-panel.js"),
    import("./replay-panel.js"),
  ]);
}
