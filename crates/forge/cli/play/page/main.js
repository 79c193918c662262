// `forge play`: the pointer, the frame loop, and polling the server for new
// builds.

/** @import { Cell, Diagnostic } from "./formats.js" */
/** @import { Overlays } from "./overlays.js" */
import { changeDetector, input } from "./dom.js";
import { camera, drawFrame } from "./frame.js";
import { Game } from "./game.js";
import { heldSide, listenToKeys } from "./keyboard.js";
import { Loader, getJson, getPicture } from "./loading.js";
import { drawOverlays } from "./overlays.js";
import * as panel from "./panel.js";
import { showReplays } from "./replay-panel.js";
import { showStory } from "./story-panel.js";

/**
 * What the server tells of its newest build.
 * @typedef {object} News
 * @property {number} build Goes up with every build.
 * @property {number} good Changes with every build that has no errors other
 *   than traps.
 * @property {boolean} traps Whether that build has a trap to replay.
 * @property {number} kit Goes up when the kit changes, so that the page reloads
 *   its sprites.
 * @property {Diagnostic[]} faults
 */

/** @type {News} */
const NO_NEWS = { build: 0, good: 0, traps: false, kit: 0, faults: [] };

const MAX_ZOOM = 8;

/**
 * The longest time between two frames, even if nothing seems to have changed.
 */
const IDLE_FRAME_MS = 250;

/** The wait before a server that did not answer is asked again. */
const RETRY_MS = 1000;

const canvas = /** @type {HTMLCanvasElement} */ (
  document.querySelector("canvas")
);
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d")
);

/** @type {Game | undefined} */
export let game;

/** @type {ImageBitmap} */
let walkerSheet;

/** @type {Diagnostic[]} */
let diagnostics = [];

let hasTraps = false;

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
    game.walker,
    game.at,
    game.facing,
    game.isBusy ? now : undefined,
    game.loader.levels.size,
    walkerSheet,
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
  const frame = drawFrame(
    { game, sheet: walkerSheet },
    view,
    panel.hour(),
    now,
  );
  context.reset();
  context.imageSmoothingEnabled = false;
  context.globalAlpha = 1 - game.look.dark;
  context.drawImage(frame, 0, 0, view.width * zoom(), view.height * zoom());
  drawOverlays(context, game, view, zoom(), overlays);
  panel.showStatus(game);
}

/** @param {number} now */
function onAnimationFrame(now) {
  requestAnimationFrame(onAnimationFrame);
  if (!game) {
    return;
  }
  if (!game.isBusy) {
    game.goOn(heldSide());
  }
  const usable = game.usableThings();
  showStory(game, usable, hasTraps);
  showReplays(game, hasTraps);
  fitCanvas();
  const overlays = {
    letters: input("letters").checked,
    heights: input("heights").checked,
    reach: input("reach").checked,
    diagnostics,
    usable: usable.at(0),
    pointed: pointedCell(game),
  };
  if (needsFrame(...frameInputs(game, overlays, now))) {
    draw(game, overlays, now);
  }
}

/**
 * Moves the game to the newest world that can be played, or begins it there.
 * @param {News} news
 * @param {News} previous
 */
async function loadWorld(news, previous) {
  const hasSameKit = news.kit === previous.kit;
  const loader = new Loader("out", hasSameKit ? game?.loader : undefined);
  const sheet = hasSameKit ? walkerSheet : getPicture("walker.png");
  if (game) {
    await game.adopt(loader);
  }
  walkerSheet = await sheet;
  if (!game) {
    const map = new URLSearchParams(location.search).get("map");
    game = await Game.begin(panel, loader, map);
    listenToKeys(game);
  }
  hasTraps = news.traps;
  // The benchmark times a save up to this event.
  dispatchEvent(new Event("world"));
}

/**
 * Long-polls the server for ever. The server answers once it has a newer build
 * than the one in the request's query.
 */
async function followBuilds() {
  let previous = NO_NEWS;
  for (;;) {
    try {
      /** @type {News} */
      const news = await getJson(`news.json?${previous.build}`);
      diagnostics = news.faults;
      panel.showDiagnostics(diagnostics);
      if (news.good !== previous.good) {
        await loadWorld(news, previous);
      }
      previous = news;
    } catch (error) {
      // `fetch` throws a TypeError when nothing answers.
      panel.say(
        error instanceof TypeError ? "forge play has stopped." : `${error}`,
      );
      // A restarted server numbers its builds from the beginning again.
      previous = NO_NEWS;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {PointerEvent} event */
function point(event) {
  pointer = {
    x: event.offsetX * devicePixelRatio,
    y: event.offsetY * devicePixelRatio,
  };
  if (!game) {
    return;
  }
  const cell = /** @type {Cell} */ (pointedCell(game));
  panel.describe(game, cell);
  if (event.type === "pointerdown") {
    game.walkTo(cell);
  }
}

canvas.addEventListener("pointermove", point);
canvas.addEventListener("pointerdown", point);
canvas.addEventListener("pointerleave", () => {
  pointer = undefined;
});

requestAnimationFrame(onAnimationFrame);
followBuilds();
