// The shipped formats, as docs/output.md describes them, and what else the
// server sends.

/** @typedef {[number, number]} Cell A column and a row. */
/** @typedef {"north" | "east" | "south" | "west"} Side */

/**
 * Where a start, a warp or a lift puts the walker.
 * @typedef {object} Place
 * @property {string} map
 * @property {Cell} land
 * @property {string} [instance]
 * @property {Place} [leave] Where `leave` leads, for a start indoors.
 */

/**
 * @typedef {{ flag: string }
 *   | { at_least: [key: string, count: number] }
 *   | { used: string }
 *   | { not: Condition }
 *   | { all: Condition[] }
 *   | { any: Condition[] }} Condition
 */

/** @typedef {{ sets?: string[], clears?: string[], toggles?: string[] }} FlagChanges */
/** @typedef {[x: number, y: number, tile: number]} TileOnCell */

/**
 * @typedef {object} Manifest
 * @property {Place} start
 * @property {Place[]} [entries]
 * @property {Condition} [goal]
 * @property {Record<string, boolean | "game">} [flags]
 * @property {Record<string, "game" | "given" | Place>} keys
 * @property {string[]} [spent]
 * @property {Record<string, string[]>} [opens] For each key, the terrains that
 *   it makes walkable, as a legend names them.
 * @property {string[]} [seasons]
 * @property {string[]} maps
 */

/**
 * A building or a part of one, a prop, a deck or a solid entity.
 * @typedef {object} MapObject
 * @property {string} [id]
 * @property {string} kind
 * @property {Cell} at
 * @property {[columns: number, rows: number]} size
 * @property {number} base The row that it stands on.
 * @property {Side} [facing]
 * @property {number} [height] Only a deck has one.
 * @property {Cell[]} [inside] Only a cover has these: the cells of its room.
 * @property {Condition} [when]
 * @property {TileOnCell[]} cells
 */

/**
 * @typedef {object} Warp
 * @property {Cell} at
 * @property {string} to
 * @property {string} [map]
 * @property {Cell} [land]
 * @property {string} [instance]
 * @property {string} [door]
 * @property {number} [door_column] How many cells of the door lie to its west.
 * @property {Side} [facing]
 * @property {Place[]} [choices] The floors of a lift.
 * @property {string} [lock]
 * @property {number} [lock_id]
 * @property {[opens: number, closes: number]} [hours]
 * @property {Condition} [when]
 * @property {Condition} [needs]
 * @property {string[]} [sets]
 * @property {string[]} [clears]
 */

/**
 * A prop or an entity that does something when it is used.
 * @typedef {object} Thing
 * @property {string} id
 * @property {Cell[]} cells
 * @property {Condition} [when]
 * @property {Condition} [needs]
 * @property {string} [lock]
 * @property {string[]} [takes]
 * @property {string[]} [gives]
 * @property {string[]} [sets]
 * @property {string[]} [clears]
 * @property {string[]} [toggles]
 * @property {Warp} [warp] Where it then takes the walker.
 */

/**
 * @typedef {object} Entity
 * @property {string} id
 * @property {Cell} at
 * @property {boolean} solid
 * @property {Side} [facing]
 * @property {string} [look] A key of the map's `looks`.
 * @property {Condition} [when]
 */

/**
 * A walking sheet. Its rows face north, east, south and west.
 * @typedef {object} Look
 * @property {string} image
 * @property {string} night
 * @property {[width: number, height: number]} frame
 * @property {[x: number, y: number]} offset From the top left of a cell to that
 *   of the frame.
 * @property {number} stand A column.
 */

/** @typedef {Entity & { look: string }} Person */
/** @typedef {{ day: ImageBitmap, night: ImageBitmap }} LookPictures */
/** @typedef {{ cells: Cell[], when?: Condition } & FlagChanges} Zone */
/** @typedef {{ when: Condition, letter: string, height?: string, cells: Cell[] }} CellChange */
/** @typedef {{ when: Condition, cells: TileOnCell[] }} Patch */
/** @typedef {{ at: Cell, size: [number, number], when?: Condition }} Counter */
/** @typedef {{ is: string, walk: boolean, jump?: Side }} LegendEntry */
/** @typedef {{ side: Side, map: string, offset: number, needs?: Condition }} Edge */
/** @typedef {{ tile: number, frames: number[], ms: number }} TileAnimation */
/** @typedef {[x: number, y: number, tile: number, object: number]} LitWindow */

/**
 * @typedef {object} DoorStyle
 * @property {string} image
 * @property {Record<string, string>} [seasons] The image in each season that
 *   changes it.
 * @property {number} frames
 * @property {number} [width]
 * @property {number} ms
 */

/**
 * @typedef {object} Atlas
 * @property {string} image
 * @property {string} night
 * @property {number} columns
 * @property {number} margin
 * @property {number} spacing
 * @property {Record<string, { image: string, night: string }>} [seasons]
 */

/**
 * @typedef {object} MapFile
 * @property {string} name
 * @property {"town" | "interior"} kind
 * @property {[columns: number, rows: number]} size
 * @property {number} tile
 * @property {string[]} letters
 * @property {Record<string, LegendEntry>} legend
 * @property {string[]} [heights]
 * @property {CellChange[]} [changes]
 * @property {Atlas} atlas
 * @property {number[][]} ground
 * @property {Patch[]} [patches]
 * @property {MapObject[]} objects
 * @property {LitWindow[]} windows
 * @property {{ at: Cell, radius: number, when?: Condition }[]} lights
 * @property {TileAnimation[]} animations
 * @property {Warp[]} warps
 * @property {Record<string, DoorStyle>} doors
 * @property {Edge[]} edges
 * @property {Record<string, Cell>} spots
 * @property {Entity[]} entities
 * @property {Record<string, Look>} [looks]
 * @property {Zone[]} zones
 * @property {Thing[]} [things]
 * @property {Counter[]} [counters]
 */

/**
 * @typedef {object} MapPictures
 * @property {ImageBitmap} day The atlas by day.
 * @property {ImageBitmap} night The atlas by night.
 * @property {Record<string, ImageBitmap>} sheets The frames of each door style.
 * @property {Map<string, LookPictures>} lookPictures
 */

/** @typedef {MapFile & MapPictures} Level A map with its pictures loaded. */

/**
 * An error or a warning of the newest build.
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} message
 * @property {string} [code]
 * @property {string} [file]
 * @property {number} [line]
 * @property {string} [map]
 * @property {Cell[]} [cells]
 */

/**
 * One action of the player, with what the game knows just then. It has either
 * `step` or `use`.
 * @typedef {object} Input
 * @property {Side} [step]
 * @property {string} [use] The id of a thing.
 * @property {number} [hour]
 * @property {number} [floor] For a lift, an index into its `choices`.
 * @property {Record<string, boolean>} [game] New values of the flags that the
 *   game's own code may change. They apply only if a warp is taken.
 */

/**
 * A new game and all that the player does in it.
 * @typedef {object} Playthrough
 * @property {number} [entry] An index into the manifest's `entries`.
 * @property {Record<string, boolean>} [game] The first values of the flags that
 *   the game's own code may change.
 * @property {Input[]} steps
 */

/**
 * A play that the gate has found, told as a story.
 * @typedef {object} Route
 * @property {string} title
 * @property {{ text: string, first_step: number }[]} lines
 * @property {Playthrough} play
 */

export {};
