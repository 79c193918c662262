// Loading a ship's maps and pictures, as they are needed.

/** @import { Level, MapFile } from "./formats.js" */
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

  /**
   * @param {string} folder
   * @param {Loader} [earlier] The loader of an earlier build with the same kit,
   *   whose door sheets are reused.
   */
  constructor(folder, earlier) {
    this.folder = folder;
    this.world = getJson(`${folder}/manifest.json`).then(
      (manifest) => new World(manifest, this.levels),
    );
    if (earlier) {
      for (const [path, picture] of earlier.#pictures) {
        if (path.startsWith("../doors/")) {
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

  /** @param {string} name */
  async #load(name) {
    /** @type {MapFile} */
    const map = await getJson(
      `${this.folder}/maps/${encodeURIComponent(name)}.json`,
    );
    const [day, night, sheets] = await Promise.all([
      this.picture(map.atlas.image),
      this.picture(map.atlas.night),
      this.#doorSheets(map),
    ]);
    const level = { ...map, day, night, sheets };
    this.levels.set(name, level);
    return level;
  }

  /**
   * @param {MapFile} map
   * @returns {Promise<Record<string, ImageBitmap>>}
   */
  async #doorSheets(map) {
    const entries = Object.entries(map.doors).map(async ([style, door]) => [
      style,
      await this.picture(door.image),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }
}
