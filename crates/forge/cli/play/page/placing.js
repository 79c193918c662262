// Putting the walker into a world: in a new game, or after a save.

/** @import { Manifest, MapFile, Warp } from "./formats.js" */
/** @import { Loader } from "./loading.js" */
/** @import { Scope } from "./rules/story.js" */
import { getJson } from "./loading.js";
import { nearestOpen } from "./paths.js";
import { DECK } from "./rules/stage.js";
import { Story, markOf } from "./rules/story.js";
import { Walker } from "./rules/walker.js";

/**
 * A walker in a new game: at the world's start, or on the map that is named.
 * @param {Loader} loader
 * @param {string | null} name
 */
export async function newWalker(loader, name) {
  const world = await loader.world;
  const { start, maps } = world.manifest;
  const atStart = name
    ? undefined
    : await loader.withMaps(() => Walker.begin(world, start));
  if (atStart) {
    return atStart;
  }

  const firstMap = [name, start.map].find((map) => map && maps.includes(map));
  const mapName = firstMap ?? maps[0];
  const [level, doorstep] = await Promise.all([
    loader.level(mapName),
    getJson(`doorsteps/${encodeURIComponent(mapName)}.json`),
  ]);
  const [x, y] = level.spots.arrival ?? Object.values(level.spots)[0] ?? [0, 0];
  const story = Story.newGame(world.manifest);
  const walker = new Walker(world, level, { x, y, height: "0" }, story);
  walker.arrive(level, nearestOpen(walker.stage(), { x, y }));
  walker.origin = doorstep ?? undefined;
  return walker;
}

/**
 * The same walker and story in a newer ship. They stay put, or move to the
 * nearest open cell, or go to the start if their map is gone.
 * @param {Walker} old
 * @param {Loader} loader
 */
export async function carriedOver(old, loader) {
  const world = await loader.world;
  const story = carriedStory(old.story, old.world.manifest, world.manifest);
  const unlocked = await carriedLocks(old, loader);

  if (!world.manifest.maps.includes(old.map.name)) {
    const walker = await newWalker(loader, null);
    walker.story = story.with({ unlocked });
    return walker;
  }
  const level = await loader.level(old.map.name);
  const at = old.position();
  const walker = new Walker(world, level, at, story.with({ unlocked }));
  walker.instance = old.instance;
  walker.origin = old.origin;

  // A walker who was already stuck is not moved, since the save may be meant to
  // free them.
  const stage = walker.stage();
  const footing = stage.footing(at);
  const isOnDeck = footing?.height === DECK && footing.walk;
  if (!stage.stand(at) && !isOnDeck && !(footing && old.isStuck())) {
    walker.arrive(level, nearestOpen(stage, at));
  }
  return walker;
}

/**
 * A flag or a key keeps its value, unless the save has changed its value in a
 * new game.
 * @param {Story} story
 * @param {Manifest} before
 * @param {Manifest} after
 */
function carriedStory(story, before, after) {
  let carried = Story.newGame(after).with({ used: story.used });
  for (const [flag, start] of Object.entries(after.flags ?? {})) {
    if (before.flags?.[flag] === start) {
      carried = carried.withFlag(flag, story.flags.has(flag));
    }
  }
  for (const [key, place] of Object.entries(after.keys)) {
    if ((before.keys[key] === "game") === (place === "game")) {
      carried = carried
        .withCount(key, story.count(key))
        .withMember("pickedUp", key, story.pickedUp.has(key));
    }
  }
  return carried;
}

/**
 * The unlocked locks, with their new ids. A `lock_id` is valid in one ship
 * only, so each lock's warp is looked for again in the newer ship.
 * @param {Walker} old
 * @param {Loader} loader
 */
async function carriedLocks(old, loader) {
  const world = await loader.world;
  /** @type {Set<string>} */
  const unlocked = new Set();
  for (const mark of old.story.unlocked) {
    /** @type {[Scope, number]} */
    const [scope, id] = JSON.parse(mark);
    const warp = old.world.map(scope.map)?.warps.find((w) => w.lock_id === id);
    const map = await loader.withMaps(() => world.map(scope.map));
    const newId = warp && map && sameWarpOn(map, warp)?.lock_id;
    if (newId !== undefined) {
      unlocked.add(markOf(scope, newId));
    }
  }
  return unlocked;
}

/**
 * The warp with the same lock on the same cell, or else the only one with that
 * lock which leads to the same place.
 * @param {MapFile} map
 * @param {Warp} old
 */
function sameWarpOn(map, { lock, at, to }) {
  const locked = map.warps.filter((warp) => warp.lock === lock);
  const alike = locked.filter((warp) => warp.to === to);
  const isOnlyOne = alike.every((warp) => warp.lock_id === alike[0].lock_id);
  return (
    locked.find((warp) => `${warp.at}` === `${at}`) ??
    (isOnlyOne ? alike.at(0) : undefined)
  );
}
