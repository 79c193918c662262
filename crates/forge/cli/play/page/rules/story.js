// All that a play has changed, and conditions on it.

/** @import { Condition, FlagChanges, Manifest } from "../formats.js" */

/**
 * One instance of one map. Each has its own things and locks.
 * @typedef {object} Scope
 * @property {string} map
 * @property {string | null} instance In lower case, since two floors of a house
 *   may spell one instance differently.
 */

/**
 * @param {string} map
 * @param {string | undefined} instance
 * @returns {Scope}
 */
export function scopeOf(map, instance) {
  return { map, instance: instance?.toLowerCase() ?? null };
}

/**
 * The *mark* of a thing or a lock: its scope and id as one string, which a set
 * can hold.
 * @param {Scope} scope
 * @param {string | number} id
 */
export function markOf({ map, instance }, id) {
  return JSON.stringify([{ map, instance }, id]);
}

/**
 * The story so far. It is never changed: a method that would change it gives a
 * new story, and may give the same story if nothing differs.
 */
export class Story {
  /**
   * The flags that are true.
   * @type {ReadonlySet<string>}
   */
  flags = new Set();

  /**
   * How many of each key the walker holds. A key that is not listed counts 0.
   * @type {ReadonlyMap<string, number>}
   */
  keys = new Map();

  /**
   * The keys that have been picked up where they lay.
   * @type {ReadonlySet<string>}
   */
  pickedUp = new Set();

  /**
   * The marks of the things that have been used.
   * @type {ReadonlySet<string>}
   */
  used = new Set();

  /**
   * The marks of the `lock_id`s that have been unlocked.
   * @type {ReadonlySet<string>}
   */
  unlocked = new Set();

  /**
   * The story as a game begins, in which each flag that the game's own code may
   * change (a "game" flag) is false.
   * @param {Manifest} manifest
   */
  static newGame({ flags = {}, keys }) {
    const trueFlags = Object.keys(flags).filter((flag) => flags[flag] === true);
    const granted = Object.keys(keys).filter((key) => keys[key] === "game");
    return new Story().with({
      flags: new Set(trueFlags),
      keys: new Map(granted.map((key) => [key, 1])),
    });
  }

  /** @param {string} key */
  count(key) {
    return this.keys.get(key) ?? 0;
  }

  /**
   * Whether a condition holds or is left out.
   * @param {Condition | undefined} condition
   * @param {Scope} scope The scope of the things that the condition names.
   * @returns {boolean}
   */
  allows(condition, scope) {
    if (!condition) {
      return true;
    }
    if ("flag" in condition) {
      return this.flags.has(condition.flag);
    }
    if ("at_least" in condition) {
      const [key, count] = condition.at_least;
      return this.count(key) >= count;
    }
    if ("used" in condition) {
      return this.used.has(markOf(scope, condition.used));
    }
    if ("not" in condition) {
      return !this.allows(condition.not, scope);
    }
    if ("all" in condition) {
      return condition.all.every((part) => this.allows(part, scope));
    }
    return condition.any.some((part) => this.allows(part, scope));
  }

  /**
   * @param {Partial<Story>} fields
   * @returns {Story}
   */
  with(fields) {
    return Object.assign(new Story(), this, fields);
  }

  /**
   * This story with `member` added to the set `field`, or removed from it.
   * @param {"flags" | "pickedUp" | "used" | "unlocked"} field
   * @param {string} member
   * @returns {Story}
   */
  withMember(field, member, isIn = true) {
    if (this[field].has(member) === isIn) {
      return this;
    }
    const members = new Set(this[field]);
    if (isIn) {
      members.add(member);
    } else {
      members.delete(member);
    }
    return this.with({ [field]: members });
  }

  /**
   * @param {string} flag
   * @param {boolean} value
   */
  withFlag(flag, value) {
    return this.withMember("flags", flag, value);
  }

  /**
   * @param {string} key
   * @param {number} count
   */
  withCount(key, count) {
    const keys = new Map(this.keys);
    if (count > 0) {
      keys.set(key, count);
    } else {
      keys.delete(key);
    }
    return this.with({ keys });
  }

  /** @param {FlagChanges} changes */
  withFlagChanges({ sets = [], clears = [], toggles = [] }) {
    /** @type {Story} */
    let story = this;
    for (const flag of sets) {
      story = story.withFlag(flag, true);
    }
    for (const flag of clears) {
      story = story.withFlag(flag, false);
    }
    for (const flag of toggles) {
      story = story.withFlag(flag, !story.flags.has(flag));
    }
    return story;
  }
}
