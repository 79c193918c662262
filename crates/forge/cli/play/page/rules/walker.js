// A walker in a shipped world: steps, warps, things and zones. It follows
// `Walker` of the crate `runtime`, and is tested against that crate's traces.

/** @import { Cell, Edge, Input, MapFile, Place, Side, Thing, Warp } from "../formats.js" */
/** @import { Outcome } from "./refusals.js" */
/** @import { Position } from "./stage.js" */
/** @import { Landing, World } from "./world.js" */
import {
  costOf,
  isLeave,
  keepsInstance,
  namedPlace,
  worksOnce,
} from "./passages.js";
import { closed, lacking, unmet, unpickedFloor } from "./refusals.js";
import { Stage, heightOn } from "./stage.js";
import { Story, markOf, scopeOf } from "./story.js";

/**
 * Where a step ends, before any warp there is taken.
 * @typedef {object} Step
 * @property {MapFile} map The same map, or a town across an edge.
 * @property {Position} to
 * @property {Cell} shift Where that map's top left cell lies, seen from the map
 *   that the step began on.
 * @property {Edge} [edge] The edge that it crosses.
 */

export class Walker {
  /**
   * Which of the houses that share this interior the walker is in.
   * @type {string | undefined}
   */
  instance;

  /**
   * Where the walker last stood outdoors, and so where `leave` leads.
   * @type {Landing | undefined}
   */
  origin;

  #position;

  /**
   * A walker who stands somewhere, with nothing happening to them.
   * @param {World} world
   * @param {MapFile} map
   * @param {Position} position
   * @param {Story} story
   */
  constructor(world, map, position, story) {
    this.world = world;
    this.map = map;
    this.#position = position;
    this.story = story;
  }

  /**
   * A walker in a new game.
   * @param {World} world
   * @param {Place} start
   * @param {Record<string, boolean>} game The values of the flags that the
   *   game's own code may change.
   * @returns {Walker | undefined} `undefined` if forge does not ship the map.
   */
  static begin(world, start, game = {}) {
    const found = world.locate(start);
    if (!found) {
      return undefined;
    }
    const story = Story.newGame(world.manifest);
    const walker = new Walker(world, found.map, found.position, story);
    walker.instance = start.instance;
    walker.origin = start.leave;
    walker.#setGameFlags(game);
    walker.arrive(found.map, found.position);
    return walker;
  }

  clone() {
    const copy = new Walker(this.world, this.map, this.#position, this.story);
    copy.instance = this.instance;
    copy.origin = this.origin;
    return copy;
  }

  /**
   * The walker's position. If the story changes the height of their cell, their
   * height changes with it.
   * @returns {Position}
   */
  position() {
    const { x, y, height } = this.#position;
    const footing = this.stage().footing({ x, y });
    return { x, y, height: footing ? heightOn(footing, height) : height };
  }

  /** A map as the story has it. */
  stage(map = this.map) {
    return new Stage(this.world.manifest, map, this.instance, this.story);
  }

  /** Whether the game has a goal, and it is met. */
  hasMetGoal() {
    const { goal } = this.world.manifest;
    return Boolean(goal) && this.stage().allows(goal);
  }

  /** Whether the walker's own cell is blocked. */
  isStuck() {
    return !this.stage().bears(this.#position);
  }

  /**
   * Takes one step or uses one thing, and then takes any warp that this leads
   * to. If it throws `MapNotLoaded`, the walker may be changed in part.
   * @param {Input} input
   * @returns {Outcome}
   */
  act(input) {
    if (this.isStuck()) {
      return { kind: "stuck" };
    }
    if (input.step) {
      return this.#step(input.step, input);
    }
    const things = [...this.stage().thingsInReach(this.position())];
    const thing = things.find(({ id }) => id === input.use);
    return thing ? this.#use(thing, input) : { kind: "out_of_reach" };
  }

  /**
   * Where the ground lets a step end.
   * @param {Side} side
   * @returns {Step | undefined}
   */
  stepToward(side) {
    const here = this.position();
    const ahead = this.world.cellAhead(this.map, here, side);
    if (!ahead) {
      return undefined;
    }
    const { map, cell, shift, edge } = ahead;
    const to = this.stage(map).enter(cell, side, here.height);
    return to && { map, to, shift, edge };
  }

  /**
   * Comes to stand on a cell: picks up its keys, and then lets its zones act.
   * @param {MapFile} map
   * @param {Position} position
   */
  arrive(map, position) {
    this.map = map;
    this.#position = position;
    if (this.isStuck()) {
      return;
    }
    this.#pickUpKeys();
    for (const zone of this.stage().actingZonesAt(position)) {
      this.story = this.story.withFlagChanges(zone);
    }
  }

  /**
   * @param {Side} side
   * @param {Input} input
   * @returns {Outcome}
   */
  #step(side, input) {
    const step = this.stepToward(side);
    if (!step) {
      return { kind: "blocked" };
    }
    const refusal = unmet(this.stage(), step.edge?.needs);
    if (refusal) {
      return refusal;
    }
    const stage = this.stage(step.map);
    const warp = stage.warpAt(step.to);
    if (warp) {
      return this.#take(warp, stage, input);
    }
    this.arrive(step.map, step.to);
    return { kind: "walked" };
  }

  /**
   * @param {Warp} warp
   * @param {Stage} stage Of the map that the warp is on.
   * @param {Input} input
   * @returns {Outcome}
   */
  #take(warp, stage, input) {
    const id = warp.lock_id;
    const mark = id === undefined ? undefined : markOf(stage.scope, id);
    const lock = mark && this.story.unlocked.has(mark) ? undefined : warp.lock;
    const refusal =
      lacking(stage, lock ? [lock] : []) ??
      unmet(stage, warp.needs) ??
      closed(warp, input) ??
      unpickedFloor(warp, input);
    if (refusal) {
      return refusal;
    }

    this.#addKeys(costOf({ lock }, this.world.manifest), -1);
    if (mark) {
      this.story = this.story.withMember("unlocked", mark);
    }
    this.story = this.story.withFlagChanges(warp);
    return this.#pass(warp, input);
  }

