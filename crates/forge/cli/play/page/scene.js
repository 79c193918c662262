// Drawing one map in one light: the ground and its patches, then objects,
// people and the walker by depth.

/** @import { Entity, Level, LookPictures, MapObject, Patch, Person, TileAnimation } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { View } from "./blocks.js" */
/** @import { Stage } from "./rules/stage.js" */
import { BlockIndex, blockOf, visibleCells } from "./blocks.js";
import { opacity, shareShown } from "./fading.js";
import { depthOf, drawStanding, nearPeople } from "./people.js";
import { ALL_SIDES, memoize } from "./rules/cells.js";
import { STAIRS } from "./rules/stage.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

/**
 * How pictures look in a light.
 * @typedef {object} Light
 * @property {(level: Level) => CanvasImageSource} atlas
 * @property {(pictures: LookPictures) => CanvasImageSource} person
 * @property {(picture: ImageBitmap) => CanvasImageSource} tint For a picture
 *   that has no night version.
 * @property {boolean} isDark Whether windows are lit.
 */

/**
 * The walker, as they are drawn.
 * @typedef {object} Figure
 * @property {Game} game
 * @property {ImageBitmap} sheet A column for each pose, and a row for each
 *   side.
 */

/**
 * What one drawing of a map works with.
 * @typedef {object} Scene
 * @property {Context} context Its origin is the map's.
 * @property {Level} level
 * @property {Stage} stage The map in the story's current state.
 * @property {View} view
 * @property {Light} light
 * @property {number} now In milliseconds.
 * @property {Figure} [walker] Only on the map that they are on.
 */

const POSE_COUNT = 3;
const ENTITY_COLOR = "#f2b84b";
const USED_ENTITY_COLOR = "#e8e4f0";

/**
 * Cuts a patch along the blocks, so that a frame handles only the nearby part
 * of a large patch, such as a lake.
 * @param {Patch} patch
 * @returns {Patch[]}
 */
function splitByBlock({ when, cells }) {
  const blocks = Map.groupBy(cells, ([x, y]) => blockOf(x, y));
  return [...blocks.values()].map((part) => ({ when, cells: part }));
}

/** @param {Level} level */
function buildLookups(level) {
  const patches = (level.patches ?? []).flatMap(splitByBlock);
  const windowsByObject = Map.groupBy(
    level.windows,
    (window) => level.objects[window[3]],
  );
  return {
    patches: new BlockIndex(patches, (patch) => patch.cells),
    // What is lit may reach past the rest, as the beams of a lighthouse do.
    objects: new BlockIndex(level.objects, (object) => [
      ...object.cells,
      ...(windowsByObject.get(object) ?? []),
    ]),
    entities: new BlockIndex(level.entities, (entity) => [entity.at]),
    windowsByObject,
    animationsByTile: new Map(
      level.animations.map((animation) => [animation.tile, animation]),
    ),
  };
}

const lookupsOf = memoize(buildLookups);

/**
 * The entities that are present, and in view or near it.
 * @param {Level} level
 * @param {Stage} stage
 * @param {View} view
 * @returns {Entity[]}
 */
export function nearEntities(level, stage, view) {
  return lookupsOf(level).entities.present(stage, visibleCells(level, view));
}

/**
 * The one depth rule: by base row, with a walker in front of an object of their
 * own row. A deck goes under a walker at its height, and over one below.
 * @param {Pick<MapObject, "base" | "height">} object
 * @param {Game} game
 */
function isBehindWalker(object, { at, motion }) {
  const row = Math.ceil(at.y + motion.dy);
  if (object.height === undefined) {
    return object.base <= row;
  }
  const isOnTop = at.height === STAIRS || Number(at.height) >= object.height;
  return isOnTop || object.base < row;
}

/**
 * An atlas in some light, and how its tiles move.
 * @typedef {object} Tileset
 * @property {CanvasImageSource} atlas
 * @property {Map<number, TileAnimation>} animations By their first tile.
 */

/**
 * @param {Level} level
 * @param {CanvasImageSource} atlas
 * @returns {Tileset}
 */
function tilesetOf(level, atlas) {
  return { atlas, animations: lookupsOf(level).animationsByTile };
}

/**
 * Draws a tile on a cell, or the current frame of it if it is animated.
 * @param {Scene} scene
 * @param {Tileset} tileset
 * @param {number} x
 * @param {number} y
 * @param {number} index
 */
function drawTile({ context, level, now }, { atlas, animations }, x, y, index) {
  let shown = index;
  const animation = animations.get(index);
  if (animation) {
    const tick = Math.floor(now / animation.ms);
    shown = animation.frames[tick % animation.frames.length];
  }
  const { tile } = level;
  const { columns, margin, spacing } = level.atlas;
  const left = margin + (shown % columns) * (tile + spacing);
  const top = margin + Math.floor(shown / columns) * (tile + spacing);
  context.drawImage(
    atlas,
    left,
    top,
    tile,
    tile,
    x * tile,
    y * tile,
    tile,
    tile,
  );
}

/** @param {Scene} scene */
function drawGround(scene) {
  const { level, stage, view, light } = scene;
  const tileset = tilesetOf(level, light.atlas(level));
  const visible = visibleCells(level, view);
  const { left, top, right, bottom } = visible;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const tile = level.ground[y][x];
      if (tile >= 0) {
        drawTile(scene, tileset, x, y, tile);
      }
    }
  }
  for (const patch of lookupsOf(level).patches.present(stage, visible)) {
    for (const [x, y, tile] of patch.cells) {
      if (x >= left && x < right && y >= top && y < bottom) {
        drawTile(scene, tileset, x, y, tile);
      }
    }
  }
}

