// Putting into words what came of an input, and what a condition says.

/** @import { Condition, Thing, Warp } from "./formats.js" */
/** @import { Stage } from "./rules/stage.js" */
/** @import { Outcome } from "./rules/refusals.js" */
/** @import { Step, Walker } from "./rules/walker.js" */
/** @import { Point } from "./rules/cells.js" */
import { covers } from "./rules/cells.js";
import { costOf, isLeave } from "./rules/passages.js";

/**
 * An input that has been tried.
 * @typedef {object} Turn
 * @property {Walker} before
 * @property {Walker} after
 * @property {Outcome} outcome
 * @property {Thing} [thing] The thing that was to be used.
 * @property {Point} [ahead] The cell that a step aimed at.
 * @property {Step} [step] Where the ground let that step end.
 */

const LIST = new Intl.ListFormat("en-GB");

/** @param {string} name */
function quoted(name) {
  return `“${name}”`;
}

/**
 * Names in a list. A name that occurs more than once is shown once, with its
 * count.
 * @param {string[]} names
 */
function listed(names) {
  const parts = [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return count > 1 ? `${quoted(name)} × ${count}` : quoted(name);
  });
  return LIST.format(parts);
}

/**
 * A condition as it would be written in a spec.
 * @param {Condition} condition
 * @returns {string}
 */
export function conditionText(condition) {
  if ("flag" in condition) {
    return condition.flag;
  }
  if ("at_least" in condition) {
    const [key, count] = condition.at_least;
    return count === 1 ? key : `${key} >= ${count}`;
  }
  if ("used" in condition) {
    return `${condition.used} is used`;
  }
  if ("not" in condition) {
    const inner = condition.not;
    if ("at_least" in inner && inner.at_least[1] !== 1) {
      return `${inner.at_least[0]} < ${inner.at_least[1]}`;
    }
    return `not ${operandText(inner)}`;
  }
  if ("any" in condition) {
    return condition.any.map(operandText).join(" or ");
  }
  return (
    equalityText(condition) ?? condition.all.map(operandText).join(" and ")
  );
}

/** @param {Condition} condition */
function operandText(condition) {
  const isJoined = "all" in condition || "any" in condition;
  const text = conditionText(condition);
  return isJoined && !equalityText(condition) ? `(${text})` : text;
}

/**
 * Gives `KEY == N` if the condition is the pair of bounds that such a test
 * ships as, and else `undefined`.
 * @param {Condition} condition
 */
function equalityText(condition) {
  if (!("all" in condition) || condition.all.length !== 2) {
    return undefined;
  }
  const [lower, upper] = condition.all;
  if (!("at_least" in lower && "not" in upper && "at_least" in upper.not)) {
    return undefined;
  }
  const [key, count] = lower.at_least;
  const [otherKey, limit] = upper.not.at_least;
  const isExact = key === otherKey && limit === count + 1;
  return isExact ? `${key} == ${count}` : undefined;
}

/**
 * A phrase for each flag or key whose value keeps a condition from evaluating
 * to `wanted`.
 * @param {Condition} condition
 * @param {boolean} wanted
 * @param {Stage} stage
 * @returns {string[]}
 */
function obstacles(condition, wanted, stage) {
  if (stage.allows(condition) === wanted || "used" in condition) {
    return [];
  }
  if ("flag" in condition) {
    return [`${condition.flag} is ${!wanted}`];
  }
  if ("at_least" in condition) {
    const [key] = condition.at_least;
    return [`${key} is ${stage.story.count(key)}`];
  }
  if ("not" in condition) {
    return obstacles(condition.not, !wanted, stage);
  }
  const parts = "all" in condition ? condition.all : condition.any;
  return parts.flatMap((part) => obstacles(part, wanted, stage));
}

/**
 * @param {Turn} turn
 * @param {Condition} condition
 */
function needsText({ before, thing, step }, condition) {
  const stage = before.stage(step?.map);
  let subject = thing && quoted(thing.id);
  if (step) {
    const isEdge = step.edge?.needs === condition;
    const to = isEdge ? step.map.name : stage.warpAt(step.to)?.to;
    subject = `The way to ${quoted(to ?? "")}`;
  }
  const values = LIST.format(new Set(obstacles(condition, true, stage)));
  return `${subject} needs ${quoted(conditionText(condition))}, but ${values}.`;
}

/**
 * @param {Turn} turn
 * @param {string} key
 */
function lockedText({ before, thing }, key) {
  if (!thing) {
    return `Locked: it needs the key ${quoted(key)}.`;
  }
  const held = before.story.count(key);
  if (thing.lock === key && held === 0) {
    return `${quoted(thing.id)} is locked: it needs the key ${quoted(key)}.`;
  }
  const cost = costOf(thing, before.world.manifest);
  const wanted = listed(cost.filter((other) => other === key));
  return `${quoted(thing.id)} takes ${wanted}, but you have ${held || "none"}.`;
}