  /**
   * @param {Thing} thing
   * @param {Input} input
   * @returns {Outcome}
   */
  #use(thing, input) {
    const stage = this.stage();
    const isFirstUse = !stage.isUsed(thing);
    if (!isFirstUse && worksOnce(thing)) {
      return { kind: "already_used" };
    }
    const cost = isFirstUse ? costOf(thing, this.world.manifest) : [];
    const refusal =
      lacking(stage, isFirstUse && thing.lock ? [thing.lock] : []) ??
      lacking(stage, cost) ??
      unmet(stage, thing.needs) ??
      (thing.warp && unpickedFloor(thing.warp, input));
    if (refusal) {
      return refusal;
    }

    this.#addKeys(cost, -1);
    this.#addKeys(thing.gives ?? [], 1);
    this.story = this.story.withFlagChanges(thing);
    this.story = this.story.withMember("used", markOf(stage.scope, thing.id));
    return thing.warp ? this.#pass(thing.warp, input) : { kind: "used" };
  }

  /**
   * @param {string[]} keys
   * @param {number} amount Of each.
   */
  #addKeys(keys, amount) {
    for (const key of keys) {
      this.story = this.story.withCount(key, this.story.count(key) + amount);
    }
  }

  /**
   * Goes through a warp that is open.
   * @param {Warp} warp
   * @param {Input} input
   * @returns {Outcome}
   */
  #pass(warp, input) {
    const from = this.position();
    this.#setGameFlags(input.game ?? {});
    const place = isLeave(warp) ? this.origin : namedPlace(warp, input.floor);
    const landing = place && this.world.locate(place);
    if (!landing) {
      this.arrive(this.map, from);
      return { kind: "external", warp };
    }

    if (landing.map.kind === "town") {
      this.instance = undefined;
      this.origin = undefined;
    } else {
      if (!keepsInstance(warp)) {
        this.instance = place.instance;
      }
      if (this.map.kind === "town") {
        const { x, y, height } = from;
        this.origin = { map: this.map.name, land: [x, y], height };
      }
    }
    this.arrive(landing.map, landing.position);
    return { kind: "warped", warp };
  }

  /** @param {Record<string, boolean>} values */
  #setGameFlags(values) {
    for (const [flag, value] of Object.entries(values)) {
      if (this.world.manifest.flags?.[flag] === "game") {
        this.story = this.story.withFlag(flag, value);
      }
    }
  }

  #pickUpKeys() {
    for (const [key, place] of Object.entries(this.world.manifest.keys)) {
      const liesHere = typeof place === "object" && this.#standsOn(place);
      if (liesHere && !this.story.pickedUp.has(key)) {
        this.story = this.story.withMember("pickedUp", key);
        this.#addKeys([key], 1);
      }
    }
  }

  /**
   * A place that names no instance is in all of them.
   * @param {Place} place
   */
  #standsOn({ map, instance, land: [x, y] }) {
    const own = scopeOf(this.map.name, this.instance);
    return (
      map === own.map &&
      x === this.#position.x &&
      y === this.#position.y &&
      (!instance || scopeOf(map, instance).instance === own.instance)
    );
  }
}
