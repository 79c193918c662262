// One frame at the art's own size: the camera, the joined towns round the map, and the hour's light.

/** @import { Cell, Level } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Light, Pen, View } from "./scene.js" */
import { corner, remembered } from "./rules.js";
import { drawScene } from "./scene.js";

/** @type {(width: number, height: number) => Pen} */
const blank = (width, height) => /** @type {Pen} */ (new OffscreenCanvas(width, height).getContext("2d"));

/** @param {string} color */
const tinted = (color) =>
  remembered((/** @type {ImageBitmap} */ picture) => {
    const pen = blank(picture.width, picture.height);
    pen.drawImage(picture, 0, 0);
    [pen.globalCompositeOperation, pen.fillStyle] = ["multiply", color];
    pen.fillRect(0, 0, picture.width, picture.height);
    pen.globalCompositeOperation = "destination-in";
    pen.drawImage(picture, 0, 0);
    return pen.canvas.transferToImageBitmap();
  });

const warm = tinted("#ffd59a");
/** @type {Record<string, Light>} */
const LIGHTS = {
  day: { atlas: (level) => level.day, tint: (picture) => picture, isDark: false },
  night: { atlas: (level) => level.night, tint: tinted("#7a84be"), isDark: true },
  lamp: { atlas: (level) => warm(level.day), tint: warm, isDark: true },
};

/** @type {Map<number, OffscreenCanvas>} */
const pools = new Map();

/** An oval of light in dithered steps.
 * @param {number} radius In pixels. */
function pool(radius) {
  if (!pools.has(radius)) {
    const pen = blank(2 * radius, 2 * radius);
    const image = pen.createImageData(2 * radius, 2 * radius);
    for (let at = 0; at < image.data.length / 4; at++) {
      const [x, y] = [at % image.width, Math.floor(at / image.width)];
      const far = (20 * Math.hypot(x + 0.5 - radius, (y + 0.5 - radius) / 0.7)) / radius + ((x + y) % 2);
      image.data[4 * at + 3] = 40 * [20, 16, 13, 10, 6].filter((reach) => far < reach).length;
    }
    pen.putImageData(image, 0, 0);
    pools.set(radius, pen.canvas);
  }
  return /** @type {OffscreenCanvas} */ (pools.get(radius));
}

/** From 0 by day to 1 at night.
 * @param {number} hour */
const darkness = (hour) => Math.min(Math.max(Math.abs(hour - 12.5) / 2 - 2.75, 0), 1);

/** It follows the walker, and stops at a side that goes on in no other town. A map that fits is held still.
 * @type {(game: Game, width: number, height: number) => View} */
export function camera({ level, at, look }, width, height) {
  /** @type {(middle: number, cells: number, span: number, sides: string[]) => number} */
  const along = (middle, cells, span, sides) => {
    const [goesBack, goesOn] = sides.map((side) => level.edges.some((edge) => edge.side === side));
    const spare = cells * level.tile - span;
    const [least, most] = [goesBack ? -Infinity : Math.min(spare / 2, 0), goesOn ? Infinity : Math.max(spare / 2, spare)];
    return Math.round(Math.min(Math.max((middle + 0.5) * level.tile - Math.floor(span / 2), least), most));
  };
  const x = along(at.x + look.dx, level.size[0], width, ["west", "east"]);
  return { x, y: along(at.y + look.dy, level.size[1], height, ["north", "south"]), width, height };
}

const [frame, night, lamp, mask] = Array.from({ length: 4 }, () => blank(1, 1));

/** @type {(game: Game, sheet: ImageBitmap, view: View, hour: number, now: number) => OffscreenCanvas} */
export function drawFrame(game, sheet, view, hour, now) {
  const { level, world } = game;
  /** @type {[Level, Cell][]} */
  const shown = level.edges.flatMap((edge) => {
    const other = world.levels.get(edge.map);
    return other ? [[other, corner(level, edge, other)]] : [];
  });
  shown.push([level, [0, 0]]);
  /** Clears a canvas, and draws on it for each map. @type {(pen: Pen, draw: (map: Level, view: View, isOwn: boolean) => void) => OffscreenCanvas} */
  const pass = (pen, draw) => {
    if (pen.canvas.width !== view.width || pen.canvas.height !== view.height) Object.assign(pen.canvas, { width: view.width, height: view.height });
    pen.reset();
    pen.imageSmoothingEnabled = false;
    shown.forEach(([map, [x, y]], at) => {
      const part = { ...view, x: view.x - x * map.tile, y: view.y - y * map.tile };
      pen.setTransform(1, 0, 0, 1, -part.x, -part.y);
      draw(map, part, at === shown.length - 1);
    });
    pen.resetTransform();
    return pen.canvas;
  };
  /** @type {(pen: Pen, light: Light) => OffscreenCanvas} */
  const inLight = (pen, light) => pass(pen, (map, part, isOwn) => drawScene(pen, map, part, light, now, isOwn ? { game, sheet } : undefined));

  const dark = darkness(hour);
  if (dark < 1) inLight(frame, LIGHTS.day);
  if (dark === 0) return frame.canvas;
  pass(mask, (map, part) => {
    for (const light of map.lights) {
      const radius = light.radius * map.tile;
      const [x, y] = [(light.at[0] + 0.5) * map.tile - radius, (light.at[1] + 0.75) * map.tile - radius].map(Math.round);
      const isSeen = x < part.x + part.width && y < part.y + part.height && x + 2 * radius > part.x && y + 2 * radius > part.y;
      if (isSeen) mask.drawImage(pool(radius), x, y);
    }
  });
  inLight(lamp, LIGHTS.lamp);
  lamp.globalCompositeOperation = "destination-in";
  lamp.drawImage(mask.canvas, 0, 0);
  inLight(night, LIGHTS.night);
  night.drawImage(lamp.canvas, 0, 0);
  if (dark === 1) return night.canvas;
  frame.globalAlpha = dark;
  frame.drawImage(night.canvas, 0, 0);
  return frame.canvas;
}
