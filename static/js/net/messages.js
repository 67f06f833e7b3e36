/** The socket's news. `python scripts/message_types.py` writes this from app/live/messages.py. */

/** @typedef {{hello: Hello, file: FileNews, spec: SpecNews, damaged: DamagedChunks, state: State,
 *   filled: Filled, window: Windows, sleep: Sleep, dirty: Dirty, sheet_links: SheetLinks,
 *   colliders: Colliders, shapes: Shapes, entities: Entities, entity_art: EntityArt, kinds: Kinds,
 *   character: CharacterNews, history: HistoryNews, snapshots: Snapshots, timeline: Timeline,
 *   timeline_edits: TimelineEdits, breakpoints: Breakpoints}} Messages */
/** @typedef {{saved_ops: Array<string>}} Hello */
/** @typedef {{name: string, identity: string, replacements: number, problem: string | null}} FileNews */
/** @typedef {{spec: SpecInFull}} SpecNews */
/** @typedef {{width: number, height: number, seed: number, cell_size: number, layers: Array<LayerInFull>,
 *   sheets: Array<SheetInFull>, blocks: Array<BlockSummary>, liquids: Array<LiquidInFull>,
 *   reactions: Array<ReactionInFull>, stamps: Array<StampInFull>, model: "classic" | "level",
 *   drain_depth: number, background: string, sky_rows: number, home: [number, number] | null,
 *   springs: Array<Spring>, imported: Imported | null, history_edits: number, history_megabytes: number,
 *   cell_shape: [number, number], parallax_origin: [number, number], kinds: Array<Kind>, enums: Array<Enum>,
 *   images: Array<Image>, entity_layers: Array<EntityLayer>, recipe: string, shift: [number, number],
 *   conflicts: Array<Conflict>, lineage: Lineage, overhang: number, cell_pixels: [number, number],
 *   sky_colours: Array<string>, look: string}} SpecInFull */
/** @typedef {{id: number, name: string, visible: boolean, locked: boolean, opacity: number, tint: string,
 *   offset: [number, number], parallax: [number, number], image: LayerImage | null,
 *   rules: LayerRules | null}} LayerInFull */
/** @typedef {{asset: string, width: number, height: number, repeat_x?: boolean, repeat_y?: boolean}}
 *   LayerImage */
/** @typedef {{source: number, pixels: number, groups?: Array<RuleGroup>, sets?: Array<BlockSet>,
 *   seed?: number, origin?: [number, number], areas?: Array<Area>}} LayerRules */
/** @typedef {{name: string, rules?: Array<LayerRule>, on?: boolean, only_in?: Array<number> | null}}
 *   RuleGroup */
/** @typedef {{pattern?: Array<Test>, variants?: Array<Variant>, on?: boolean, stops?: boolean,
 *   flip_x?: boolean, flip_y?: boolean, chance?: number, seed?: number, every?: [number, number],
 *   start?: [number, number], checker?: "none" | "rows" | "columns", noise?: Noise | null,
 *   offset_x?: [number, number], offset_y?: [number, number], opacity?: number,
 *   outside?: number | "edge" | "fail"}} LayerRule */
/** @typedef {{x: number, y: number, block?: number, set?: string | null, negated?: boolean}} Test */
/** @typedef {{tiles: Array<Tile>, stops?: boolean}} Variant */
/** @typedef {{sheet: number, index: number, x?: number, y?: number, flip?: number}} Tile */
/** @typedef {{size?: number, cover?: number, seed?: number}} Noise */
/** @typedef {{name: string, blocks?: Array<number>}} BlockSet */
/** @typedef {{name: string, box: [number, number, number, number], seed?: number}} Area */
/** @typedef {{id: number, name: string, asset: string, cell_size: number, columns: number, count: number,
 *   tiles: Array<SheetTile>, link: SheetLink | null}} SheetInFull */
/** @typedef {{index: number, frames?: Array<Frame>, overhang?: [number, number, number, number]}} SheetTile */
/** @typedef {{index: number, ms: number}} Frame */
/** @typedef {{path: string, digest: string, margin?: number, spacing?: number, cell_width?: number | null,
 *   cell_height?: number | null}} SheetLink */
/** @typedef {{id: number, name: string, group: string, turned: [number, number] | null,
 *   tile: [number, number] | null, shape: [string, Array<[number, number]>] | null}} BlockSummary */
/** @typedef {{id: number, name: string, colour: string, buoyancy: number, velocity_kept: number,
 *   density: number, opacity: number, glow: boolean, moves: "liquid" | "powder" | "gas" | "still",
 *   viscosity: number, fades: number, fades_to: number | null}} LiquidInFull */
/** @typedef {{liquid: number | null, touching: number | null, gives_liquid: number | null,
 *   gives_block: number | null, enabled: boolean, block: number | null, touching_block: number | null,
 *   gives_nothing: boolean, sides: "vertical" | "any", chance: number}} ReactionInFull */
/** @typedef {{name: string, asset: string, width: number, height: number, entities: number}} StampInFull */
/** @typedef {{id: number, x: number, y: number, liquid: number | null, rate: number, takes: boolean,
 *   width: number, height: number, enabled: boolean}} Spring */
