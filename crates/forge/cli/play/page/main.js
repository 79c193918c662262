// `forge play`: polling the server for new builds.

/** @import { Diagnostic } from "./formats.js" */
/** @import { Game } from "./game.js" */
/** @import { Latest } from "./screen.js" */
import { Loader, getJson, getPicture } from "./loading.js";
import * as panel from "./panel.js";
import { chosenSeason, offerSeasons } from "./seasons.js";

/**
 * What the server tells of its newest build.
 * @typedef {object} News
 * @property {number} build Goes up with every build.
 * @property {number} good Changes with every build that has no errors other
 *   than traps.
 * @property {boolean} traps Whether that build has a trap to replay.
 * @property {number} kit Goes up when the kit changes, so that the page reloads
 *   its sprites.
 * @property {Diagnostic[]} faults
 */

/** @type {News} */
const NO_NEWS = { build: 0, good: 0, traps: false, kit: 0, faults: [] };

/** The wait before a server that did not answer is asked again. */
const RETRY_MS = 1000;

// These are most of the page's code, which loads while the first map does.
const gameModule = import("./game.js");
const screenModule = import("./screen.js");

/** @type {Game | undefined} */
export let game;

/** @type {Latest} */
const latest = { diagnostics: [], hasTraps: false };

/**
 * Begins the game on the map that the address names, or else at the start.
 * @param {Loader} loader
 */
async function beginGame(loader) {
  const name = new URLSearchParams(location.search).get("map");
  const { start, maps } = (await loader.world).manifest;
  const firstMap = name ?? start.map;
  if (maps.includes(firstMap)) {
    // A map that fails to load is reported when the game asks for it.
    loader.level(firstMap).catch(() => {});
  }
  const { Game } = await gameModule;
  return Game.begin(panel, loader, name);
}

/**
 * Moves the game to the newest world that can be played, or begins it there.
 * @param {News} news
 * @param {News} previous
 */
async function loadWorld(news, previous) {
  const hasSameKit = news.kit === previous.kit;
  const earlier = hasSameKit ? game?.loader : undefined;
  const loader = new Loader("out", chosenSeason(), earlier);
  const sheet = hasSameKit ? latest.walkerSheet : getPicture("walker.png");
  if (game) {
    await game.adopt(loader);
    latest.walkerSheet = await sheet;
  } else {
    const begun = await beginGame(loader);
    latest.walkerSheet = await sheet;
    (await screenModule).show(begun, latest);
    game = begun;
  }
  offerSeasons((await loader.world).manifest.seasons ?? []);
  latest.hasTraps = news.traps;
  // The benchmark times a save up to this event.
  dispatchEvent(new Event("world"));
}

/**
 * Long-polls the server for ever. The server answers once it has a newer build
 * than the one in the request's query.
 */
async function followBuilds() {
  let previous = NO_NEWS;
  for (;;) {
    try {
      /** @type {News} */
      const news = await getJson(`news.json?${previous.build}`);
      latest.diagnostics = news.faults;
      panel.showDiagnostics(news.faults);
      if (news.good !== previous.good) {
        await loadWorld(news, previous);
      }
      previous = news;
    } catch (error) {
      // `fetch` throws a TypeError when nothing answers.
      panel.say(
        error instanceof TypeError ? "forge play has stopped." : `${error}`,
      );
      // A restarted server numbers its builds from the beginning again.
      previous = NO_NEWS;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

followBuilds();
