// The game on the page. It hands inputs to the rules, one at a time, and shows
// what comes of them.

/** @import { Cell, Input, Level, Side, Warp } from "./formats.js" */
/** @import { Loader } from "./loading.js" */
/** @import { Turn } from "./narration.js" */
/** @import { Story } from "./rules/story.js" */
/** @import { Outcome } from "./rules/refusals.js" */
/** @import { Walker } from "./rules/walker.js" */
import { atRest, passWarp, slide } from "./motion.js";
import { narrate } from "./narration.js";
import { shortestPath } from "./paths.js";
import { carriedOver, newWalker } from "./placing.js";
import { neighbor } from "./rules/cells.js";
import { hasUseLeft, sideToward, thingsInOrder } from "./usable.js";

/**
 * What the game needs of the page round it.
 * @typedef {object} Host
 * @property {() => number} hour
 * @property {(text: string) => void} say
 * @property {(floors: string[]) => Promise<number | undefined>} choose
 */

/**
 * An autopilot, such as a replay. It plays until the player gives any input.
 * @typedef {{ goOn: () => void, toggle: () => void }} Pilot
 */

export class Game {
  /** @type {Side} */
  facing = "south";

  motion = atRest();

  /** @type {{ warp: Warp, frame: number } | undefined} */
  door;

  /**
   * The id of the thing that the walker has used, until they next step.
   * @type {string | undefined}
   */
  addressed;

  speed = 1;

  /**
   * What the player has asked for and is yet to be done, such as a walk to a
   * clicked cell.
   * @type {Input[]}
   */
  plan = [];

  /** @type {Pilot | undefined} */
  pilot;

  /**
   * The walker before the last change to the story, so that the change can be
   * undone.
   * @type {Walker | undefined}
   */
  previous;

  #tasks = Promise.resolve();
  #taskCount = 0;
  #firstMap;

  /**
   * @param {Host} host
   * @param {Loader} loader
   * @param {Walker} walker It is never changed: a change is made to a clone.
   * @param {string | null} firstMap
   */
  constructor(host, loader, walker, firstMap) {
    this.host = host;
    this.loader = loader;
    this.#firstMap = firstMap;
    this.walker = walker;
    // On the way through a warp, the map and position that are shown differ
    // from the walker's own.
    this.level = /** @type {Level} */ (walker.map);
    this.at = walker.position();
    this.show(walker);
  }

  /**
   * A game at the world's start, or on the map that is named.
   * @param {Host} host
   * @param {Loader} loader
   * @param {string | null} name
   */
  static async begin(host, loader, name) {
    return new Game(host, loader, await newWalker(loader, name), name);
  }

  /** Whether a step, a warp or the like is under way. */
  get isBusy() {
    return this.#taskCount > 0;
  }

  /** The map on the screen, as the story has it. */
  stage() {
    return this.walker.stage(this.level);
  }

  /** The things that are worth using from here, the likeliest first. */
  usableThings() {
    const { walker } = this;
    const isAway =
      this.door || this.motion.dark > 0 || this.level !== walker.map;
    if (isAway || !walker.map.things || walker.isStuck()) {
      return [];
    }
    const stage = walker.stage();
    const things = thingsInOrder(walker, this.facing);
    return things.filter((thing) => hasUseLeft(stage, thing));
  }

  /**
   * Runs a task once those before it have ended. An error becomes a notice.
   * @param {() => Promise<void> | void} task
   */
  enqueue(task) {
    this.#taskCount += 1;
    this.#tasks = this.#tasks
      .then(task)
      .catch((error) => {
        this.takeOver();
        this.host.say(`${error}`);
      })
      .then(() => {
        this.motion = atRest();
        this.door = undefined;
        this.show(this.walker);
        this.#taskCount -= 1;
      });
    return this.#tasks;
  }

  /**
   * Makes a walker the one that is played.
   * @param {Walker} walker
   */
  show(walker) {
    this.walker = walker;
    this.level = /** @type {Level} */ (walker.map);
    this.at = walker.position();
    for (const edge of walker.map.edges) {
      // A town that fails to load is reported only when the walker steps into
      // it.
      this.loader.level(edge.map).catch(() => {});
    }
  }

  /**
   * Ends any replay, and has the walker do what the player asks.
   * @param {Input[]} plan
   */
  takeOver(plan = []) {
    this.plan = plan;
    this.pilot = undefined;
    this.speed = 1;
  }

  /**
   * Starts whatever comes next.
   * @param {Side | undefined} heldSide The direction of a key that is held
   *   down.
   */
  goOn(heldSide) {
    if (this.pilot) {
      this.pilot.goOn();
      return;
    }
    const input = this.plan.shift() ?? (heldSide && { step: heldSide });
    if (input) {
      const { plan } = this;
      const hour = Math.floor(this.host.hour());
      this.enqueue(async () => {
        const outcome = await this.perform({ ...input, hour });
        if (outcome.kind !== "walked") {
          // The rest of the plan assumed that this input would be a plain step.
          plan.length = 0;
        }
      });
    }
  }

