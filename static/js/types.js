/** The shapes that the parts of the page agree on. */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** @typedef {{asset: string, width: number, height: number, repeat_x?: boolean, repeat_y?: boolean}} LayerImage */
/**
 * @typedef {object} Layer
 * @property {number} id
 * @property {string} name
 * @property {boolean} visible
 * @property {boolean} locked
 * @property {number} opacity
 * @property {string} tint
 * @property {Cell} offset In pixels.
 * @property {Cell} parallax
 * @property {LayerImage | null} image
 * @property {{source: number} | null} rules See rule-layers/draft.js.
 */
/**
 * @typedef {object} Block
 * @property {number} id
 * @property {string} name
 * @property {string} group
 * @property {[sheet: number, index: number] | null} tile Its first sprite, if it has no rules.
 * @property {[base: number, flip: number] | null} turned If it is a flipped copy of another.
 * @property {[name: string, outline: [x: number, y: number][]] | null} shape If it is not solid.
 */
/** @typedef {{index: number, frames?: {index: number, ms: number}[], overhang?: number[]}} SheetTile */
/**
 * @typedef {object} Sheet
 * @property {number} id
 * @property {string} name
 * @property {string} asset
 * @property {number} cell_size
 * @property {number} columns
 * @property {number} count
 * @property {SheetTile[]} tiles Those that are animated or oversized.
 * @property {{path: string} | null} link
 */
/** @typedef {number[][]} Motif Rows of blocks that paint as one. A 0 leaves its cell as it is. */
/** @typedef {{name: string, asset: string, width: number, height: number}} Stamp */
/**
 * @typedef {object} Liquid
 * @property {number} id
 * @property {string} name
 * @property {string} colour
 * @property {number} opacity
 * @property {boolean} glow
 * @property {number} buoyancy
 * @property {number} velocity_kept
 * @property {number} density
 * @property {"liquid" | "powder" | "gas" | "still"} moves
 * @property {number} viscosity
 * @property {number} fades
 * @property {number | null} fades_to
 */
/**
 * @typedef {object} Reaction
 * @property {number | null} liquid
 * @property {number | null} block
 * @property {number | null} touching
 * @property {number | null} touching_block
 * @property {number | null} gives_liquid
 * @property {number | null} gives_block
 * @property {"vertical" | "any"} sides
 * @property {number} chance
 * @property {boolean} enabled
 */
/**
 * @typedef {object} Spring
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number | null} liquid
 * @property {number} rate
 * @property {boolean} takes It is a sink.
 * @property {boolean} enabled
 */
/**
 * @typedef {object} Spec
 * @property {number} width
 * @property {number} height
 * @property {number} seed
 * @property {number} cell_size
 * @property {Cell} cell_shape
 * @property {Cell} cell_pixels A cell's width and height, of which `cell_size` is the longer.
 * @property {Cell} parallax_origin
 * @property {number} overhang
 * @property {Layer[]} layers Back to front.
 * @property {Sheet[]} sheets
 * @property {Block[]} blocks
 * @property {Liquid[]} liquids
 * @property {Reaction[]} reactions
 * @property {Spring[]} springs
 * @property {Stamp[]} stamps
 * @property {string} recipe Empty if no recipe made the world.
 * @property {string} model
 * @property {number} drain_depth
 * @property {string} background
 * @property {number} sky_rows
 * @property {string[]} sky_colours From the top to the horizon.
 * @property {Cell | null} home
 * @property {{name: string} | null} imported The Tiled map that it came from.
 * @property {{id: number, label: string, shows: string, box: Box | null}[]} conflicts
 * @property {number} history_edits
 * @property {number} history_megabytes
 * @property {string} look Changes whenever the art or the rules do.
 */
/**
 * @typedef {object} State
 * @property {number} step
 * @property {boolean} playing
 * @property {number} speed
 * @property {string | null} stopped_because
 * @property {boolean} moved_on Whether the world has run since it was last designed.
 * @property {{label: string, share: number} | null} busy
 */
/** @typedef {{name: string, identity: string, replacements: number, problem: string | null}} FileNews */
/** @typedef {{id: number, label: string, by: "me" | "other" | null}} HistoryEntry A script's is by nobody. */
/**
 * @typedef {object} History
 * @property {HistoryEntry[]} done
 * @property {HistoryEntry[]} undone The next to redo comes first.
 * @property {{id: number, label: string, edits: number}[]} cut_off Each by its last edit.
 */
/** @typedef {"view" | "game" | "world"} WindowMode */
/** @typedef {{shown: Box, own: Box | null, active: Box[] | null}} Windows In chunks; null is everywhere. */

/**
 * How cells map to the canvas in one drawing. Lengths are in device pixels, and edges fall on whole ones.
 * @typedef {object} Frame
 * @property {(x: number) => number} x
 * @property {(y: number) => number} y
 * @property {(x: number, y: number, width: number, height: number) => Box} rect
 * @property {number} scale Device pixels a cell, on its longer side.
 * @property {number} across Device pixels a cell, from left to right.
 * @property {number} down
 * @property {number} ratio Device pixels a CSS pixel.
 * @property {Box} visible In cells.
 * @property {number} width
 * @property {number} height
 * @property {number} time In milliseconds.
 */
/**
 * @typedef {object} Overlay
 * @property {number} order Below 0 it lies just in front of `blocks`. The tool in hand draws at 50.
 * @property {boolean} [onLayer] It moves with the offset and parallax of the layer being worked on.
 * @property {(ctx: CanvasRenderingContext2D, frame: Frame) => unknown} draw
 */

/**
 * @typedef {object} Pointer
 * @property {number} x In cells, with fractions.
 * @property {number} y
 * @property {Cell} cell
 * @property {number} button The one that began the drag: 0 is left and 2 is right.
 * @property {boolean} dragging
 * @property {boolean} shift
 * @property {boolean} alt
 * @property {boolean} mod
 */
/**
 * A tool reads gestures; only commands change the world.
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {string} [key]
 * @property {number} group Its part of the rail.
 * @property {number} order
 * @property {boolean} [hidden] It has no button.
 * @property {string} [hint]
 * @property {string | ((pointer: Pointer) => string)} [cursor]
 * @property {() => Node[]} [options]
 * @property {() => unknown} [activate]
 * @property {() => unknown} [deactivate]
 * @property {(pointer: Pointer) => unknown} [down]
 * @property {(pointer: Pointer) => unknown} [move] Also when a modifier key or the view changes.
 * @property {(pointer: Pointer) => unknown} [up]
 * @property {() => boolean} [cancel] Gives whether there was anything to cancel.
 * @property {Overlay["draw"]} [draw]
 */
/**
 * Something that a key, a menu, a button and the search can all do.
 * @typedef {object} Action
 * @property {string} id
 * @property {string} label
 * @property {() => unknown} run
 * @property {string[]} [keys] Of the actions that share a key, the first added that is enabled gets it.
 * @property {string} [icon]
 * @property {"world" | "edit" | "view" | "run"} [menu]
 * @property {number} [group] Its part of the menu.
 * @property {boolean} [repeat] Whether a held key repeats it.
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [checked]
 */
/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {"paint" | "entities" | "inspect" | "lab" | "history"} tab
 * @property {string} title
 * @property {number} order
 * @property {HTMLElement} element
 * @property {HTMLElement[]} [buttons]
 * @property {boolean} [grows] It takes the height that the others leave, and scrolls by itself.
 */
/** @typedef {{order: number, accepts(files: File[]): boolean, handle(files: File[]): unknown}} DropHandler */

export {};
