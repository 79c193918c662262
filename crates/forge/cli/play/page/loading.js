// Loading a ship's maps and pictures, as they are needed.

/** @import { Atlas, Level, LookPictures, MapFile, MapPictures } from "./formats.js" */
import { MapNotLoaded, World } from "./rules/world.js";

/** @param {string} path */
async function get(path) {
  const response = await fetch(path);
  if (!response.ok) {
    throw new Error(`${decodeURI(path)}: ${await response.text()}`);
  }
  return response;
}

/**
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function getJson(path) {
  const response = await get(path);
  return response.json();
}

/** @param {string} path */
export async function getPicture(path) {
  const response = await get(path);
  return createImageBitmap(await response.blob());
}

/**
 * What a table has for a season, if anything.
 * @template T
 * @param {Record<string, T> | undefined} bySeason
 * @param {string} season
 */
function inSeason(bySeason, season) {
  return bySeason && Object.hasOwn(bySeason, season)
    ? bySeason[season]
    : undefined;
}

/** The maps of one ship, each loaded once. */
export class Loader {
  /**
   * The maps that have arrived.
   * @type {Map<string, Level>}
   */
  levels = new Map();

  /**
   * The maps that have been asked for.
   * @type {Map<string, Promise<Level>>}
   */
  #requests = new Map();

  /**
   * Pictures, by their paths from a map's file.
   * @type {Map<string, Promise<ImageBitmap>>}
   */
  #pictures = new Map();

  /** The season whose pictures are wanted, or "" for the usual ones. */
  #season;

  /**
   * @param {string} folder
   * @param {string} season
   * @param {Loader} [earlier] The loader of an earlier build with the same kit,
   *   whose door sheets and walking sheets are reused.
   */
  constructor(folder, season, earlier) {
    this.folder = folder;
    this.#season = season;
    this.world = getJson(`${folder}/manifest.json`).then(
      (manifest) => new World(manifest, this.levels),
    );
    if (earlier) {
      for (const [path, picture] of earlier.#pictures) {
        if (path.startsWith("../doors/") || path.startsWith("../people/")) {
          this.#pictures.set(path, picture);
        }
      }
    }
  }

  /**
   * Calls `ask`. Whenever it throws `MapNotLoaded`, loads the missing map and
   * calls it again.
   * @template T
   * @param {() => T} ask It must be safe to run again after it has thrown.
   * @returns {Promise<T>}
   */
  async withMaps(ask) {
    for (;;) {
      try {
        return ask();
      } catch (error) {
        if (!(error instanceof MapNotLoaded)) {
          throw error;
        }
        await this.level(error.map);
      }
    }
  }

  /** @param {string} name */
  level(name) {
    let request = this.#requests.get(name);
    if (!request) {
      request = this.#load(name);
      this.#requests.set(name, request);
    }
    return request;
  }

  /** @param {string} path */
  picture(path) {
    let picture = this.#pictures.get(path);
    if (!picture) {
      picture = getPicture(`${this.folder}/maps/${encodeURI(path)}`);
      this.#pictures.set(path, picture);
    }
    // A picture that fails to load is asked for again the next time.
    picture.catch(() => this.#pictures.delete(path));
    return picture;
  }

  /**
   * An atlas by day and by night, in the season that is wanted.
   * @param {Atlas} atlas
   */
  atlasPictures(atlas) {
    const { image, night } = inSeason(atlas.seasons, this.#season) ?? atlas;
    return [this.picture(image), this.picture(night)];
  }

  /**
   * Swaps the pictures of every map for those of a season, once all of them
   * have loaded. Nothing else of a map changes.
   * @param {string} season
   */
  async showSeason(season) {
    if (season === this.#season) {
      return;
    }
    this.#season = season;
    const levels = [...this.levels.values()];
    const pictures = await Promise.all(
      levels.map((level) => this.#picturesOf(level)),
    );
    if (season === this.#season) {
      for (const [index, level] of levels.entries()) {
        Object.assign(level, pictures[index]);
      }
    }
  }

  /** @param {string} name */
  async #load(name) {
    /** @type {MapFile} */
    const map = await getJson(
      `${this.folder}/maps/${encodeURIComponent(name)}.json`,
    );
    let season;
    let pictures;
    // The season may change while its pictures load.
    do {
      season = this.#season;
      pictures = await this.#picturesOf(map);
    } while (season !== this.#season);
    const level = { ...map, ...pictures };
    this.levels.set(name, level);
    return level;
  }

  /**
   * @param {MapFile} map
   * @returns {Promise<MapPictures>}
   */
  async #picturesOf(map) {
    const [byDay, byNight] = this.atlasPictures(map.atlas);
    const [day, night, sheets, lookPictures] = await Promise.all([
      byDay,
      byNight,
      this.#doorSheets(map),
      this.#lookPictures(map),
    ]);
    return { day, night, sheets, lookPictures };
  }

  /**
   * @param {MapFile} map
   * @returns {Promise<Record<string, ImageBitmap>>}
   */
  async #doorSheets(map) {
    const entries = Object.entries(map.doors).map(async ([style, door]) => [
      style,
      await this.picture(inSeason(door.seasons, this.#season) ?? door.image),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }

  /**
   * @param {MapFile} map
   * @returns {Promise<Map<string, LookPictures>>}
   */
  async #lookPictures(map) {
    const pictures = new Map();
    const loads = Object.entries(map.looks ?? {}).map(async ([name, look]) => {
      const paths = [look.image, look.night];
      const [day, night] = await Promise.all(
        paths.map((path) => this.picture(path)),
      );
      pictures.set(name, { day, night });
    });
    await Promise.all(loads);
    return pictures;
  }
}
