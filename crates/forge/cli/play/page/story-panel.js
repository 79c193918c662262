// The story on the page: what is in reach, the goal, being stuck, and the flags
// and keys.

/** @import { Manifest, MapFile, Thing } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Story } from "./rules/story.js" */
import {
  changeDetector,
  create,
  createButton,
  element,
  input,
  setShown,
  setText,
} from "./dom.js";
import { conditionText, stuckText } from "./narration.js";
import { memoize } from "./rules/cells.js";

/**
 * A flag or a key in the panel.
 * @typedef {object} Row
 * @property {string} name
 * @property {HTMLElement} item
 * @property {(story: Story) => void} update
 */

/** With more flags and keys than this, the panel shows a search field. */
const MAX_ROWS_WITHOUT_FILTER = 12;

/** The keyboard keys that use each of the things in reach. */
const USE_KEYS = "E23456789";

/** @type {Row[]} */
let rows = [];

const isNewWorld = changeDetector();
const isNewStory = changeDetector();
const isNewWalker = changeDetector();
const areNewThings = changeDetector();

/**
 * Whether the manifest declares a story. Keys that only lie somewhere and open
 * locks do not count as one.
 * @param {Manifest} manifest
 */
function declaresStory({ goal, flags, spent, opens, keys }) {
  return (
    goal || flags || spent || opens || Object.values(keys).includes("given")
  );
}

/** @param {MapFile} map */
function findStory(map) {
  return (
    Boolean(map.things || map.changes || map.patches) ||
    map.entities.some((entity) => entity.when) ||
    map.warps.some((warp) => warp.when || warp.needs) ||
    map.edges.some((edge) => edge.needs)
  );
}

const hasStory = memoize(findStory);

/**
 * @param {string} name
 * @param {string[]} notes
 */
function createName(name, notes) {
  return create("span", {}, name, create("small", {}, notes.join(", ")));
}

/**
 * @param {Game} game
 * @param {string} flag
 * @param {boolean | "game"} start
 * @returns {Row}
 */
function createFlagRow(game, flag, start) {
  const box = create("input", { type: "checkbox", name: flag });
  box.onchange = () => {
    const { checked } = box;
    game.changeStory((story) => story.withFlag(flag, checked));
  };
  const name = createName(flag, start === "game" ? ["game"] : []);
  const item = create("li", {}, create("label", {}, name, box));
  /** @param {Story} story */
  const update = (story) => {
    box.checked = story.flags.has(flag);
    item.classList.toggle("held", box.checked);
  };
  return { name: flag, item, update };
}

/**
 * @param {Game} game
 * @param {string} key
 * @returns {Row}
 */
function createKeyRow(game, key) {
  const { keys, spent, opens = {} } = game.walker.world.manifest;
  const notes = [
    ...(keys[key] === "game" ? ["game"] : []),
    ...(spent?.includes(key) ? ["spent"] : []),
    ...(Object.hasOwn(opens, key) ? [`opens ${opens[key].join(", ")}`] : []),
  ];
  const field = create("input", { type: "number", min: "0", required: true });
  Object.assign(field, { name: key, ariaLabel: key });
  field.oninput = () => {
    const count = field.valueAsNumber;
    if (field.validity.valid) {
      game.changeStory((story) => story.withCount(key, count));
    }
  };
  field.onblur = () => update(game.walker.story);

  // Tab skips these buttons, since the arrow keys do the same in the field.
  const [fewer, more] = [-1, 1].map((amount) => {
    const button = createButton(amount < 0 ? "−" : "+", () =>
      game.changeStory((story) =>
        story.withCount(key, story.count(key) + amount),
      ),
    );
    return Object.assign(button, { tabIndex: -1 });
  });
  const name = create("label", {}, createName(key, notes));
  const item = create("li", {}, name, fewer, field, more);
  /** @param {Story} story */
  const update = (story) => {
    const count = story.count(key);
    if (field.valueAsNumber !== count) {
      field.valueAsNumber = count;
    }
    fewer.disabled = count === 0;
    item.classList.toggle("held", count > 0);
  };
  return { name: key, item, update };
}

function filterRows() {
  const wanted = input("filter").value.trim().toLowerCase();
  for (const { name, item } of rows) {
    item.hidden = !name.toLowerCase().includes(wanted);
  }
  setShown(
    "keys-title",
    element("key-values").querySelector("li:not([hidden])"),
  );
  setShown(
    "flags-title",
    element("flag-values").querySelector("li:not([hidden])"),
  );
}

/**
 * Fills the panel with what a world declares.
 * @param {Game} game
 */
function buildPanel(game) {
  const { goal, flags = {}, keys } = game.walker.world.manifest;
  setShown("goal", goal);
  setText("goal-text", goal ? conditionText(goal) : "");

  const keyRows = Object.keys(keys).map((key) => createKeyRow(game, key));
  const flagRows = Object.entries(flags).map(([flag, start]) =>
    createFlagRow(game, flag, start),
  );
  element("key-values").replaceChildren(...keyRows.map((row) => row.item));
  element("flag-values").replaceChildren(...flagRows.map((row) => row.item));
  rows = [...keyRows, ...flagRows];
  setShown("values", rows.length > 0);

  const filter = input("filter");
  filter.hidden = rows.length <= MAX_ROWS_WITHOUT_FILTER;
  filter.value = filter.hidden ? "" : filter.value;
  filter.oninput = filterRows;
  filterRows();

  element("restart").onclick = () => game.restart();
  element("stuck-restart").onclick = () => game.restart();
  element("take-back").onclick = () => game.takeBack();
}

/**
 * @param {Game} game
 * @param {Thing[]} things
 */
function showHints(game, things) {
  const buttons = things
    .slice(0, USE_KEYS.length)
    .map((thing, index) =>
      create(
        "button",
        { onclick: () => game.use(index) },
        create("kbd", {}, USE_KEYS[index]),
        `Use “${thing.id}”`,
      ),
    );
  element("hints").replaceChildren(...buttons);
}

/** @param {Game} game */
function showProgress({ walker, previous }) {
  const hasMetGoal = walker.hasMetGoal();
  setShown("won", hasMetGoal);
  setText("goal-state", hasMetGoal ? "✓ Goal met:" : "Goal:");
  element("goal").classList.toggle("met", hasMetGoal);
  const isStuck = walker.isStuck();
  setShown("stuck", isStuck);
  setText("stuck-why", isStuck ? stuckText(walker) : "");
  setShown("take-back", previous);
}

/**
 * Brings the page up to date with the story. It is called on every frame.
 * @param {Game} game
 * @param {Thing[]} usable
 * @param {boolean} hasTraps A trap is replayed from the panel, so the panel is
 *   then shown even if there is no story.
 */
export function showStory(game, usable, hasTraps) {
  const { walker, loader } = game;
  if (isNewWorld(walker.world)) {
    buildPanel(game);
  }
  if (isNewWalker(walker, hasTraps)) {
    const isShown =
      hasTraps ||
      declaresStory(walker.world.manifest) ||
      [...loader.levels.values()].some(hasStory);
    setShown("story", isShown);
    showProgress(game);
  }
  if (isNewStory(walker.story)) {
    for (const row of rows) {
      row.update(walker.story);
    }
  }
  if (areNewThings(...usable)) {
    showHints(game, usable);
  }
}
