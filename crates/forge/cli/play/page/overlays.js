// What is drawn over the world for its author: letters, heights, what is
// reachable, the story's things, and diagnostics.

/** @import { View } from "./blocks.js" */
/** @import { Cell, Diagnostic, Thing } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Footing, Position, Stage } from "./rules/stage.js" */
import { visibleCells } from "./blocks.js";
import { explore } from "./paths.js";
import { nearEntities } from "./scene.js";

/**
 * What to show.
 * @typedef {object} Overlays
 * @property {boolean} letters
 * @property {boolean} heights
 * @property {boolean} reach
 * @property {Diagnostic[]} diagnostics
 * @property {Thing} [usable] The thing that pressing E would use.
 * @property {Cell} [pointed] The cell under the pointer.
 */

/**
 * Where to show it.
 * @typedef {object} Screen
 * @property {CanvasRenderingContext2D} context In the screen's pixels.
 * @property {View} view
 * @property {number} zoom
 * @property {number} cellSize In the screen's pixels.
 */

const COLORS = {
  reachable: "#3cffc040",
  unreachable: "#ff406070",
  blocked: "#14121f80",
  letter: "#fff",
  height: "#f2cf7b",
  error: "#ff5c6c",
  warning: "#f2cf7b",
  pointed: "#ffffffb0",
  usable: "#f2b84b",
  textOutline: "#14121f",
  label: "#14121fe8",
};

const NAME_FONT_SIZE = 12;
const LABEL_FONT_SIZE = 14;
const LABEL_HEIGHT = 22;
const LABEL_PADDING = 6;

/**
 * The last search for what is reachable. `cells` has a 1 for each such cell,
 * row by row.
 * @type {{ stage: Stage, from: Position, cells: Uint8Array } | undefined}
 */
let lastSearch;

/** @param {Game} game */
function reachableCells(game) {
  const { level, at, motion } = game;
  const stage = game.stage();
  const [columns, rows] = level.size;
  if (lastSearch?.stage.isSameAs(stage)) {
    // The last search stays valid until the walker jumps a ledge, or is put on
    // a cell that the search did not reach.
    const walkedWithin =
      motion.hop === 0 && lastSearch.cells[at.y * columns + at.x] === 1;
    if (lastSearch.from === at || walkedWithin) {
      return lastSearch.cells;
    }
  }
  const cells = new Uint8Array(columns * rows);
  for (const { x, y } of explore(stage, at)) {
    cells[y * columns + x] = 1;
  }
  lastSearch = { stage, from: at, cells };
  return cells;
}

/**
 * Where a cell's top left corner is on the screen.
 * @param {Screen} screen
 * @param {Cell} cell
 */