/**
 * @param {Scene} scene
 * @param {MapObject} object
 */
function drawObject(scene, object) {
  const { context, level, light, now, walker } = scene;
  const tileset = tilesetOf(level, light.atlas(level));
  context.globalAlpha = opacity(object, walker?.game.at, now);
  for (const [x, y, tile] of object.cells) {
    drawTile(scene, tileset, x, y, tile);
  }
  if (light.isDark) {
    const untinted = tilesetOf(level, level.day);
    const windows = lookupsOf(level).windowsByObject.get(object) ?? [];
    for (const [x, y, tile] of windows) {
      drawTile(scene, untinted, x, y, tile);
    }
  }
  context.globalAlpha = 1;
}

/**
 * Draws the door that is swinging. A closed door is part of its building, with
 * its lit pane.
 * @param {Scene} scene
 * @param {Game} game
 */
function drawOpenDoor({ context, level, light }, { door }) {
  if (!door || door.frame === 0) {
    return;
  }
  const sheet = level.sheets[door.warp.door ?? ""];
  if (!sheet) {
    return;
  }
  const { tile } = level;
  const { at, door_column = 0 } = door.warp;
  const width = (level.doors[door.warp.door ?? ""]?.width ?? 1) * tile;
  // A door is two tiles tall.
  context.drawImage(
    light.tint(sheet),
    door.frame * width,
    0,
    width,
    2 * tile,
    (at[0] - door_column) * tile,
    (at[1] - 1) * tile,
    width,
    2 * tile,
  );
}

/**
 * Whoever the walker has just used faces them.
 * @param {Scene} scene
 * @param {Person} person
 */
function drawPerson({ context, level, light, walker }, person) {
  const pictures = level.lookPictures.get(person.look);
  let facing = person.facing ?? "south";
  if (walker?.game.addressed === person.id) {
    facing = ALL_SIDES[(ALL_SIDES.indexOf(walker.game.facing) + 2) % 4];
  }
  if (pictures) {
    drawStanding(context, level, person, light.person(pictures), facing);
  }
}

/**
 * Marks each entity that has no look with a dot. The dot of an entity that has
 * been used is paler.
 * @param {Scene} scene
 */
function drawEntities(scene) {
  const { context, level, stage, view, walker, now } = scene;
  const { tile } = level;
  const size = tile / 4;
  const inset = (tile - size) / 2;
  for (const entity of nearEntities(level, stage, view)) {
    if (entity.look !== undefined) {
      continue;
    }
    const [x, y] = entity.at;
    context.fillStyle = stage.isUsed(entity) ? USED_ENTITY_COLOR : ENTITY_COLOR;
    context.globalAlpha = shareShown(scene, entity.at, walker?.game.at, now);
    context.fillRect(x * tile + inset, y * tile + inset, size, size);
  }
  context.globalAlpha = 1;
}

/**
 * @param {Scene} scene
 * @param {Figure} walker
 */
function drawWalker({ context, level, light }, { game, sheet }) {
  const { at, motion, facing } = game;
  const width = sheet.width / POSE_COUNT;
  const height = sheet.height / ALL_SIDES.length;
  const scale = Math.max(Math.floor(level.tile / width), 1);
  const feetX = (at.x + motion.dx + 0.5) * level.tile;
  const feetY = (at.y + motion.dy + 1 - motion.hop) * level.tile;
  context.drawImage(
    light.tint(sheet),
    motion.pose * width,
    ALL_SIDES.indexOf(facing) * height,
    width,
    height,
    Math.round(feetX - (width * scale) / 2),
    Math.round(feetY - height * scale),
    width * scale,
    height * scale,
  );
}

/**
 * The objects and the people near the view, from back to front.
 * @param {Scene} scene
 * @returns {(MapObject | Person)[]}
 */
function byDepth({ level, stage, view }) {
  const visible = visibleCells(level, view);
  const objects = lookupsOf(level).objects.present(stage, visible);
  const people = nearPeople(level, stage, view);
  if (people.length === 0) {
    return objects;
  }
  /** @param {MapObject | Person} item */
  const row = (item) => ("look" in item ? item.at[1] : item.base);
  return [...objects, ...people].sort((a, b) => row(a) - row(b));
}

/**
 * @param {Scene} scene
 * @param {MapObject | Person} item
 */
function drawItem(scene, item) {
  if ("look" in item) {
    drawPerson(scene, item);
  } else {
    drawObject(scene, item);
  }
}

/** @param {Scene} scene */
export function drawScene(scene) {
  const { level, walker } = scene;
  drawGround(scene);
  const inFront = [];
  for (const item of byDepth(scene)) {
    const depth = "look" in item ? depthOf(level, item) : item;
    if (walker && !isBehindWalker(depth, walker.game)) {
      inFront.push(item);
    } else {
      drawItem(scene, item);
    }
  }
  if (walker) {
    drawOpenDoor(scene, walker.game);
    drawEntities(scene);
    if (!walker.game.motion.isInside) {
      drawWalker(scene, walker);
    }
  }
  for (const item of inFront) {
    drawItem(scene, item);
  }
}