/**
 * The entity or object that a condition has put on a cell, if it has an id.
 * @param {Stage} stage
 * @param {Point} cell
 */
function blockerOn(stage, cell) {
  const { entities, objects } = stage.map;
  const onCell = [
    ...entities.filter(
      ({ solid, at }) => solid && at[0] === cell.x && at[1] === cell.y,
    ),
    ...objects.filter((object) => object.when && covers(object, cell)),
  ];
  for (const { id, when } of onCell) {
    if (id && when && stage.allows(when)) {
      return { id, when };
    }
  }
  return undefined;
}

/**
 * Says what is in the way, if a condition has put it there. A thing gets no
 * text here, since using the thing gives its own message.
 * @param {Turn} turn
 */
function blockedText({ before, ahead }) {
  const stage = before.stage();
  if (!ahead || stage.bears(ahead) || stage.thingsAt(ahead).length > 0) {
    return "";
  }
  const blocker = blockerOn(stage, ahead);
  return blocker
    ? `${quoted(blocker.id)} is here while ${quoted(conditionText(blocker.when))}.`
    : "";
}

/**
 * Why a walker is stuck.
 * @param {Walker} walker
 */
export function stuckText(walker) {
  const stage = walker.stage();
  const at = walker.position();
  const blocker = blockerOn(stage, at);
  if (blocker) {
    return `${quoted(blocker.id)} blocks the walker's own cell.`;
  }
  const ground = walker.map.legend[stage.footing(at)?.letter ?? ""]?.is;
  return `the walker's own cell is blocked (${ground}).`;
}

/**
 * @param {Turn} turn
 * @param {Warp} warp
 */
function externalText({ before: { origin } }, warp) {
  const to = isLeave(warp) ? origin?.map : warp.to;
  if (to === undefined) {
    return "No door leads here yet, so there is nowhere to leave for.";
  }
  return `This leads to ${quoted(to)}, which is the game's to show.`;
}

/**
 * What the lock of a thing or a warp has done as it opened.
 * @param {string} subject
 * @param {string} lock
 * @param {Walker} walker
 */
function openedText(subject, lock, { world }) {
  const isSpent = costOf({ lock }, world.manifest).length > 0;
  const end = isSpent ? ", which is used up." : ".";
  return `Opened ${subject} with ${quoted(lock)}${end}`;
}

/**
 * What an input that was not refused has done, a sentence for each effect.
 * @param {Turn} turn
 */
function effects({ before, after, outcome, thing }) {
  const sentences = [];
  const isFirstUse = thing && !before.stage().isUsed(thing);
  if (isFirstUse && thing.lock) {
    sentences.push(openedText(quoted(thing.id), thing.lock, before));
  } else if (thing) {
    sentences.push(`Used ${quoted(thing.id)}.`);
  } else if ("warp" in outcome && outcome.warp.lock) {
    if (after.story.unlocked !== before.story.unlocked) {
      sentences.push(openedText("the way", outcome.warp.lock, before));
    }
  }

  const [was, is] = [before.story, after.story];
  const namesByVerb = {
    "Handed over": thing?.takes ?? [],
    Received: thing?.gives ?? [],
    "Found the key": [...is.pickedUp].filter((key) => !was.pickedUp.has(key)),
    Set: [...is.flags].filter((flag) => !was.flags.has(flag)),
    Cleared: [...was.flags].filter((flag) => !is.flags.has(flag)),
  };
  for (const [verb, names] of Object.entries(namesByVerb)) {
    if (names.length > 0) {
      sentences.push(`${verb} ${listed(names)}.`);
    }
  }
  return sentences;
}

/**
 * @param {Turn} turn
 * @returns {string} It is empty if there is nothing to tell.
 */
export function narrate(turn) {
  const { outcome, thing } = turn;
  switch (outcome.kind) {
    case "walked":
    case "warped":
    case "used":
      return effects(turn).join(" ");
    case "external":
      return [...effects(turn), externalText(turn, outcome.warp)].join(" ");
    case "blocked":
      return blockedText(turn);
    case "out_of_reach":
      return "There is nothing to use here.";
    case "already_used":
      return `${quoted(thing?.id ?? "")} has been used, and works only once.`;
    case "locked":
      return lockedText(turn, outcome.key);
    case "needs":
      return needsText(turn, outcome.condition);
    case "closed":
      return `Closed: it is open from ${outcome.warp.hours?.join(" to ")}.`;
    case "stuck":
    case "needs_floor":
      return "";
  }
}
