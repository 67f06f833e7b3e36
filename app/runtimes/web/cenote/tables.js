/** The data file's tables, as its JSON has them. */

/**
 * @typedef {object} Tables
 * @property {string} name
 * @property {string} edition
 * @property {number} width
 * @property {number} height
 * @property {string} seed
 * @property {number} step
 * @property {"classic" | "level"} model
 * @property {number} drain_depth
 * @property {[number, number]} home
 * @property {string} background
 * @property {number} sky_rows
 * @property {string[]} sky_colours
 * @property {number} cell_size
 * @property {number} atlas_columns
 * @property {number} sprite_count
 * @property {[number, number]} cell_pixels The width and height at which a cell is shown.
 * @property {{sprite: number, frames: number[], ends: number[]}[]} animations
 * @property {{sprite: number, parts: [number, number, number][]}[]} oversized Each part is dx, dy and a sprite.
 * @property {number} overhang
 * @property {Layer[]} layers Back to front.
 * @property {Block[]} blocks
 * @property {number[][]} rule_tables
 * @property {Liquid[]} liquids
 * @property {Change[]} changes
 * @property {Spring[]} springs
 * @property {Record<string, [number, number, number, number][]>} figures
 * @property {Kind[]} kinds
 * @property {{name: string, values: {name: string, colour: string | null, icon: number[] | null}[]}[]} enums
 * @property {{id: number, name: string, visible: boolean}[]} entity_layers Back to front.
 * @property {(PictureName & {rect: number[]})[]} pictures
 */

/**
 * @typedef {object} Layer
 * @property {number} id
 * @property {string} name
 * @property {boolean} visible
 * @property {number} opacity
 * @property {string} tint
 * @property {[number, number]} offset
 * @property {[number, number]} parallax
 * @property {{width: number, height: number, repeat_x: boolean, repeat_y: boolean} | null} image
 * @property {import("./rule-layer.js").Rules | null} rules
 */

/**
 * @typedef {object} Block
 * @property {number} id
 * @property {string} name
 * @property {string} shape "solid", "none", "one_way", "ladder", "polygon", or a slope's or half block's name.
 * @property {Polygon[]} polygons Its outline within the cell, in convex pieces. The first four shapes have none.
 * @property {boolean} stops_liquid
 * @property {Record<string, any>} properties
 * @property {number[]} connects
 * @property {number} table
 * @property {{sprites: number[], ends: number[]}[]} choices
 */

/** @typedef {number[][]} Polygon Its corners, clockwise, each as x and y. */

/**
 * @typedef {object} Liquid Any material of the liquids' layer.
 * @property {number} id
 * @property {string} name
 * @property {string} colour
 * @property {number} opacity
 * @property {boolean} glow
 * @property {number} buoyancy
 * @property {number} velocity_kept
 * @property {boolean} flickers
 * @property {"liquid" | "powder" | "gas" | "still"} moves
 * @property {number} viscosity
 * @property {number} rank
 */

/**
 * @typedef {object} Change A reaction or a fade. An id of 0 is none.
 * @property {number} liquid
 * @property {number} block
 * @property {number} touching
 * @property {number} touching_block
 * @property {number} gives_liquid
 * @property {number} gives_block
 * @property {"vertical" | "any" | "none"} sides
 * @property {number} chance
 */

/** @typedef {import("./chunks.js").Box & {liquid: number, rate: number, takes: boolean}} Spring */

/**
 * @typedef {object} Entity As it was placed in the editor. `x` and `y` are its centre.
 * @property {number} id
 * @property {string} kind
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} vx
 * @property {number} vy
 * @property {number} facing
 * @property {boolean} flip_y
 * @property {number} turn Degrees clockwise.
 * @property {number} layer
 * @property {number[][]} points
 * @property {string | null} shape
 * @property {PictureName | null} sprite
 * @property {Record<string, any>} properties
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {number[]} pivot
 * @property {string} shape
 * @property {"still" | "body" | "creature"} behaviour
 * @property {string} colour
 * @property {Field[]} fields
 */

/** @typedef {{name: string, type: string, list: boolean, enum: string | null, fields: Field[]}} Field */
/** @typedef {Partial<Record<"sheet" | "column" | "row" | "columns" | "rows" | "image", number>>} PictureName */

/** @template {{name: string}} Row @param {string} kind @param {Row[]} rows @param {string} name */
export function named(kind, rows, name) {
  const row = rows.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!row) throw new RangeError(`This world has no ${kind} called "${name}".`);
  return row;
}
