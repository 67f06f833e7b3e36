/** The socket's news and acks. `python scripts/message_types.py` writes this from the server's types. */

/** @typedef {{hello: Hello, file: FileNews, spec: SpecNews, damaged: DamagedChunks, state: State,
 *   filled: Filled, window: Windows, sleep: Sleep, dirty: Dirty, sheet_links: SheetLinks,
 *   colliders: Colliders, shapes: Shapes, entities: Entities, entity_art: EntityArt, kinds: Kinds,
 *   character: CharacterNews, history: HistoryNews, snapshots: Snapshots, timeline: Timeline,
 *   timeline_edits: TimelineEdits, breakpoints: Breakpoints}} Messages */
/** @typedef {{add_entity_layer: LayerId, add_image: ImageAdded, add_layer: {}, add_liquid: LiquidId,
 *   add_materials: MaterialsAdded, add_rule_layer: {}, add_spring: SpringId, add_tileset: ArtAdded,
 *   back: {}, bake_layer: {}, block_behaviour: Behaviour, block_rules: Coverage, camera: {}, cancel: {},
 *   cancel_stroke: {}, cell: CellValues, changes_since: Differences, check: Findings, copy: Copied,
 *   copy_block: BlockId, cut: Copied, delete: Skipped, delete_entity: Partial<Unlinked>,
 *   delete_snapshot: {}, edit_entity: {}, ellipse: {}, end_playtest: {}, explain: Story, fill: {},
 *   find_entities: Found, flip: Skipped, follow: {}, go_to_edit: {}, inspect_entity: Inspected, keep: {},
 *   ledger: Accounts | Counting, list_entities: EntityList, list_kinds: KindTables,
 *   list_materials: Materials, list_shapes: ShapeList, list_snapshots: SnapshotList, list_springs: Springs,
 *   make_autotile: Autotiles, matched_rules: Matches, move: Skipped, paint: {}, paste: Pasted, pause: {},
 *   pause_when: {}, ping: {}, place_entity: EntityId, play: {}, pour: {}, preview_clip: ClipPreview,
 *   preview_pour: PourPreview, preview_resize: ResizePreview, preview_tileset: ArtPreview, read: CellRows,
 *   rectangle: {}, redo: {}, regenerate: Regenerated, remove_block: {}, remove_entity_layer: {},
 *   remove_enum: {}, remove_image: {}, remove_kind: {}, remove_layer: {}, remove_liquid: Erased,
 *   remove_reaction: {}, remove_sheet: {}, remove_spring: {}, remove_stamp: {}, rename_sheet: {},
 *   rename_stamp: {}, replace: {}, replace_sheet: ArtRead, resize: {}, resolve: {},
 *   restore_snapshot: Restored, rewind: {}, rotate: Skipped, save_stamp: {}, seek: {}, select: Selected,
 *   set_block: {}, set_cells: {}, set_entity_layer: {}, set_enum: EnumSet, set_kind: KindSet, set_layer: {},
 *   set_liquid: {}, set_reaction: {}, set_rules: {}, set_spring: {}, set_tile: BlockId, set_world: {},
 *   settle: Settled, sheet_blocks: SheetLayout, speed: {}, spray: {}, start_playtest: {}, steer: {},
 *   step: Partial<Stopped>, take_snapshot: {}, trace: Trace | NoTrace, trail: Trail, undo: {},
 *   unlink_sheet: {}, watch: {}}} Results */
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
/** @typedef {{area: [number, number, number, number], chunks: Array<[number, number, Array<number>]>}}
 *   Colliders */
/** @typedef {{area: [number, number, number, number], chunks: Array<[number, number, Array<number>]>}}
 *   Shapes */
/** @typedef {{area: [number, number, number, number],
 *   chunks: Array<[number, number, Array<[number, string, string, number, number, number, number, number] | [number, string, string, number, number, number, number, number, Unusual]>]>}}
 *   Entities */
