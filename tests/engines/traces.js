// Replaying the traces of the crate `runtime` by the page's rules.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { Walker } from "../../crates/forge/cli/play/page/rules/walker.js";
import { World } from "../../crates/forge/cli/play/page/rules/world.js";
import { binary, json } from "./support.js";

/**
 * A shipped world with all its maps, and seeded traces of play in it.
 * @param {string} out The output folder.
 * @returns {{ world: World, traces: any[] }}
 */
export function tracesOf(out) {
  const manifest = json(out, "manifest.json");
  const maps = manifest.maps.map((name) => [
    name,
    json(out, `maps/${name}.json`),
  ]);
  const walks = path.join(path.dirname(binary), "examples/walks");
  const lines = execFileSync(walks, [out], { maxBuffer: 1 << 28 }).toString();
  return {
    world: new World(manifest, new Map(maps)),
    traces: lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

/**
 * An outcome as a trace has it.
 * @param {import("../../crates/forge/cli/play/page/rules/refusals.js").Outcome} outcome
 */
function tracedOutcome(outcome) {
  return outcome.warp ? { kind: outcome.kind, to: outcome.warp.to } : outcome;
}

/**
 * A walker's state as a trace has it, but with sets for its sorted lists.
 * @param {Walker} walker
 */
function stateOf(walker) {
  const { map, instance, origin, story } = walker;
  const { x, y, height } = walker.position();
  return {
    map: map.name,
    cell: [x, y],
    height,
    instance: instance ?? null,
    origin: origin ? { map: origin.map, land: origin.land } : null,
    is_stuck: walker.isStuck(),
    has_met_goal: walker.hasMetGoal(),
    story: { ...story },
  };
}

/**
 * A state of a trace, in the form that `stateOf` gives.
 * @param {any} state
 */
function withSets(state) {
  const { flags, keys, picked_up, used, unlocked } = state.story;
  const marks = (pairs) => new Set(pairs.map((pair) => JSON.stringify(pair)));
  const story = {
    flags: new Set(flags),
    keys: new Map(Object.entries(keys)),
    pickedUp: new Set(picked_up),
    used: marks(used),
    unlocked: marks(unlocked),
  };
  return { ...state, story };
}

/**
 * Fails at the first outcome or state that is not the trace's.
 * @param {World} world
 * @param {any} trace
 */
export function replay(world, { start, game, state, steps }) {
  const walker = Walker.begin(world, start, game);
  assert.deepEqual(
    { start, game, state: stateOf(walker) },
    { start, game, state: withSets(state) },
  );
  for (const { input, outcome, state } of steps) {
    // The input is on both sides so that a failure shows it.
    const found = tracedOutcome(walker.act(input));
    assert.deepEqual(
      { input, outcome: found, state: stateOf(walker) },
      { input, outcome, state: withSets(state) },
    );
  }
}
