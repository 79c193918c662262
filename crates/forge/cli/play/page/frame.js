// One frame at the art's own size: the camera, the towns across the map's
// edges, and the hour's light.

/** @import { Level, Side } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { View } from "./blocks.js" */
/** @import { Stage } from "./rules/stage.js" */
/** @import { Context, Light, Figure } from "./scene.js" */
import { coverOver, opacity, shareShown } from "./fading.js";
import { memoize, originAcross } from "./rules/cells.js";
import { drawScene } from "./scene.js";

/**
 * One of the maps in a frame.
 * @typedef {object} ShownMap
 * @property {Level} level
 * @property {Stage} stage
 * @property {View} view In its own pixels.
 * @property {Figure} [walker]
 */

const NIGHT_TINT = [0x7a, 0x84, 0xbe];
const LAMP_TINT = [0xff, 0xd5, 0x9a];

/**
 * The light is full from 7:00 to 18:00, and takes two hours to come and to go.
 */
const MIDDAY = 12.5;
const HALF_DAY_HOURS = 5.5;
const TWILIGHT_HOURS = 2;

/** The height of a lamp's oval pool of light, as a fraction of its width. */
const POOL_ASPECT = 0.7;

/** The relative radii of a pool's rings. The first is the whole pool's. */
const POOL_RINGS = [20, 16, 13, 10, 6];

/** The opacity that each ring adds, out of 255. */
const RING_ALPHA = 40;

/** How much lamplight fills the room that the walker is in. */
const ROOM_LIGHT = 0.6;

/** How many rows a room's back wall rises above its floor. */
const BACK_WALL_ROWS = 1.5;

/**
 * @param {number} width
 * @param {number} height
 */
