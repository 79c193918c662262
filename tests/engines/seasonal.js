// A small project with seasons of its own, for the tests in engines.
import { forge, scratch, write } from "./support.js";

/** The second name has to be quoted in a scene, and escaped in an address. */
export const seasons = ["frost", "été sec"];

const ramp = (name, color) =>
  `ramps.${name} = ${JSON.stringify(Array(5).fill(color))}`;

/**
 * Nothing in the town `a` or in `oasis` is lit, so their night previews are
 * just their night atlases. The town `b` has a house.
 */
const files = {
  "kits/village/seasons/frost.toml": `${ramp("grass", "#f0f4ff")}
${ramp("wood", "#2040c0")}
props.tree.from = "props.pine"
[terrain.water]
key = { a = "blue.4" }
pixels = "a"`,
  "kits/village/seasons/été sec.toml": `${ramp("grass", "#e0c080")}
props.bush.from = "props.tree"`,
  "towns/a.toml": `size = [12, 9]
arrival = [1, 7]
areas = [{ terrain = "water", rect = [7, 5, 3, 3] }]
props = [{ kind = "tree", at = [2, 3] }, { kind = "bush", at = [6, 3] }]
edges = { east = { to = "b" }, west = { to = "oasis" } }`,
  "towns/b.toml": `size = [10, 9]
buildings = [{ id = "home", at = [2, 1], to = "room" }]`,
  "towns/oasis.toml": `size = [5, 9]\nseason = "été sec"`,
  "interiors/room.toml": "size = [8, 7]",
};

/**
 * The project, shipped with every export and previewed in every season.
 * @param {string} atlas Some `[atlas]` keys.
 */
export function shippedSeasons(atlas = "") {
  const root = write(scratch(), {
    ...files,
    "forge.toml": `seasons = ${JSON.stringify(seasons)}
start = "a"
exports = ["tiled", "godot"]
[atlas]
${atlas}`,
  });
  forge(root, "ship");
  forge(root, "town", "--scale", "1", "a", "b", "oasis", "room");
  for (const season of seasons) {
    forge(root, "town", "--scale", "1", "--season", season, "a", "b");
  }
  return root;
}

/**
 * Each map in each season, with the name of the preview that it must look like.
 * The usual look comes last, so that an engine has to go back to it.
 */
export const views = [...seasons, ""].flatMap((season) => [
  { map: "a", season, preview: season ? `a.${season}` : "a" },
  { map: "oasis", season, preview: "oasis" },
  { map: "room", season, preview: "room" },
]);