  /**
   * Uses one of the usable things.
   * @param {number} index
   */
  use(index) {
    this.takeOver();
    this.enqueue(() => {
      // With nothing usable, a used-up thing is tried, so that the player is
      // told why nothing happens.
      const [nearest] = thingsInOrder(this.walker, this.facing);
      const thing = this.usableThings()[index] ?? (index === 0 && nearest);
      if (thing) {
        this.plan.unshift({ use: thing.id });
      } else if (index === 0 && this.level.things) {
        this.host.say("There is nothing to use here.");
      }
    });
  }

  /**
   * Walks to a cell of this map. If a thing blocks the cell, it walks up to the
   * thing and uses it.
   * @param {Cell} cell
   */
  walkTo([x, y]) {
    const stage = this.stage();
    const [thing] = stage.bears({ x, y }) ? [] : stage.thingsAt({ x, y });
    const path = shortestPath(stage, this.at, (at) =>
      thing
        ? !stage.warpAt(at) && stage.thingsInReach(at).has(thing)
        : at.x === x && at.y === y,
    );
    if (!path) {
      this.takeOver();
      this.host.say("There is no way to walk there.");
      return;
    }
    const steps = path.map((step) => ({ step }));
    this.takeOver(thing ? [...steps, { use: thing.id }] : steps);
  }

  /**
   * Changes the story by hand, with nothing else happening.
   * @param {(story: Story) => Story} change
   */
  changeStory(change) {
    this.takeOver();
    this.enqueue(() => {
      this.previous = this.walker;
      this.walker = this.walker.clone();
      this.walker.story = change(this.walker.story);
    });
  }

  takeBack() {
    this.takeOver();
    this.enqueue(() => this.jumpTo(this.previous ?? this.walker));
  }

  restart() {
    this.takeOver();
    this.enqueue(async () => {
      this.jumpTo(await newWalker(this.loader, this.#firstMap));
      this.facing = "south";
    });
  }

  /**
   * Replaces the walker with an unrelated one, as on a restart, and clears the
   * undo and the notice.
   * @param {Walker} walker
   */
  jumpTo(walker) {
    this.previous = undefined;
    this.addressed = undefined;
    this.host.say("");
    this.show(walker);
  }

  /**
   * Continues the game in a newer build of the same world.
   * @param {Loader} loader
   */
  async adopt(loader) {
    // The atlases are requested first, so that they load alongside the map
    // instead of after it. Until the map has loaded, play goes on in the old
    // world.
    const { name, atlas } = this.level;
    loader.atlasPictures(atlas);
    await Promise.all([loader.world, loader.level(name).catch(() => {})]);

    await this.enqueue(async () => {
      const walker = await carriedOver(this.walker, loader);
      this.loader = loader;
      this.previous = undefined;
      this.show(walker);
      // The route that is being replayed was found in the old world.
      if (this.pilot) {
        this.takeOver();
        this.host.say("The world has changed, which ends the replay.");
      }
    });
  }

  /**
   * Carries out an input, within a task. At a lift, the player is asked for a
   * floor if the input names none.
   * @param {Input} input
   * @returns {Promise<Outcome>}
   */
  async perform(input) {
    const turn = await this.loader.withMaps(() => this.#try(input));
    const { before, after, outcome, thing, step } = turn;
    this.addressed = outcome.kind === "warped" ? undefined : thing?.id;
    if (input.step) {
      this.facing = input.step;
    } else if (thing) {
      this.facing = sideToward(before, this.facing, thing);
    }
    if (outcome.kind === "needs_floor") {
      const floor = await this.host.choose(
        outcome.floors.map(({ map }) => map),
      );
      return floor === undefined ? outcome : this.perform({ ...input, floor });
    }

    const land = () => {
      if (
        after.story !== before.story ||
        after.isStuck() !== before.isStuck()
      ) {
        this.previous = before;
      }
      this.show(after);
      const text = narrate(turn);
      if (text) {
        this.host.say(text);
      }
    };
    if (outcome.kind === "warped") {
      await passWarp(this, outcome.warp, step, land);
    } else {
      land();
    }
    if (outcome.kind === "walked" && step) {
      await slide(this, before.position(), step);
    }
    return outcome;
  }

  /**
   * @param {Input} input
   * @returns {Turn}
   */
  #try(input) {
    const before = this.walker;
    const after = before.clone();
    const outcome = after.act(input);
    if (input.step) {
      const ahead = neighbor(before.position(), input.step);
      const step = before.stepToward(input.step);
      return { before, after, outcome, ahead, step };
    }
    const thing = before.map.things?.find(({ id }) => id === input.use);
    return { before, after, outcome, thing };
  }
}
