// Drawing people: the entities that have a look.

/** @import { Cell, Level, MapObject, Person, Side } from "./formats.js" */
/** @import { View } from "./blocks.js" */
/** @import { Stage } from "./rules/stage.js" */
import { BlockIndex, visibleCells } from "./blocks.js";
import { ALL_SIDES, memoize } from "./rules/cells.js";

/**
 * The cells that a person's frame lies on.
 * @param {Level} level
 * @param {Person} person
 * @returns {Cell[]}
 */
function cellsUnder({ tile, looks = {} }, { at, look }) {
  const { offset, frame } = looks[look];
  const [left, top] = offset.map((pixels) => Math.floor(pixels / tile));
  /** @type {Cell[]} */
  const cells = [];
  for (let y = top; y * tile < offset[1] + frame[1]; y++) {
    for (let x = left; x * tile < offset[0] + frame[0]; x++) {
      cells.push([at[0] + x, at[1] + y]);
    }
  }
  return cells;
}

/** @param {Level} level */
function buildLookups(level) {
  const people = /** @type {Person[]} */ (
    level.entities.filter((entity) => entity.look !== undefined)
  );
  people.sort((a, b) => a.at[1] - b.at[1]);
  const decks = level.objects.filter((object) => object.height !== undefined);
  return {
    people: new BlockIndex(people, (person) => cellsUnder(level, person)),
    decks: new Map(decks.map((deck) => [String(deck.at), deck])),
  };
}

const lookupsOf = memoize(buildLookups);

/**
 * The people who are present, and in view or near it, from north to south.
 * @param {Level} level
 * @param {Stage} stage
 * @param {View} view
 * @returns {Person[]}
 */
export function nearPeople(level, stage, view) {
  return lookupsOf(level).people.present(stage, visibleCells(level, view));
}

/**
 * What a person is sorted by. On a deck's cell, they stand on the deck.
 * @param {Level} level
 * @param {Person} person
 * @returns {Pick<MapObject, "base" | "height">}
 */
export function depthOf(level, { at }) {
  return lookupsOf(level).decks.get(String(at)) ?? { base: at[1] };
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Level} level
 * @param {Person} person
 * @param {CanvasImageSource} sheet Theirs, in some light.
 * @param {Side} facing
 */
export function drawStanding(context, level, { at, look }, sheet, facing) {
  const { tile, looks = {} } = level;
  const { frame, offset, stand } = looks[look];
  const [width, height] = frame;
  context.drawImage(
    sheet,
    stand * width,
    ALL_SIDES.indexOf(facing) * height,
    width,
    height,
    at[0] * tile + offset[0],
    at[1] * tile + offset[1],
    width,
    height,
  );
}