function cornerOf({ view, zoom, cellSize }, [x, y]) {
  return {
    left: x * cellSize - view.x * zoom,
    top: y * cellSize - view.y * zoom,
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} color
 */
function drawOutlinedText(context, text, x, y, color) {
  context.strokeStyle = COLORS.textOutline;
  context.fillStyle = color;
  context.lineWidth = 3;
  context.lineJoin = "round";
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/**
 * @param {Screen} screen
 * @param {Cell} cell
 * @param {string} color
 */
function drawBox(screen, cell, color) {
  const { context, cellSize } = screen;
  const { left, top } = cornerOf(screen, cell);
  context.strokeStyle = color;
  context.lineWidth = 2;
  context.strokeRect(left + 1, top + 1, cellSize - 2, cellSize - 2);
}

/**
 * @param {number} isReachable
 * @param {boolean} isOpen
 */
function reachColor(isReachable, isOpen) {
  if (isReachable) {
    return COLORS.reachable;
  }
  return isOpen ? COLORS.unreachable : COLORS.blocked;
}

/**
 * Draws the overlays that cover every cell.
 * @param {Screen} screen
 * @param {Game} game
 * @param {Overlays} overlays
 */
function drawCells(screen, game, overlays) {
  const { context, view, cellSize } = screen;
  const { level } = game;
  const stage = game.stage();
  context.font = `bold ${cellSize / 3}px monospace`;
  context.textAlign = "center";
  const reachable = overlays.reach ? reachableCells(game) : undefined;
  const visible = visibleCells(level, view);
  for (let y = visible.top; y < visible.bottom; y++) {
    for (let x = visible.left; x < visible.right; x++) {
      const { left, top } = cornerOf(screen, [x, y]);
      const { letter, height, walk } = /** @type {Footing} */ (
        stage.footing({ x, y })
      );
      if (reachable) {
        context.fillStyle = reachColor(reachable[y * level.size[0] + x], walk);
        context.fillRect(left, top, cellSize - 1, cellSize - 1);
      }
      if (overlays.letters) {
        const inset = cellSize / 3;
        drawOutlinedText(
          context,
          letter,
          left + inset,
          top + inset,
          COLORS.letter,
        );
      }
      if (overlays.heights) {
        const inset = cellSize * 0.7;
        drawOutlinedText(
          context,
          height,
          left + inset,
          top + inset,
          COLORS.height,
        );
      }
    }
  }
}

/**
 * Writes the id over each entity that has a part in the story, or under a
 * person, whose face it would hide.
 * @param {Screen} screen
 * @param {Game} game
 */
function drawNames(screen, game) {
  const { context, view, cellSize } = screen;
  const stage = game.stage();
  context.font = `600 ${NAME_FONT_SIZE * devicePixelRatio}px system-ui`;
  context.textAlign = "center";
  for (const { id, at, when, look } of nearEntities(game.level, stage, view)) {
    const things = stage.thingsAt({ x: at[0], y: at[1] });
    if (when || things.some((thing) => thing.id === id)) {
      const { left, top } = cornerOf(screen, at);
      const middle = left + cellSize / 2;
      const y = top + cellSize / 6 + (look === undefined ? 0 : cellSize);
      drawOutlinedText(context, id, middle, y, COLORS.letter);
    }
  }
}

/**
 * Writes a message above a cell, moved sideways so that it stays on the screen.
 * @param {Screen} screen
 * @param {Cell} cell
 * @param {string} message
 * @param {string} color
 */
function drawLabel(screen, cell, message, color) {
  const { context, cellSize } = screen;
  const corner = cornerOf(screen, cell);
  if (corner.left <= -cellSize || corner.left >= context.canvas.width) {
    return;
  }
  context.font = `bold ${LABEL_FONT_SIZE * devicePixelRatio}px system-ui`;
  context.textAlign = "left";
  const width = context.measureText(message).width + 2 * LABEL_PADDING;
  const height = LABEL_HEIGHT * devicePixelRatio;
  const left = Math.max(Math.min(corner.left, context.canvas.width - width), 0);
  context.fillStyle = COLORS.label;
  context.fillRect(left, corner.top - height, width, height);
  drawOutlinedText(
    context,
    message,
    left + LABEL_PADDING,
    corner.top - height / 2,
    color,
  );
}

/**
 * @param {CanvasRenderingContext2D} context In the screen's pixels.
 * @param {Game} game
 * @param {View} view
 * @param {number} zoom
 * @param {Overlays} overlays
 */
export function drawOverlays(context, game, view, zoom, overlays) {
  const screen = { context, view, zoom, cellSize: game.level.tile * zoom };
  context.textBaseline = "middle";
  if (overlays.letters || overlays.heights || overlays.reach) {
    drawCells(screen, game, overlays);
  }
  for (const cell of overlays.usable?.cells ?? []) {
    drawBox(screen, cell, COLORS.usable);
  }
  drawNames(screen, game);
  for (const { map, cells, severity, code, message } of overlays.diagnostics) {
    if (map !== game.level.name || !cells) {
      continue;
    }
    const color = severity === "error" ? COLORS.error : COLORS.warning;
    for (const cell of cells) {
      drawBox(screen, cell, color);
    }
    // A trap's message lists a whole play, and is so long that it would cover
    // the replay.
    drawLabel(screen, cells[0], code === "trap" ? code : message, color);
  }
  if (overlays.pointed) {
    drawBox(screen, overlays.pointed, COLORS.pointed);
  }
}
