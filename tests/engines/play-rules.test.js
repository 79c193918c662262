// The rules of the page of `forge play`, held to those of the crate `runtime`.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Stage } from "../../crates/forge/cli/play/page/rules/stage.js";
import { Story } from "../../crates/forge/cli/play/page/rules/story.js";
import { shippedCellar } from "./cellar.js";
import { checkout, copyOf, forge } from "./support.js";
import { replay, tracesOf } from "./traces.js";

const root = copyOf("tests/every-rule");
forge(root, "ship", "--quiet");
const { world, traces } = tracesOf(path.join(root, "out"));

/** Every step of every trace, with the state `before` it. */
const steps = traces.flatMap(({ state, steps }) =>
  steps.map((step, index) => ({
    ...step,
    before: steps[index - 1]?.state ?? state,
  })),
);

function replayAll() {
  for (const trace of traces) {
    replay(world, trace);
  }
}

/**
 * Whether a step has changed a part of the story.
 * @param {any} step
 * @param {string} part
 */
function changes({ before, state }, part) {
  return (
    JSON.stringify(before.story[part]) !== JSON.stringify(state.story[part])
  );
}

/** @param {any} state */
function letterUnder({ map, cell: [x, y] }) {
  return world.map(map).letters[y][x];
}

/** How far a step has gone within one map. */
function distance({ before, state }) {
  const [dx, dy] = [0, 1].map((axis) => state.cell[axis] - before.cell[axis]);
  return state.map === before.map ? Math.abs(dx) + Math.abs(dy) : 0;
}

/** What must happen in the traces, by the kind of outcome that it comes with. */
const EVENTS = {
  walked: {
    "over a ledge": (step) => distance(step) === 2,
    "onto stairs": ({ state }) => state.height === "^",
    "over a deck": ({ state }) => `${state.cell} ${state.height}` === "4,1 1",
    "under a deck": ({ state }) =>
      `${state.map} ${state.cell} ${state.height}` === "cliffs 4,1 0",
    "across an edge": ({ before, state }) => before.map !== state.map,
    "in water, with a key": ({ state }) =>
      letterUnder(state) === "w" && state.cell[0] < 2,
    "on ice": ({ state }) =>
      letterUnder(state) === "w" && !state.story.keys.swim,
    "onto a key": (step) => changes(step, "picked_up"),
    "into a zone": (step) => changes(step, "flags"),
  },
  warped: {
    "by stairs": ({ outcome }) => outcome.to.startsWith("floor:"),
    "by a lift": ({ outcome }) => outcome.to === "lift",
    "by `leave`": ({ outcome }) => outcome.to === "leave",
    "back onto a deck": ({ state }) => state.height === "1",
    "into another instance": ({ before, state }) =>
      before.instance === "west" && state.instance === "east",
    "by a ferry": ({ input }) => input.use,
    "through a lock that then stays open": (step) => changes(step, "unlocked"),
    "as a game flag changes": ({ before, state }) =>
      before.story.flags.includes("winter") !==
      state.story.flags.includes("winter"),
    "onto a blocked cell": ({ state }) => state.is_stuck,
  },
  used: {
    "for keys": (step) => changes(step, "keys"),
    "a second time": (step) => changes(step, "flags") && !changes(step, "used"),
    "across a counter": ({ input, state }) =>
      input.use === "clerk" && state.cell[1] === 4,
    "in two instances": ({ state }) =>
      state.story.used.filter(([, id]) => id === "trunk").length === 2,
    "to lift the walker": ({ before, state }) => before.height !== state.height,
    "to block the walker's cell": ({ state }) => state.is_stuck,
    "to meet the goal": ({ before, state }) =>
      state.has_met_goal && !before.has_met_goal,
  },
  external: {
    "by a warp": ({ input }) => input.step,
    "by a thing": ({ input }) => input.use,
  },
  locked: {
    "at a warp": ({ input }) => input.step,
    "at a thing": ({ input }) => input.use,
    "with one key too few": ({ outcome, state }) =>
      state.story.keys[outcome.key],
  },
  needs: {
    "at a warp": ({ outcome }) => outcome.condition.flag === "awake",
    "at an edge": ({ input, outcome }) => input.step && outcome.condition.any,
    "at a thing": ({ input }) => input.use,
  },
  closed: {
    "by day": ({ outcome }) => outcome.to === "minigame",
    "by night": ({ outcome }) => outcome.to === "inn:east",
  },
  blocked: {},
  stuck: {},
  out_of_reach: {},
  already_used: {},
  needs_floor: {},
};

test("the traces have every kind of outcome, in every way that it comes about", () => {
  const stepsByKind = new Map(Object.keys(EVENTS).map((kind) => [kind, []]));
  for (const step of steps) {
    stepsByKind.get(step.outcome.kind).push(step);
  }
  const missing = [];
  for (const [kind, ofKind] of stepsByKind) {
    for (const [how, isIt] of Object.entries({
      "": Boolean,
      ...EVENTS[kind],
    })) {
      if (!ofKind.some(isIt)) {
        missing.push(`${kind} ${how}`);
      }
    }
  }
  assert.deepEqual(missing, []);
});

test("the page's rules agree with every step of the traces", (t) => {
  replayAll();
  t.diagnostic(`${steps.length} steps`);
});

test("they agree on the sample game too", (t) => {
  const sample = tracesOf(path.join(checkout, "out"));
  let count = 0;
  for (const trace of sample.traces) {
    replay(sample.world, trace);
    count += trace.steps.length;
  }
  t.diagnostic(`${count} steps`);
  assert.ok(count > 50_000);
});

test("they agree on the ground of an interior", () => {
  const cellar = tracesOf(path.join(shippedCellar(), "out"));
  const map = cellar.world.map("a");
  const trodden = new Set();
  for (const trace of cellar.traces) {
    replay(cellar.world, trace);
    for (const { state } of trace.steps) {
      if (state.map === "a") {
        trodden.add(map.letters[state.cell[1]][state.cell[0]]);
      }
    }
  }
  for (const letter of "01^l") {
    assert.ok(trodden.has(letter), letter);
  }
});

test("a rule that is broken fails the replay", (t) => {
  const { withFlagChanges } = Story.prototype;
  const faults = [
    [Stage.prototype, "isUsed", () => false],
    [Stage.prototype, "actingZonesAt", () => []],
    [Stage.prototype, "bears", () => true],
    [
      Story.prototype,
      "withFlagChanges",
      function ({ sets, toggles }) {
        return withFlagChanges.call(this, { sets, toggles });
      },
    ],
  ];
  for (const [owner, method, broken] of faults) {
    const { mock } = t.mock.method(owner, method, broken);
    assert.throws(replayAll, assert.AssertionError, method);
    mock.restore();
  }
});
