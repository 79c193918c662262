// An interior with terrain, heights and a story, for the tests in engines.
import { forge, scratch, write } from "./support.js";

const SETTINGS = `exports = ["tiled", "godot"]
start = "a"
[flags]
drained = "game"
[keys]
raft = { at = "town#1,0", opens = "lava" }`;

const TOWN = `size = [3, 1]
arrival = [0, 0]
warps = [{ at = [2, 0], to = "a" }]`;

// Soil and grass have letters of the plan in the kit.
const CELLAR = `size = [14, 12]
floor = "stone"
areas = [
  { height = 1, rect = [0, 0, 14, 4] },
  { terrain = "stairs", rect = [3, 4, 1, 1] },
  { terrain = "ledge", rect = [6, 4, 2, 1] },
  { terrain = "soil", rect = [0, 9, 3, 3] },
  { terrain = "grass", rect = [9, 2, 3, 1] },
  { terrain = "lava", rect = [10, 8, 4, 3] },
  { terrain = "water", rect = [0, 6, 4, 2], when = "not drained" },
]
scatter = [{ kind = "barrel", rect = [6, 6, 3, 3], density = 1 }]`;

/** @type {import("./staged.js").Stage[]} The first is a new game. */
export const cellarStages = [
  {
    flags: [],
    used: [],
    solid: [
      [2, 6],
      [2, 4],
      [11, 9],
    ],
    open: [
      [3, 4],
      [1, 10],
    ],
    warps: [[6, 11]],
  },
  {
    flags: ["drained"],
    used: [],
    solid: [[2, 4]],
    open: [[2, 6]],
    warps: [[6, 11]],
  },
];

/**
 * Previews the interior `a` in a stage, at its own size.
 * @param {string} root
 * @param {import("./staged.js").Stage} stage
 */
export function previewCellar(root, { flags }) {
  const options = flags.flatMap((flag) => ["--set", flag]);
  forge(root, "interiors", "--scale", "1", ...options);
}

/** Ships the world, previews a new game, and gives the project's folder. */
export function shippedCellar() {
  const root = write(scratch(), {
    "forge.toml": SETTINGS,
    "towns/town.toml": TOWN,
    "interiors/a.toml": CELLAR,
  });
  forge(root, "ship");
  previewCellar(root, cellarStages[0]);
  return root;
}
