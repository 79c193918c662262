// Playing a route that the gate has found, step by step.

/** @import { Route } from "./formats.js" */
/** @import { Game } from "./game.js" */
import { animate } from "./motion.js";
import { isRefusal } from "./rules/refusals.js";
import { Walker } from "./rules/walker.js";

/**
 * How long a replay rests after using a thing, so that the notice can be read.
 */
const USE_MS = 900;

/**
 * A route that is being played. It ends once `game.pilot`, which plays instead
 * of the player, is no longer this replay.
 */
export class Replay {
  /** How many of the steps have been taken. */
  done = 0;

  isPlaying = false;

  /**
   * Whether the next step was refused, as any step in a map made in Tiled is.
   */
  isBroken = false;

  #game;

  /**
   * Begins a new game, as the route does.
   * @param {Game} game
   * @param {Route} route
   */
  constructor(game, route) {
    this.#game = game;
    this.route = route;
    game.takeOver();
    game.pilot = this;
    this.seek(0);
  }

  get isOver() {
    return this.isBroken || this.done === this.route.play.steps.length;
  }

  /**
   * The index of the route's line that describes the step under way, or else
   * the next step.
   */
  get lineIndex() {
    const { lines } = this.route;
    const index = lines.findLastIndex((line) => line.first_step <= this.done);
    return Math.max(index, 0);
  }

  /** Plays or pauses. A replay that is over plays again from its beginning. */
  toggle() {
    if (this.isOver) {
      this.seek(0);
    }
    this.isPlaying = !this.isPlaying;
  }

  goOn() {
    if (this.isPlaying) {
      this.step();
    }
  }

  step() {
    const game = this.#game;
    this.#enqueue(async () => {
      if (!this.isOver) {
        const input = this.route.play.steps[this.done];
        this.isBroken = isRefusal(await game.perform(input));
        if (input.use !== undefined && this.isPlaying) {
          await animate(game, USE_MS);
        }
        this.done += this.isBroken ? 0 : 1;
      }
      this.isPlaying &&= !this.isOver;
    });
  }

  /**
   * Jumps, with no animation, to the state after the first `count` steps.
   * @param {number} count
   */
  seek(count) {
    const game = this.#game;
    const { entry, game: flags, steps } = this.route.play;
    this.#enqueue(async () => {
      const { world } = game.walker;
      const { start, entries = [] } = world.manifest;
      const place = entry === undefined ? start : entries[entry];
      let walker = await game.loader.withMaps(() =>
        Walker.begin(world, place, flags),
      );
      this.done = 0;
      this.isBroken = !walker;
      while (walker && !this.isOver && this.done < count) {
        walker = await this.#skip(walker);
      }
      game.jumpTo(walker ?? game.walker);
      game.facing = steps[this.done - 1]?.step ?? "south";
    });
  }

  /**
   * Takes the next step without showing it.
   * @param {Walker} before
   */
  #skip(before) {
    return this.#game.loader.withMaps(() => {
      const after = before.clone();
      this.isBroken = isRefusal(after.act(this.route.play.steps[this.done]));
      this.done += this.isBroken ? 0 : 1;
      return after;
    });
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    const game = this.#game;
    game.enqueue(() => (game.pilot === this ? task() : undefined));
  }
}
