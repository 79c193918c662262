// The page round the picture. Whatever came from a project goes in as text, never as markup.

/** @import { Cell, Level } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Fault } from "./overlays.js" */
import { getJson } from "./formats.js";
import { remembered } from "./rules.js";

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(id: string, text: string) => void} */
function show(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export const hour = () => element("hour").valueAsNumber;

let silence = 0;

/** @param {string} text */
export function say(text) {
  show("notice", text);
  clearTimeout(silence);
  silence = window.setTimeout(() => show("notice", ""), 2500);
}

/** Offers a lift's floors. Escape chooses none.
 * @type {(floors: string[]) => Promise<number | undefined>} */
export async function choose(floors) {
  const menu = element("choices");
  const chosen = await new Promise((resolve) => {
    const buttons = [...floors, "Stay here"].map((textContent, at) => Object.assign(document.createElement("button"), { textContent, onclick: () => resolve(at) }));
    menu.replaceChildren(...buttons);
    buttons[0].focus();
    menu.onkeydown = ({ key, target }) => {
      if (key === "Escape") resolve(floors.length);
      buttons[buttons.findIndex((button) => button === target) + Number(key === "ArrowRight") - Number(key === "ArrowLeft")]?.focus();
    };
  });
  menu.replaceChildren();
  return chosen < floors.length ? chosen : undefined;
}

/** @param {Game} game */
export function showStatus({ level, instance, at, found }) {
  show("place", `${level.name}${instance ? `:${instance}` : ""} [${at.x}, ${at.y}]`);
  show("keys", found.size ? `Keys: ${[...found].join(", ")}` : "");
  show("clock", [Math.floor(hour()), (hour() % 1) * 60].map((part) => `${part}`.padStart(2, "0")).join(":"));
}

/** @param {Fault[]} faults */
export function showFaults(faults) {
  const items = faults.map(({ severity, code, file, line, message }) => {
    const textContent = file ? `${file}:${line} ${severity}[${code}]: ${message}` : message;
    return Object.assign(document.createElement("li"), { className: severity, textContent });
  });
  element("faults").replaceChildren(...items);
}

/** @type {(level: Level) => Promise<{ at: Cell, size: Cell, what: string, source: string }[]>} */
const placesOf = remembered((level) => getJson(`places/${encodeURIComponent(level.name)}.json`).catch(() => []));

/** @type {(level: Level, cell: Cell) => Promise<void>} */
export async function describe(level, [x, y]) {
  const here = (await placesOf(level)).filter(({ at, size }) => x >= at[0] && y >= at[1] && x < at[0] + size[0] && y < at[1] + size[1]);
  const ground = level.legend[level.letters[y]?.[x]]?.is ?? "outside the map";
  show("pointed", [`[${x}, ${y}] ${ground}`, ...here.map(({ what, source }) => `${what} (${source})`)].join("   ·   "));
}
