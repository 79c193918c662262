// The controls of a replay: of the route to the goal, or of a trap.

/** @import { Route } from "./formats.js" */
/** @import { Game } from "./game.js" */
import {
  changeDetector,
  create,
  element,
  input,
  setShown,
  setText,
} from "./dom.js";
import { getJson } from "./loading.js";
import { Replay } from "./replay.js";

/** @typedef {"route" | "traps"} Kind */

/** Whether the replay that is open is of a trap. */
let isTrap = false;

const isNewWorld = changeDetector();
const isNewReplay = changeDetector();
const isNewLine = changeDetector();

/**
 * Splits a text of the gate's into nodes, with each name between backticks as a
 * `code` element.
 * @param {string} text
 */
function withNames(text) {
  const parts = text.split(/`([^`]*)`/);
  return parts.map((part, index) =>
    index % 2 ? create("code", {}, part) : part,
  );
}

/**
 * Asks the server for routes, which costs it a new search. Asks again if the
 * world has changed meanwhile.
 * @param {Game} game
 * @param {Kind} kind
 * @returns {Promise<{ routes?: Route[], reason?: string }>}
 */
async function search(game, kind) {
  const { world } = game.walker;
  const found = await getJson(`replays/${kind}.json`);
  return world === game.walker.world ? found : search(game, kind);
}

/**
 * Plays the first route of a kind.
 * @param {Game} game
 * @param {Kind} kind
 */
async function open(game, kind) {
  const button = input(`replay-${kind}`);
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Searching…" });
  try {
    const { routes, reason } = await search(game, kind);
    if (!routes) {
      game.host.say(`There is nothing to replay: ${reason}.`);
    } else {
      isTrap = kind === "traps";
      offerChoice(game, routes);
      begin(game, routes[0]);
    }
  } catch (error) {
    game.host.say(`${error}`);
  } finally {
    Object.assign(button, { disabled: false, textContent: label });
  }
}

/**
 * @param {Game} game
 * @param {Route[]} routes
 */
function offerChoice(game, routes) {
  const pick = input("replay-pick");
  pick.replaceChildren(
    ...routes.map(
      (_, index) =>
        new Option(`Trap ${index + 1} of ${routes.length}`, `${index}`),
    ),
  );
  pick.hidden = routes.length < 2;
  pick.onchange = () => begin(game, routes[Number(pick.value)]);
}

/**
 * @param {Game} game
 * @param {Route} route
 */
function begin(game, route) {
  const replay = new Replay(game, route);
  replay.isPlaying = true;
  const speed = input("replay-speed");
  const setSpeed = () => {
    game.speed = Number(speed.value);
  };
  setSpeed();
  speed.onchange = setSpeed;
  element("replay-play").onclick = () => replay.toggle();
  element("replay-rewind").onclick = () => replay.seek(0);
  element("replay-close").onclick = () => game.takeOver();
  element("replay-step").onclick = () => {
    // The first click on a replay that is playing only stops it.
    if (!replay.isPlaying) {
      replay.step();
    }
    replay.isPlaying = false;
  };
}

/** @param {Replay} replay */
function showLines(replay) {
  const { title, lines, play } = replay.route;
  element("replay-title").replaceChildren(...withNames(title));
  const fatalStep = play.steps.length - 1;
  const fatalLine = lines.findLastIndex((line) => line.first_step <= fatalStep);
  const items = lines.map((line, index) => {
    const className = isTrap && index >= fatalLine ? "fatal" : "";
    const onclick = () => replay.seek(line.first_step);
    const button = create(
      "button",
      { className, onclick },
      ...withNames(line.text),
    );
    return create("li", {}, button);
  });
  element("replay-lines").replaceChildren(...items);
}

/** @param {number} index */
function markLine(index) {
  const list = element("replay-lines");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = list.querySelectorAll("button")[index];
  if (line) {
    line.ariaCurrent = "step";
    list.scrollTop =
      line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
  }
}

/** @param {Replay} replay */
function stateText({ done, isBroken, isOver, route }) {
  const progress = `Step ${done} of ${route.play.steps.length}.`;
  if (isBroken) {
    return `${progress} The next one cannot be taken on this page.`;
  }
  if (isOver && isTrap) {
    return `${progress} That cannot be undone.`;
  }
  return progress;
}

/**
 * Brings the controls up to date. It is called on every frame.
 * @param {Game} game
 * @param {boolean} hasTraps
 */
export function showReplays(game, hasTraps) {
  const { world } = game.walker;
  if (isNewWorld(world, hasTraps)) {
    setShown("offers", world.manifest.goal || hasTraps);
    setShown("replay-route", world.manifest.goal);
    setShown("replay-traps", hasTraps);
    element("replay-route").onclick = () => open(game, "route");
    element("replay-traps").onclick = () => open(game, "traps");
  }

  const replay = game.pilot instanceof Replay ? game.pilot : undefined;
  if (isNewReplay(replay)) {
    setShown("replay", replay);
    if (replay) {
      showLines(replay);
    }
  }
  if (!replay) {
    return;
  }
  if (isNewLine(replay, replay.lineIndex)) {
    markLine(replay.lineIndex);
  }
  setText("replay-play", replay.isPlaying ? "Pause" : "Play");
  setText("replay-state", stateText(replay));
  element("replay-step").toggleAttribute("disabled", replay.isOver);
}