/** @typedef {{name: string, asset: string, origin: [number, number]}} Imported */
/** @typedef {{id: number, name: string, width?: number, height?: number, pivot?: [number, number],
 *   shape?: "box" | "ellipse" | "point" | "polygon" | "path", behaviour?: "still" | "body" | "creature",
 *   colour?: string, sprite?: Picture | null, max_count?: number | null, fields?: Array<Field>,
 *   help?: string, carried?: string}} Kind */
/** @typedef {{sheet?: number, column?: number, row?: number, columns?: number, rows?: number,
 *   image?: number}} Picture */
/** @typedef {{name: string,
 *   type: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | "list",
 *   of?: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | null,
 *   default?: any, required?: boolean, help?: string, min?: number | null, max?: number | null,
 *   multiline?: boolean, enum?: number, kinds?: Array<number>, fields?: Array<Field>}} Field */
/** @typedef {{id: number, name: string, values?: Array<Choice>, carried?: string}} Enum */
/** @typedef {{name: string, icon?: Picture | null, colour?: string | null}} Choice */
/** @typedef {{id: number, name: string, asset: string, width: number, height: number}} Image */
/** @typedef {{id: number, name: string, visible?: boolean, locked?: boolean}} EntityLayer */
/** @typedef {{id: number, label: string, asset: string, shows: "ours" | "theirs",
 *   box: [number, number, number, number] | null, art: Array<string>}} Conflict */
/** @typedef {{arrivals?: number, rows?: Array<["block" | "liquid" | "layer", [number, string, number]]>}}
 *   Lineage */
/** @typedef {{chunks: Array<[number, number]>}} DamagedChunks */
/** @typedef {{step: number, playing: boolean, speed: number, stopped_because: string | null,
 *   moved_on: boolean, busy: Busy | null}} State */
/** @typedef {{label: string, share: number}} Busy */
/** @typedef {{level: number, area: [number, number, number, number],
 *   tiles: Record<number, Array<[number, number]>>}} Filled */
/** @typedef {{shown: [number, number, number, number], own: [number, number, number, number] | null,
 *   active: Array<[number, number, number, number]> | null}} Windows */
/** @typedef {{awake: Array<[number, number]>, asleep: Array<[number, number]>}} Sleep */
/** @typedef {{layer: number, cells: Array<[number, number, number, number]>}} Dirty */
/** @typedef {{problems: Record<number, string>}} SheetLinks */
/** @typedef {{area: [number, number, number, number], chunks: Array<[number, number, Array<any>]>}}
 *   Colliders */
/** @typedef {{area: [number, number, number, number], chunks: Array<[number, number, Array<any>]>}} Shapes */
/** @typedef {{area: [number, number, number, number], chunks: Array<[number, number, Array<any>]>}}
 *   Entities */
/** @typedef {{art: Record<string, Strides>}} EntityArt */
/** @typedef {{shape: Array<number>, rgba: string}} Strides */
/** @typedef {{kinds: Array<KindInFull>, enums: Array<EnumInFull>, images: Array<Image>,
 *   layers: Array<EntityLayerInFull>}} Kinds */
/** @typedef {{id: number, name: string, width: number, height: number, pivot: [number, number],
 *   shape: "box" | "ellipse" | "point" | "polygon" | "path", behaviour: "still" | "body" | "creature",
 *   colour: string, sprite: Picture | null, max_count: number | null, fields: Array<FieldInFull>,
 *   help: string, carried: string}} KindInFull */
/** @typedef {{name: string,
 *   type: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | "list",
 *   of: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | null,
 *   default: any, required: boolean, help: string, min: number | null, max: number | null,
 *   multiline: boolean, enum: number, kinds: Array<number>, fields: Array<FieldInFull>}} FieldInFull */
/** @typedef {{id: number, name: string, values: Array<Choice>, carried: string}} EnumInFull */
/** @typedef {{id: number, name: string, visible: boolean, locked: boolean}} EntityLayerInFull */
/** @typedef {{character: CharacterReport | null, own: boolean}} CharacterNews */
/** @typedef {{entry: number, tick: number, x: number, y: number, vx: number, vy: number, facing: number,
 *   grounded: boolean, width: number, height: number, patch: [number, number, number, number] | null,
 *   forces: Record<"liquid" | "gravity" | "lift" | "drag" | "kept", number>}} CharacterReport */
/** @typedef {{done: Array<HistoryEntry>, undone: Array<HistoryEntry>, cut_off: Array<CutOff>}} HistoryNews */
/** @typedef {{id: number, label: string, by: "me" | "other" | null}} HistoryEntry */
/** @typedef {{id: number, label: string, edits: number}} CutOff */
/** @typedef {{snapshots: Array<SnapshotSummary>}} Snapshots */
/** @typedef {{name: string, taken: number, step: number}} SnapshotSummary */
/** @typedef {{step: number, first: number, last: number, bytes: number, max_bytes: number}} Timeline */
/** @typedef {{steps: Array<number>}} TimelineEdits */
/** @typedef {{regions: Array<Breakpoint>, reaction: boolean}} Breakpoints */
/** @typedef {{box: [number, number, number, number], liquid: number}} Breakpoint */

export {};
