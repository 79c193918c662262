// A small world with a story, and some of its stages, for the tests in engines.
import { forge, scratch, write } from "./support.js";

const SETTINGS = `exports = ["tiled", "godot"]
external = ["x"]
start = "a"
[flags]
winter = "game"
raised = false
[keys]
small = "game"
[lints]
never-happens = "allow"
no-effect = "allow"`;

// In row 6, trees with a story stand between and behind trees with none.
const TOWN = `size = [16, 12]
arrival = [0, 11]
spokes = false
areas = [
  { terrain = "water", rect = [9, 8, 4, 3], when = "not winter" },
  { height = 1, rect = [13, 0, 3, 2], when = "winter" },
]
buildings = [{ id = "inn", at = [1, 0], to = "x", when = "winter" }]
warps = [{ at = [2, 11], to = "x", when = "not winter" }]
props = [
  { kind = "flowers", at = [[1, 6], [2, 6]], when = "not winter" },
  { kind = "tree", at = [[1, 6], [5, 6]] },
  { kind = "maple", at = [3, 6], when = "not winter" },
  { kind = "table", at = [8, 6], when = "not winter" },
  { kind = "vase", at = [8, 6] },
  { kind = "lamp", at = [11, 6], when = "raised" },
  { kind = "rug", rect = [10, 5, 3, 2], when = "winter" },
  { kind = "fence", at = [[3, 9], [4, 9], [6, 9]] },
  { kind = "fence", at = [5, 9], id = "gap", lock = "small" },
  { kind = "gate", at = [8, 3], id = "gate", lock = "small" },
  { kind = "chest", at = [11, 3], id = "chest", gives = "small" },
  { kind = "lever", at = [14, 6], id = "lever", toggles = "raised" },
]
entities = [{ id = "guard", kind = "npc", at = [0, 8], solid = true, when = "not raised" }]`;

/**
 * @typedef {object} Stage
 * @property {string[]} flags Those that are true.
 * @property {string[]} used
 * @property {number[][]} solid Some cells that stop a body.
 * @property {number[][]} open Some that do not.
 * @property {number[][]} warps The cells of all the warps that are there.
 */

/** @type {Stage[]} The first is a new game. */
export const stages = [
  {
    flags: [],
    used: [],
    solid: [
      [10, 9],
      [5, 9],
      [9, 3],
      [11, 3],
      [0, 8],
      [3, 6],
    ],
    open: [
      [2, 3],
      [11, 6],
      [14, 2],
    ],
    warps: [[2, 11]],
  },
  {
    flags: ["winter", "raised"],
    used: ["gap", "gate", "chest"],
    solid: [
      [2, 3],
      [11, 6],
      [14, 2],
      [11, 3],
    ],
    open: [
      [10, 9],
      [5, 9],
      [9, 3],
      [0, 8],
      [3, 6],
      [3, 4],
    ],
    warps: [[3, 4]],
  },
];

/**
 * Previews the town `a` in a stage, at its own size.
 * @param {string} root
 * @param {Stage} stage
 */
export function preview(root, { flags, used }) {
  const options = [
    ...flags.flatMap((flag) => ["--set", flag]),
    ...used.flatMap((id) => ["--used", id]),
  ];
  forge(root, "town", "--scale", "1", ...options);
}

/** Ships the world, previews a new game, and gives the project's folder. */
export function shippedStory() {
  const root = write(scratch(), {
    "forge.toml": SETTINGS,
    "towns/a.toml": TOWN,
  });
  forge(root, "ship");
  preview(root, stages[0]);
  return root;
}
