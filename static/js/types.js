/** The shapes that the parts of the page agree on. */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** @typedef {import("./net/messages.js").SpecInFull} Spec */
/** @typedef {import("./net/messages.js").LayerInFull} Layer */
/** @typedef {import("./net/messages.js").LayerImage} LayerImage */
/** @typedef {import("./net/messages.js").BlockSummary} Block */
/** @typedef {import("./net/messages.js").SheetInFull} Sheet */
/** @typedef {import("./net/messages.js").SheetTile} SheetTile */
/** @typedef {import("./net/messages.js").StampInFull} Stamp */
/** @typedef {import("./net/messages.js").LiquidInFull} Liquid */
/** @typedef {import("./net/messages.js").ReactionInFull} Reaction */
/** @typedef {import("./net/messages.js").Spring} Spring */
/** @typedef {import("./net/messages.js").State} State */
/** @typedef {import("./net/messages.js").FileNews} FileNews */
/** @typedef {import("./net/messages.js").HistoryEntry} HistoryEntry */
/** @typedef {import("./net/messages.js").HistoryNews} History */
/** @typedef {import("./net/messages.js").Windows} Windows */

/** @typedef {number[][]} Motif Rows of blocks that paint as one. A 0 leaves its cell as it is. */
/** @typedef {"view" | "game" | "world"} WindowMode */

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
