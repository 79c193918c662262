// The shipped formats, as docs/output.md describes them, and loading them.

/** @typedef {[number, number]} Cell */
/** @typedef {"north" | "east" | "south" | "west"} Side */
/** @typedef {{ map: string, land: Cell, instance?: string, leave?: Place }} Place */
/** @typedef {{ start: Place, keys: Record<string, "game" | Place>, maps: string[] }} Manifest */
/** @typedef {{ kind: string, base: number, height?: number, cells: [number, number, number][] }} Thing */
/**
 * @typedef {Partial<Place> & {
 *   at: Cell, to: string, door?: string, facing?: Side, choices?: Place[], lock?: string, hours?: [number, number]
 * }} Warp
 */
/**
 * @typedef {object} MapFile
 * @property {string} name
 * @property {"town" | "interior"} kind
 * @property {Cell} size
 * @property {number} tile
 * @property {string[]} letters
 * @property {Record<string, { is: string, walk: boolean, jump?: Side }>} legend
 * @property {string[]} [heights]
 * @property {{ image: string, night: string, columns: number, margin: number, spacing: number }} atlas
 * @property {number[][]} ground
 * @property {Thing[]} objects
 * @property {[number, number, number, number][]} windows
 * @property {{ at: Cell, radius: number }[]} lights
 * @property {{ tile: number, frames: number[], ms: number }[]} animations
 * @property {Warp[]} warps
 * @property {Record<string, { image: string, frames: number, ms: number }>} doors
 * @property {{ side: Side, map: string, offset: number }[]} edges
 * @property {Record<string, Cell>} spots
 * @property {{ id: string, at: Cell }[]} entities
 */
/** @typedef {MapFile & { day: ImageBitmap, night: ImageBitmap, sheets: Record<string, ImageBitmap> }} Level */

/** @param {string} path */
async function get(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${decodeURI(path)}: ${await response.text()}`);
  return response;
}

/** @type {(path: string) => Promise<any>} */
export const getJson = async (path) => (await get(path)).json();

/** @type {(path: string) => Promise<ImageBitmap>} */
export const getPicture = async (path) => createImageBitmap(await (await get(path)).blob());

/** The maps of one ship, each loaded once. */
export class World {
  /** @type {Map<string, Promise<Level>>} */
  #asked = new Map();
  /** Those that have arrived. @type {Map<string, Level>} */
  levels = new Map();

  /** By their paths from a map's file. @type {Map<string, Promise<ImageBitmap>>} */
  #pictures = new Map();

  /** @param {string} folder
   * @param {World} [earlier] A ship from the same kit, whose door sheets still hold. */
  constructor(folder, earlier) {
    this.folder = folder;
    if (earlier) this.#pictures = new Map([...earlier.#pictures].filter(([path]) => path.startsWith("../doors/")));
    /** @type {Promise<Manifest>} */
    this.manifest = getJson(`${folder}/manifest.json`);
  }

  /** @param {string} name */
  level(name) {
    const level = this.#asked.get(name) ?? this.#load(name);
    this.#asked.set(name, level);
    return level;
  }

  /** @param {string} path */
  picture(path) {
    const picture = this.#pictures.get(path) ?? getPicture(`${this.folder}/maps/${encodeURI(path)}`);
    picture.catch(() => this.#pictures.delete(path));
    this.#pictures.set(path, picture);
    return picture;
  }

  /** @param {string} name */
  async #load(name) {
    /** @type {MapFile} */
    const map = await getJson(`${this.folder}/maps/${encodeURIComponent(name)}.json`);
    const paths = [map.atlas.image, map.atlas.night, ...Object.values(map.doors).map((door) => door.image)];
    const [day, night, ...doors] = await Promise.all(paths.map((path) => this.picture(path)));
    const level = { ...map, day, night, sheets: Object.fromEntries(Object.keys(map.doors).map((style, at) => [style, doors[at]])) };
    this.levels.set(name, level);
    return level;
  }
}