/** @typedef {{flip_y?: boolean, turn?: number, layer?: number, points?: Array<[number, number]>,
 *   shape?: "box" | "ellipse" | "point" | "polygon" | "path", sprite?: Picture,
 *   properties?: Record<string, any>}} Unusual */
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
/** @typedef {{layer: number}} LayerId */
/** @typedef {{image: number, width: number, height: number}} ImageAdded */
/** @typedef {{liquid: number}} LiquidId */
/** @typedef {{added: Record<string, number>}} MaterialsAdded */
/** @typedef {{spring: number}} SpringId */
/** @typedef {{cell_size: number, notes: Array<string>, blocks: Array<number>}} ArtAdded */
/** @typedef {{name: string, outline: Array<[number, number]>, stops_liquid: boolean, block: number,
 *   shape: string, properties: Record<string, any>}} Behaviour */
/** @typedef {{block: Block, matched: Array<number>, uncovered: Array<string>}} Coverage */
/** @typedef {{id: number, name: string, sprites?: Array<Sprite>, rules?: Array<Rule>,
 *   connects?: Array<number>, group?: string, turned?: [number, number] | null,
 *   shape?: string | Array<[number, number]>, stops_liquid?: boolean | null,
 *   properties?: Record<string, any>}} Block */
/** @typedef {{sheet: number, index: number, flip?: number, weight?: number}} Sprite */
/** @typedef {{pattern: string, sprites: Array<Sprite>,
 *   transform?: "fixed" | "rotate" | "mirror_x" | "mirror_y" | "mirror_xy"}} Rule */
/** @typedef {{cell: Record<string, number>}} CellValues */
/** @typedef {{lines: Array<string>, boxes: Array<[number, number, number, number]>}} Differences */
/** @typedef {{total: number, problems: Array<ProblemInFull>}} Findings */
/** @typedef {{entity: MentionInFull,
 *   fault: "broken link" | "missing value" | "wrong value" | "buried" | "too many", text: string}}
 *   ProblemInFull */
/** @typedef {{id: number, kind: string, name: string, x: number, y: number, layer: number}} MentionInFull */
/** @typedef {{skipped?: Record<string, string>, clip: string}} Copied */
/** @typedef {{block: number}} BlockId */
/** @typedef {{skipped?: Record<string, string>}} Skipped */
/** @typedef {{unlinked: Array<number>}} Unlinked */
/** @typedef {{liquid: number, reasons: Array<Reason>}} Story */
/** @typedef {{phase: string, text: string}} Reason */
/** @typedef {{total: number, entities: Array<MentionInFull>, counts: Record<string, number>}} Found */
/** @typedef {{entity: EntityInFull,
 *   forces: Record<"liquid" | "gravity" | "lift" | "drag" | "kept", number> | null}} Inspected */
/** @typedef {{id: number, kind: string, x: number, y: number, width: number, height: number, name: string,
 *   properties: Record<string, any>, vx: number, vy: number, facing: number, flip_y: boolean, turn: number,
 *   layer: number, points: Array<[number, number]>,
 *   shape: "box" | "ellipse" | "point" | "polygon" | "path" | null, sprite: Picture | null}} EntityInFull */
/** @typedef {{counted: number, liquids: Array<Account>, balanced: boolean, chart: Chart}} Accounts */
/** @typedef {{id: number, start: number, painted: number, drained: number, converted: number,
 *   given: number, taken: number, now: number}} Account */
/** @typedef {{steps: Array<number>, moving: Array<number | null>, amounts: Array<Array<number>>}} Chart */
/** @typedef {{counted: number}} Counting */
/** @typedef {{entities: Array<EntityInFull>}} EntityList */
/** @typedef {{kinds: Array<ListedKind>, enums: Array<EnumInFull>, images: Array<ImageInFull>,
 *   entity_layers: Array<EntityLayerInFull>}} KindTables */
