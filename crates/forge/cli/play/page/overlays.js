// What is drawn over the world for its maker: letters, heights, what is reachable, and faults.

/** @import { Cell, Level } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { View } from "./scene.js" */
import { explore } from "./rules.js";

/** @typedef {{ severity: string, message: string, code?: string, file?: string, line?: number, map?: string, cells?: Cell[] }} Fault */

/** The last search. It holds until the walker comes by a way that cannot be undone.
 * @type {{ level?: Level, from?: Game["at"], cells: Uint8Array }} */
let reach = { cells: new Uint8Array() };

/** @param {Game} game */
function reachable({ level, at, look }) {
  if (reach.level !== level || (reach.from !== at && (look.hop > 0 || !reach.cells[at.y * level.size[0] + at.x]))) {
    reach = { level, from: at, cells: new Uint8Array(level.size[0] * level.size[1]) };
    for (const { x, y } of explore(level, at)) reach.cells[y * level.size[0] + x] = 1;
  }
  return reach.cells;
}

/**
 * @param {CanvasRenderingContext2D} pen In the screen's pixels.
 * @param {Game} game
 * @param {View} view
 * @param {number} zoom
 * @param {{ letters: boolean, heights: boolean, reach: boolean, faults: Fault[], pointed?: Cell }} shown
 */
export function drawOverlays(pen, game, view, zoom, shown) {
  const { tile, size, letters, heights, legend, name } = game.level;
  const side = tile * zoom;
  /** @type {(cell: Cell) => Cell} */
  const place = ([x, y]) => [x * side - view.x * zoom, y * side - view.y * zoom];
  /** @type {(text: string, x: number, y: number, color: string) => void} */
  const write = (text, x, y, color) => {
    Object.assign(pen, { strokeStyle: "#14121f", fillStyle: color, lineWidth: 3, lineJoin: "round" });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
  Object.assign(pen, { font: `bold ${side / 3}px monospace`, textBaseline: "middle", textAlign: "center" });
  const reached = shown.reach ? reachable(game) : undefined;
  for (let y = Math.max(Math.floor(view.y / tile), 0); y < Math.min((view.y + view.height) / tile, size[1]); y++) {
    for (let x = Math.max(Math.floor(view.x / tile), 0); x < Math.min((view.x + view.width) / tile, size[0]); x++) {
      const [left, top] = place([x, y]);
      if (reached) {
        pen.fillStyle = reached[y * size[0] + x] ? "#3cffc040" : legend[letters[y][x]].walk ? "#ff406070" : "#14121f80";
        pen.fillRect(left, top, side - 1, side - 1);
      }
      if (shown.letters) write(letters[y][x], left + side / 3, top + side / 3, "#fff");
      if (shown.heights) write(heights?.[y][x] ?? "0", left + side * 0.7, top + side * 0.7, "#f2cf7b");
    }
  }

  /** @type {(cell: Cell, color: string) => void} */
  const box = (cell, color) => {
    Object.assign(pen, { strokeStyle: color, lineWidth: 2 });
    pen.strokeRect(place(cell)[0] + 1, place(cell)[1] + 1, side - 2, side - 2);
  };
  Object.assign(pen, { font: `bold ${14 * devicePixelRatio}px system-ui`, textAlign: "left" });
  for (const { map, cells, severity, message } of shown.faults) {
    if (map !== name || !cells) continue;
    const color = severity === "error" ? "#ff5c6c" : "#f2cf7b";
    cells.forEach((cell) => box(cell, color));
    const [x, y] = place(cells[0]);
    if (x <= -side || x >= pen.canvas.width) continue;
    const [width, height] = [pen.measureText(message).width + 12, 22 * devicePixelRatio];
    const left = Math.max(Math.min(x, pen.canvas.width - width), 0);
    pen.fillStyle = "#14121fe8";
    pen.fillRect(left, y - height, width, height);
    write(message, left + 6, y - height / 2, color);
  }
  if (shown.pointed) box(shown.pointed, "#ffffffb0");
}
