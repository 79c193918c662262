// The page round the picture: the header, notices, a lift's floors, the
// diagnostics and the footer.

/** @import { Cell, Condition, Diagnostic, Level } from "./formats.js" */
/** @import { Game } from "./game.js" */
import { create, createButton, element, input, setText } from "./dom.js";
import { getJson } from "./loading.js";
import { covers, memoize } from "./rules/cells.js";

/**
 * Something on a map, and the line of a spec that put it there.
 * @typedef {object} PlacedEntry
 * @property {Cell} at
 * @property {[columns: number, rows: number]} size
 * @property {string} what
 * @property {string} source
 * @property {Condition | null} when
 */

/** A notice stays for this long, or longer if it has many letters. */
const NOTICE_MS = 2500;
const NOTICE_MS_PER_LETTER = 70;

export function hour() {
  return input("hour").valueAsNumber;
}

let noticeTimer = 0;

/**
 * Shows a notice for a moment.
 * @param {string} text
 */
export function say(text) {
  setText("notice", text);
  clearTimeout(noticeTimer);
  const ms = Math.max(NOTICE_MS, text.length * NOTICE_MS_PER_LETTER);
  noticeTimer = window.setTimeout(() => setText("notice", ""), ms);
}

/** Whether a lift's floors are on offer. */
export function isChoosing() {
  return element("choices").hasChildNodes();
}

/**
 * Offers a lift's floors, and waits for a click or a key.
 * @param {string[]} floors
 * @returns {Promise<number | undefined>} The index of the floor, or `undefined`
 *   to stay.
 */
export function choose(floors) {
  const menu = element("choices");
  return new Promise((resolve) => {
    /** @param {number | undefined} index */
    function close(index) {
      menu.replaceChildren();
      resolve(index);
    }

    const buttons = floors.map((floor, index) =>
      createButton(floor, () => close(index)),
    );
    buttons.push(createButton("Stay here", () => close(undefined)));
    menu.replaceChildren(...buttons);
    buttons[0].focus();
    menu.onkeydown = (event) => {
      const focused = buttons.findIndex((button) => button === event.target);
      if (event.key === "Escape") {
        close(undefined);
      } else if (event.key === "ArrowRight") {
        buttons[focused + 1]?.focus();
      } else if (event.key === "ArrowLeft") {
        buttons[focused - 1]?.focus();
      }
    };
  });
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}

/**
 * The keys that the walker holds, except those that the game grants.
 * @param {Game} game
 */
function heldKeys({ walker }) {
  const held = [];
  for (const [key, count] of walker.story.keys) {
    if (walker.world.manifest.keys[key] !== "game") {
      held.push(count > 1 ? `${key} × ${count}` : key);
    }
  }
  return held;
}

/** @param {Game} game */
export function showStatus(game) {
  const { level, walker, at } = game;
  const { instance } = walker;
  const name = instance ? `${level.name}:${instance}` : level.name;
  setText("place", `${name} [${at.x}, ${at.y}]`);
  const keys = heldKeys(game);
  setText("keys", keys.length > 0 ? `Keys: ${keys.join(", ")}` : "");
  const minutes = (hour() % 1) * 60;
  setText("clock", `${twoDigits(Math.floor(hour()))}:${twoDigits(minutes)}`);
}

/** @param {Diagnostic} diagnostic */
function createListItem({ severity, code, file, line, message }) {
  const text = file
    ? `${file}:${line} ${severity}[${code}]: ${message}`
    : message;
  return create("li", { className: severity }, text);
}

/** @param {Diagnostic[]} diagnostics */
export function showDiagnostics(diagnostics) {
  element("faults").replaceChildren(...diagnostics.map(createListItem));
}

/**
 * @param {Level} level
 * @returns {Promise<PlacedEntry[]>}
 */
function fetchEntries(level) {
  const path = `places/${encodeURIComponent(level.name)}.json`;
  return getJson(path).catch(() => []);
}

const entriesOf = memoize(fetchEntries);

/**
 * Tells in the footer what is on a cell.
 * @param {Game} game
 * @param {Cell} cell
 */
export async function describe(game, [x, y]) {
  const { level } = game;
  const stage = game.stage();
  const footing = stage.footing({ x, y });
  const ground = footing ? level.legend[footing.letter].is : "outside the map";
  // A solid entity is listed as an object too.
  const parts = new Set([`[${x}, ${y}] ${ground}`]);
  for (const entry of await entriesOf(level)) {
    if (covers(entry, { x, y }) && stage.allows(entry.when ?? undefined)) {
      parts.add(`${entry.what} (${entry.source})`);
    }
  }
  setText("pointed", [...parts].join("\u2003·\u2003"));
}
