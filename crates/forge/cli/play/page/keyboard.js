// The keys that walk, use and turn the season. They are matched by their
// physical place on the keyboard, whatever its layout.

/** @import { Side } from "./formats.js" */
/** @import { Game } from "./game.js" */
import { isChoosing } from "./panel.js";
import { turnSeason } from "./seasons.js";

/** @type {Record<string, Side>} */
const SIDES_BY_KEY = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
  KeyW: "north",
  KeyD: "east",
  KeyS: "south",
  KeyA: "west",
};

/**
 * The keys that are down, the newest last.
 * @type {string[]}
 */
let heldKeys = [];

/** @returns {Side | undefined} The direction of the newest key that is down. */
export function heldSide() {
  return SIDES_BY_KEY[heldKeys.at(-1) ?? ""];
}

/**
 * The index of the usable thing that a key uses. E and the space bar use the
 * first thing, and the digit N uses the Nth.
 * @param {string} code
 */
function thingIndexOf(code) {
  if (code === "KeyE" || code === "Space") {
    return 0;
  }
  const digit = code.match(/^Digit([1-9])$/)?.[1];
  return digit ? Number(digit) - 1 : undefined;
}

/**
 * Whether the control that has the focus has a use of its own for a key.
 * @param {string} code
 */
function isForControl(code) {
  let controls = "[type=search]";
  if (code === "Space") {
    controls = "button, input, select";
  } else if (!code.startsWith("Key")) {
    controls += ", [type=number], [type=range], select";
  }
  return document.activeElement?.matches(controls);
}

/** @param {KeyboardEvent} event */
function release(event) {
  heldKeys = heldKeys.filter((code) => code !== event.code);
}

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function press(game, event) {
  const { code, target, repeat } = event;
  if (code === "Escape" && target instanceof HTMLElement) {
    target.blur();
  }
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (hasModifier || isChoosing() || isForControl(code)) {
    return;
  }
  const step = SIDES_BY_KEY[code];
  const thingIndex = thingIndexOf(code);
  if (step) {
    event.preventDefault();
    release(event);
    heldKeys.push(code);
    // The step is queued now, since a tap may be over before the next frame.
    if (!repeat) {
      game.takeOver([{ step }]);
    }
  } else if (thingIndex !== undefined) {
    event.preventDefault();
    if (repeat) {
      return;
    }
    if (code === "Space" && game.pilot) {
      game.pilot.toggle();
    } else {
      game.use(thingIndex);
    }
  } else if (code === "KeyT" && !repeat) {
    event.preventDefault();
    turnSeason();
  }
}

/**
 * Takes the focus off a control that was clicked with the mouse, so that keys
 * move the walker again. A control that was reached with Tab keeps the focus,
 * as does a text field.
 * @param {MouseEvent} event
 */
function giveKeysBack({ detail: clicks }) {
  const control = document.activeElement;
  const isClicked = control?.matches("button, [type=checkbox], [type=range]");
  if (clicks > 0 && isClicked && !isChoosing()) {
    /** @type {HTMLElement} */ (control).blur();
  }
}

/** @param {Game} game */
export function listenToKeys(game) {
  addEventListener("keydown", (event) => press(game, event));
  addEventListener("keyup", release);
  addEventListener("click", giveKeysBack);
  addEventListener("blur", () => {
    heldKeys = [];
  });
}
