// `forge play`: input, the frame loop, and news of saves.

/** @import { Cell, Side } from "./formats.js" */
/** @import { Fault } from "./overlays.js" */
import { World, getJson, getPicture } from "./formats.js";
import { camera, drawFrame } from "./frame.js";
import { Game } from "./game.js";
import { drawOverlays } from "./overlays.js";
import * as panel from "./panel.js";

/** By the key's place on the keyboard. @type {Record<string, Side>} */
const KEYS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west", KeyW: "north", KeyD: "east", KeyS: "south", KeyA: "west" };

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Game | undefined} */
export let game;
/** @type {ImageBitmap} */
let sheet;
/** @type {Fault[]} */
let faults = [];
/** The keys that are down, the newest last. @type {string[]} */
let held = [];
/** In the canvas's pixels. @type {Cell | undefined} */
let pointer;
/** What the last frame was drawn from. @type {unknown[]} */
let drawn = [];

/** A whole number of the screen's own pixels, so that the art stays crisp. */
const zoom = () => Math.max(Math.round(Math.min(panel.element("zoom").valueAsNumber || 1, 8) * devicePixelRatio), 1);

/** @param {Game} game */
const viewOf = (game) => camera(game, Math.ceil(canvas.width / zoom()), Math.ceil(canvas.height / zoom()));

/** @param {Game} game @returns {Cell | undefined} */
function pointed(game) {
  const { x, y } = viewOf(game);
  return pointer && [Math.floor((x + pointer[0] / zoom()) / game.level.tile), Math.floor((y + pointer[1] / zoom()) / game.level.tile)];
}

/** @param {number} now */
function tick(now) {
  requestAnimationFrame(tick);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  if (!game) return;
  const side = game.isBusy ? undefined : (game.route.shift() ?? KEYS[held.at(-1) ?? ""]);
  if (side) game.move(side);

  const view = viewOf(game);
  const [letters, heights, reach] = ["letters", "heights", "reach"].map((id) => panel.element(id).checked);
  // At rest only tiles move. Drawing no more than that leaves the machine to the editor and the next build.
  const moving = [...new Set(game.level.animations.map(({ ms }) => ms)).add(250)].map((ms) => Math.floor(now / ms));
  const seen = [game.level, game.at, game.facing, game.isBusy && now, game.world.levels.size, sheet, faults, pointer, panel.hour(), zoom(), width, height, letters, heights, reach, ...moving];
  if (seen.every((part, at) => part === drawn[at])) return;
  drawn = seen;
  pen.reset();
  Object.assign(pen, { imageSmoothingEnabled: false, globalAlpha: 1 - game.look.dark });
  pen.drawImage(drawFrame(game, sheet, view, panel.hour(), now), 0, 0, view.width * zoom(), view.height * zoom());
  drawOverlays(pen, game, view, zoom(), { letters, heights, reach, faults, pointed: pointed(game) });
  panel.showStatus(game);
}

async function listen() {
  for (let build = 0, good = 0, kit = 0; ; ) {
    try {
      const news = await getJson(`news.json?${build}`);
      panel.showFaults((faults = news.faults));
      if (news.good !== good) {
        const world = new World("out", news.kit === kit ? game?.world : undefined);
        const walker = news.kit === kit ? sheet : getPicture("walker.png");
        await game?.adopt(world);
        sheet = await walker;
        game ??= await Game.begin(panel, world, new URLSearchParams(location.search).get("map"));
        dispatchEvent(new Event("world"));
      }
      ({ build, good, kit } = news);
    } catch (error) {
      panel.say(error instanceof TypeError ? "forge play has stopped." : `${error}`);
      // Whatever answers next may count its builds anew.
      [build, good, kit] = [0, 0, 0];
      await new Promise((later) => setTimeout(later, 1000));
    }
  }
}

addEventListener("keydown", (event) => {
  if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey || panel.element("choices").firstChild) return;
  // A control that was reached with Tab keeps its arrow keys.
  if (document.activeElement?.matches("#hour, #zoom") && event.code.startsWith("Arrow")) return;
  event.preventDefault();
  held = [...held.filter((code) => code !== event.code), event.code];
  // A tap may be over before the next frame.
  if (game && !event.repeat) game.route = [KEYS[event.code]];
});
addEventListener("keyup", (event) => (held = held.filter((code) => code !== event.code)));
addEventListener("blur", () => (held = []));
panel.element("hour").onpointerup = () => panel.element("hour").blur();
canvas.onpointermove = canvas.onpointerdown = (/** @type {PointerEvent} */ event) => {
  pointer = [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
  const cell = game && pointed(game);
  if (!game || !cell) return;
  panel.describe(game.level, cell);
  if (event.type === "pointerdown") game.walkTo(cell);
};
canvas.onpointerleave = () => (pointer = undefined);
requestAnimationFrame(tick);
listen();