/** @typedef {{id: number, name: string, width: number, height: number, pivot: [number, number],
 *   shape: "box" | "ellipse" | "point" | "polygon" | "path", behaviour: "still" | "body" | "creature",
 *   colour: string, sprite: Picture | null, max_count: number | null, fields: Array<Field>, help: string,
 *   carried: string}} ListedKind */
/** @typedef {{id: number, name: string, asset: string, width: number, height: number}} ImageInFull */
/** @typedef {{materials: Array<Material>}} Materials */
/** @typedef {{name: string, colour: string, buoyancy: number, velocity_kept: number, density: number,
 *   opacity: number, glow: boolean, moves: "liquid" | "powder" | "gas" | "still", viscosity: number,
 *   fades: number, fades_to: string | null, about: string, needs: Array<string>}} Material */
/** @typedef {{shapes: Array<ShapeFacts>}} ShapeList */
/** @typedef {{name: string, outline: Array<[number, number]>, stops_liquid: boolean}} ShapeFacts */
/** @typedef {{snapshots: Array<SnapshotInFull>}} SnapshotList */
/** @typedef {{name: string, taken: number, step: number}} SnapshotInFull */
/** @typedef {{springs: Array<SpringInFull>}} Springs */
/** @typedef {{id: number, x: number, y: number, liquid: number | null, rate: number, takes: boolean,
 *   width: number, height: number, enabled: boolean}} SpringInFull */
/** @typedef {{blocks: Array<number>, layout: string, recognised: boolean}} Autotiles */
/** @typedef {{matches: Array<MatchedRule>}} Matches */
/** @typedef {{block: number, layer: string, neighbours: number, sprite: ShownSprite | null, rule: number,
 *   flip: number, pattern: string | null}} MatchedRule */
/** @typedef {{sheet: number, index: number, flip: number}} ShownSprite */
/** @typedef {{skipped?: Record<string, string>, missing?: Array<string>, entities?: Array<number>}} Pasted */
/** @typedef {{entity: number}} EntityId */
/** @typedef {{skipped?: Record<string, string>, width: number, height: number,
 *   boxes: Array<[number, number, number, number]>, missing: Array<string>, png: string}} ClipPreview */
/** @typedef {{cells: number, over: boolean, runs: Array<number>, reason: string | null}} PourPreview */
/** @typedef {{cells: number, entities: number, springs: number}} ResizePreview */
/** @typedef {{cell_size: number, notes: Array<string>, name: string, cutting: Cutting | null,
 *   count: number, terrains: number, scene: string, sheet: string | null}} ArtPreview */
/** @typedef {{cell_size?: number | null, margin?: number | null, spacing?: number | null,
 *   layout?: "plain" | "blob" | "edge" | "3x3" | null, cell_height?: number | null}} Cutting */
/** @typedef {{cells: Array<Array<number>>}} CellRows */
/** @typedef {{skipped?: Record<string, string>, missing?: Array<string>}} Regenerated */
/** @typedef {{erased: number}} Erased */
/** @typedef {{cell_size: number, notes: Array<string>}} ArtRead */
/** @typedef {{damaged: Array<[number, number]>}} Restored */
/** @typedef {{count: number, boxes: Array<[number, number, number, number]>}} Selected */
/** @typedef {{lost?: string, enum: number}} EnumSet */
/** @typedef {{lost?: string, kind: number}} KindSet */
/** @typedef {{steps: number, at_rest: boolean, restless?: string}} Settled */
/** @typedef {{rows: Array<Array<number>>, autotiles: Array<number>}} SheetLayout */
/** @typedef {{stopped: string}} Stopped */
/** @typedef {{step: number, counts: Record<"fall" | "drain" | "react" | "spread", number>,
 *   moves: Array<Array<number>>, drains: Array<Array<number>>, gifts: Array<Array<number>>,
 *   reactions: Array<Array<number>>, cells: string | null}} Trace */
/** @typedef {{step: null}} NoTrace */
/** @typedef {{first: number | null, places: Array<[number, number]>, fate: string | null}} Trail */

export {};