function blankContext(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * A picture multiplied by a colour, with its own transparency. A canvas's own
 * "multiply" would turn a translucent shadow pale.
 * @param {ImageBitmap} picture
 * @param {number[]} color Red, green and blue.
 */
function tinted(picture, [red, green, blue]) {
  const context = blankContext(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  const image = context.getImageData(0, 0, picture.width, picture.height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    data[at] *= red / 255;
    data[at + 1] *= green / 255;
    data[at + 2] *= blue / 255;
  }
  context.putImageData(image, 0, 0);
  return context.canvas.transferToImageBitmap();
}

/** @type {Light} */
const DAYLIGHT = {
  atlas: (level) => level.day,
  person: (pictures) => pictures.day,
  tint: (picture) => picture,
  isDark: false,
};

/** @type {Light} */
const MOONLIGHT = {
  atlas: (level) => level.night,
  person: (pictures) => pictures.night,
  tint: memoize((picture) => tinted(picture, NIGHT_TINT)),
  isDark: true,
};

/** @type {Light} */
const LAMPLIGHT = {
  atlas: (level) => LAMPLIGHT.tint(level.day),
  person: (pictures) => LAMPLIGHT.tint(pictures.day),
  tint: memoize((picture) => tinted(picture, LAMP_TINT)),
  isDark: true,
};

/**
 * An oval of light in dithered rings, as a mask.
 * @param {number} radius In pixels.
 */
function drawPool(radius) {
  const size = 2 * radius;
  const context = blankContext(size, size);
  const image = context.createImageData(size, size);
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const dx = x + 0.5 - radius;
      const dy = (y + 0.5 - radius) / POOL_ASPECT;
      const dither = (x + y) % 2;
      const distance = (POOL_RINGS[0] * Math.hypot(dx, dy)) / radius + dither;
      const rings = POOL_RINGS.filter((reach) => distance < reach).length;
      image.data[4 * (y * image.width + x) + 3] = RING_ALPHA * rings;
    }
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** @type {Map<number, OffscreenCanvas>} */
const poolsByRadius = new Map();

/** @param {number} radius In pixels. */
function poolOf(radius) {
  let pool = poolsByRadius.get(radius);
  if (!pool) {
    pool = drawPool(radius);
    poolsByRadius.set(radius, pool);
  }
  return pool;
}

/**
 * From 0 by day to 1 at night.
 * @param {number} hour
 */
function darknessAt(hour) {
  const hoursPastDaylight = Math.abs(hour - MIDDAY) - HALF_DAY_HOURS;
  return clamp(hoursPastDaylight / TWILIGHT_HOURS, 0, 1);
}

/**
 * Where the view begins along one axis. All lengths are in pixels.
 * @param {object} axis
 * @param {number} axis.focus What should be in the middle.
 * @param {number} axis.mapLength
 * @param {number} axis.viewLength
 * @param {boolean} axis.hasEdgeBefore
 * @param {boolean} axis.hasEdgeAfter
 */
function viewStart({
  focus,
  mapLength,
  viewLength,
  hasEdgeBefore,
  hasEdgeAfter,
}) {
  // `excess` is negative if the map fits, and then both limits put the map in
  // the middle.
  const excess = mapLength - viewLength;
  const least = hasEdgeBefore ? -Infinity : Math.min(excess / 2, 0);
  const most = hasEdgeAfter ? Infinity : Math.max(excess / 2, excess);
  return Math.round(clamp(focus - Math.floor(viewLength / 2), least, most));
}

/**
 * @param {Level} level
 * @param {Side} side
 */
function hasEdge(level, side) {
  return level.edges.some((edge) => edge.side === side);
}

/**
 * The view follows the walker, and stops at any side of the map that joins no
 * other town. A map that fits is held still.
 * @param {Game} game
 * @param {number} width
 * @param {number} height
 * @returns {View}
 */
export function camera({ level, at, motion }, width, height) {
  const [columns, rows] = level.size;
  const x = viewStart({
    focus: (at.x + motion.dx + 0.5) * level.tile,
    mapLength: columns * level.tile,
    viewLength: width,
    hasEdgeBefore: hasEdge(level, "west"),
    hasEdgeAfter: hasEdge(level, "east"),
  });
  const y = viewStart({
    focus: (at.y + motion.dy + 0.5) * level.tile,
    mapLength: rows * level.tile,
    viewLength: height,
    hasEdgeBefore: hasEdge(level, "north"),
    hasEdgeAfter: hasEdge(level, "south"),
  });
  return { x, y, width, height };
}

/**
 * The towns across the edges of the walker's map, as far as they have loaded,
 * and then that map itself.
 * @param {Figure} walker
 * @param {View} view
 * @returns {ShownMap[]}
 */
function shownMaps(walker, view) {
  const { game } = walker;
  const { level } = game;
  const shown = [];
  for (const edge of level.edges) {
    const other = game.loader.levels.get(edge.map);
    if (other) {
      const [column, row] = originAcross(level, edge, other);
      const x = view.x - column * other.tile;
      const y = view.y - row * other.tile;
      const stage = game.walker.stage(other);
      shown.push({ level: other, stage, view: { ...view, x, y } });
    }
  }
  shown.push({ level, stage: game.stage(), view, walker });
  return shown;
}

/**
 * Clears a layer, and calls `draw` for each map with the layer's origin moved
 * to that map's top left corner.
 * @param {Context} layer
 * @param {ShownMap[]} maps
 * @param {(map: ShownMap) => void} draw
 */
function redrawLayer(layer, maps, draw) {
  const { width, height } = maps[0].view;
  if (layer.canvas.width !== width || layer.canvas.height !== height) {
    layer.canvas.width = width;
    layer.canvas.height = height;
  }
  layer.reset();
  layer.imageSmoothingEnabled = false;
  for (const map of maps) {
    layer.setTransform(1, 0, 0, 1, -map.view.x, -map.view.y);
    draw(map);
  }
  layer.resetTransform();
}

/**
 * @param {Context} layer
 * @param {ShownMap[]} maps
 * @param {Light} light
 * @param {number} now
 */
function drawInLight(layer, maps, light, now) {
  redrawLayer(layer, maps, (map) =>
    drawScene({ ...map, context: layer, light, now }),
  );
}

/**
 * Draws the pool of each light that is in view.
 * @param {Context} layer
 * @param {ShownMap} map
 * @param {number} now
 */
function drawPools(layer, map, now) {
  const { level, stage, view, walker } = map;
  for (const light of level.lights) {
    const radius = light.radius * level.tile;
    // A pool is centred on the foot of its lamp.
    const x = Math.round((light.at[0] + 0.5) * level.tile - radius);
    const y = Math.round((light.at[1] + 0.75) * level.tile - radius);
    const isInView =
      x < view.x + view.width &&
      y < view.y + view.height &&
      x + 2 * radius > view.x &&
      y + 2 * radius > view.y;
    if (isInView && stage.allows(light.when)) {
      layer.globalAlpha = shareShown(map, light.at, walker?.game.at, now);
      layer.drawImage(poolOf(radius), x, y);
    }
  }
  layer.globalAlpha = 1;
}

/**
 * Lights the room that the walker is in, as its windows show it to be.
 * @param {Context} layer
 * @param {ShownMap} map
 * @param {number} now
 */
function drawRoomLight(layer, { level, stage, walker }, now) {
  const at = walker?.game.at;
  const cover = at && coverOver(level, stage, [at.x, at.y]);
  if (!cover?.inside) {
    return;
  }
  const { tile } = level;
  layer.beginPath();
  for (const [x, y] of cover.inside) {
    const top = y - BACK_WALL_ROWS;
    layer.rect(x * tile, top * tile, tile, (y + 1 - top) * tile);
  }
  layer.globalAlpha = ROOM_LIGHT * (1 - opacity(cover, at, now));
  layer.fill();
  layer.globalAlpha = 1;
}

const dayLayer = blankContext(1, 1);
const nightLayer = blankContext(1, 1);
const lampLayer = blankContext(1, 1);
const poolLayer = blankContext(1, 1);

/**
 * The maps by moonlight, and by lamplight within the pools.
 * @param {ShownMap[]} maps
 * @param {number} now
 */
function drawNight(maps, now) {
  redrawLayer(poolLayer, maps, (map) => {
    drawPools(poolLayer, map, now);
    drawRoomLight(poolLayer, map, now);
  });
  drawInLight(lampLayer, maps, LAMPLIGHT, now);
  lampLayer.globalCompositeOperation = "destination-in";
  lampLayer.drawImage(poolLayer.canvas, 0, 0);
  drawInLight(nightLayer, maps, MOONLIGHT, now);
  nightLayer.drawImage(lampLayer.canvas, 0, 0);
  return nightLayer.canvas;
}

/**
 * @param {Figure} walker
 * @param {View} view
 * @param {number} hour
 * @param {number} now In milliseconds.
 * @returns {OffscreenCanvas} The next call draws over this canvas.
 */
export function drawFrame(walker, view, hour, now) {
  const maps = shownMaps(walker, view);
  const darkness = darknessAt(hour);
  if (darkness === 1) {
    return drawNight(maps, now);
  }
  drawInLight(dayLayer, maps, DAYLIGHT, now);
  if (darkness > 0) {
    dayLayer.globalAlpha = darkness;
    dayLayer.drawImage(drawNight(maps, now), 0, 0);
  }
  return dayLayer.canvas;
}
