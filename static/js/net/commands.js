/** The fields of each op. `python scripts/message_types.py` writes this from the server's types. */

/** @typedef {{add_entity_layer: AddEntityLayer, add_image: AddImage, add_layer: AddLayer,
 *   add_liquid: AddLiquid, add_materials: AddMaterials, add_rule_layer: AddRuleLayer, add_spring: AddSpring,
 *   add_tileset: AddTileset, back: Back, bake_layer: BakeLayer, block_behaviour: BlockBehaviour,
 *   block_rules: BlockRules, camera: Camera, cancel: Cancel, cancel_stroke: CancelStroke, cell: Cell,
 *   changes_since: ChangesSince, check: Check, copy: Copy, copy_block: CopyBlock, cut: Cut, delete: Delete,
 *   delete_entity: DeleteEntity, delete_snapshot: DeleteSnapshot, edit_entity: EditEntity, ellipse: Ellipse,
 *   end_playtest: EndPlaytest, explain: Explain, fill: Fill, find_entities: FindEntities, flip: Flip,
 *   follow: Follow, go_to_edit: GoToEdit, inspect_entity: InspectEntity, keep: Keep, ledger: Ledger,
 *   list_entities: ListEntities, list_kinds: ListKinds, list_materials: ListMaterials,
 *   list_shapes: ListShapes, list_snapshots: ListSnapshots, list_springs: ListSprings,
 *   make_autotile: MakeAutotile, matched_rules: MatchedRules, move: Move, paint: Paint, paste: Paste,
 *   pause: Pause, pause_when: PauseWhen, ping: Ping, place_entity: PlaceEntity, play: Play, pour: Pour,
 *   preview_clip: PreviewClip, preview_pour: PreviewPour, preview_resize: PreviewResize,
 *   preview_tileset: PreviewTileset, read: Read, rectangle: Rectangle, redo: Redo, regenerate: Regenerate,
 *   remove_block: RemoveBlock, remove_entity_layer: RemoveEntityLayer, remove_enum: RemoveEnum,
 *   remove_image: RemoveImage, remove_kind: RemoveKind, remove_layer: RemoveLayer,
 *   remove_liquid: RemoveLiquid, remove_reaction: RemoveReaction, remove_sheet: RemoveSheet,
 *   remove_spring: RemoveSpring, remove_stamp: RemoveStamp, rename_sheet: RenameSheet,
 *   rename_stamp: RenameStamp, replace: Replace, replace_sheet: ReplaceSheet, resize: Resize,
 *   resolve: Resolve, restore_snapshot: RestoreSnapshot, rewind: Rewind, rotate: Rotate,
 *   save_stamp: SaveStamp, seek: Seek, select: Select, set_block: SetBlock, set_cells: SetCells,
 *   set_entity_layer: SetEntityLayer, set_enum: SetEnum, set_kind: SetKind, set_layer: SetLayer,
 *   set_liquid: SetLiquid, set_reaction: SetReaction, set_rules: SetRules, set_spring: SetSpring,
 *   set_tile: SetTile, set_world: SetWorld, settle: Settle, sheet_blocks: SheetBlocks, speed: Speed,
 *   spray: Spray, start_playtest: StartPlaytest, steer: Steer, step: Step, take_snapshot: TakeSnapshot,
 *   trace: LastStep, trail: FollowedTrail, undo: Undo, unlink_sheet: UnlinkSheet, watch: Watch}} Commands */
/** @typedef {{name: string, stroke?: string | null}} AddEntityLayer */
/** @typedef {{name: string, data: string, stroke?: string | null}} AddImage */
/** @typedef {{name: string, position?: number, image?: string | null, stroke?: string | null}} AddLayer */
/** @typedef {{name: string, value?: number | null, stroke?: string | null, colour?: string | null,
 *   opacity?: number | null, glow?: boolean | null, density?: number | null, buoyancy?: number | null,
 *   velocity_kept?: number | null, moves?: "liquid" | "powder" | "gas" | "still" | null,
 *   viscosity?: number | null, fades?: number | null, fades_to?: number | string | null}} AddLiquid */
/** @typedef {{names: ReadonlyArray<string>, stroke?: string | null}} AddMaterials */
/** @typedef {{name: string, source?: string, position?: number, stroke?: string | null,
 *   groups?: ReadonlyArray<RuleGroup> | null, sets?: ReadonlyArray<BlockSet> | null, seed?: number | null,
 *   areas?: ReadonlyArray<Area> | null}} AddRuleLayer */
/** @typedef {{name: string, rules?: ReadonlyArray<LayerRule>, on?: boolean,
 *   only_in?: ReadonlyArray<number> | null}} RuleGroup */
/** @typedef {{pattern?: ReadonlyArray<Test>, variants?: ReadonlyArray<Variant>, on?: boolean,
 *   stops?: boolean, flip_x?: boolean, flip_y?: boolean, chance?: number, seed?: number,
 *   every?: ReadonlyArray<number>, start?: ReadonlyArray<number>, checker?: "none" | "rows" | "columns",
 *   noise?: Noise | null, offset_x?: ReadonlyArray<number>, offset_y?: ReadonlyArray<number>,
 *   opacity?: number, outside?: number | "edge" | "fail"}} LayerRule */
/** @typedef {{x: number, y: number, block?: number, set?: string | null, negated?: boolean}} Test */
/** @typedef {{tiles: ReadonlyArray<Tile>, stops?: boolean}} Variant */
/** @typedef {{sheet: number, index: number, x?: number, y?: number, flip?: number}} Tile */
/** @typedef {{size?: number, cover?: number, seed?: number}} Noise */
/** @typedef {{name: string, blocks?: ReadonlyArray<number>}} BlockSet */
/** @typedef {{name: string, box: ReadonlyArray<number>, seed?: number}} Area */
/** @typedef {{at: ReadonlyArray<number>, stroke?: string | null, liquid?: number | string | null,
 *   rate?: number | null, takes?: boolean | null, size?: ReadonlyArray<number> | null,
 *   enabled?: boolean | null}} AddSpring */
/** @typedef {{files: Record<string, string>, name?: string | null, cell_size?: number | null,
 *   cell_height?: number | null, margin?: number | null, spacing?: number | null,
 *   layout?: "plain" | "blob" | "edge" | "3x3" | null, use_cell_size?: boolean, stroke?: string | null}}
 *   AddTileset */
/** @typedef {{count?: number}} Back */
/** @typedef {{layer: string, stroke?: string | null}} BakeLayer */
/** @typedef {{block: number | string}} BlockBehaviour */
/** @typedef {{block: number | string}} BlockRules */
/** @typedef {{view: ReadonlyArray<number>, mode?: "view" | "game" | "world", level?: number,
 *   liquid_stride?: number, cell_pixels?: number, pause_ms?: number}} Camera */
/** @typedef {{}} Cancel */
/** @typedef {{stroke: string}} CancelStroke */
/** @typedef {{at: ReadonlyArray<number>}} Cell */
/** @typedef {{name: string}} ChangesSince */
/** @typedef {{limit?: number}} Check */
/** @typedef {{selection: ReadonlyArray<Part>, layers?: ReadonlyArray<string> | null}} Copy */
/** @typedef {{box?: ReadonlyArray<number> | null, wand?: ReadonlyArray<number> | null,
 *   like?: ReadonlyArray<number> | null, holding?: number | string | null, layer?: string,
 *   subtract?: boolean}} Part */
/** @typedef {{block: number | string, stroke?: string | null}} CopyBlock */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean}} Cut */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean}} Delete */
/** @typedef {{entity: number, stroke?: string | null}} DeleteEntity */
/** @typedef {{name: string}} DeleteSnapshot */
/** @typedef {{entity: number, kind?: string | null, at?: ReadonlyArray<number> | null,
 *   values?: Record<string, any> | null, with_points?: boolean, stroke?: string | null,
 *   name?: string | null, size?: ReadonlyArray<number> | null, velocity?: ReadonlyArray<number> | null,
 *   properties?: Record<string, any> | null, layer?: number | string | null, flip_x?: boolean | null,
 *   flip_y?: boolean | null, turn?: number | null,
 *   shape?: "box" | "ellipse" | "point" | "polygon" | "path" | "kind" | null,
 *   points?: ReadonlyArray<ReadonlyArray<number>> | null, sprite?: Picture | "kind" | null}} EditEntity */
/** @typedef {{sheet?: number, column?: number, row?: number, columns?: number, rows?: number,
 *   image?: number}} Picture */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, box: ReadonlyArray<number>, outline?: number}} Ellipse */
/** @typedef {{keep: boolean}} EndPlaytest */
/** @typedef {{at: ReadonlyArray<number>, phase?: "fall" | "drain" | "react" | "spread" | null}} Explain */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, at: ReadonlyArray<number>}} Fill */
/** @typedef {{text?: string, kind?: string | null, ids?: ReadonlyArray<number> | null,
 *   linking_to?: number | null, offset?: number, limit?: number}} FindEntities */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean, axis?: "x" | "y"}} Flip */
/** @typedef {{at?: ReadonlyArray<number> | null}} Follow */
/** @typedef {{entry: number}} GoToEdit */
/** @typedef {{entity: number}} InspectEntity */
/** @typedef {{}} Keep */
/** @typedef {{samples?: number, wait?: boolean}} Ledger */
/** @typedef {{region?: ReadonlyArray<number> | null, kind?: string | null}} ListEntities */
/** @typedef {{}} ListKinds */
/** @typedef {{}} ListMaterials */
/** @typedef {{}} ListShapes */
/** @typedef {{}} ListSnapshots */
/** @typedef {{}} ListSprings */
/** @typedef {{sheet: number | string, box: ReadonlyArray<number>, layout?: "blob" | "edge" | "3x3" | null,
 *   name?: string | null, stroke?: string | null}} MakeAutotile */
/** @typedef {{at: ReadonlyArray<number>}} MatchedRules */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean, by?: ReadonlyArray<number>,
 *   flip_x?: boolean, flip_y?: boolean, turns?: number, transparent?: boolean, again?: boolean}} Move */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, points: ReadonlyArray<ReadonlyArray<number>>, size?: number, shape?: "round" | "square"}}
 *   Paint */
/** @typedef {{at: ReadonlyArray<number>, clip?: string | null, stamp?: string | null,
 *   layers?: ReadonlyArray<string> | null, flip_x?: boolean, flip_y?: boolean, turns?: number,
 *   transparent?: boolean, skip_hidden?: boolean, stroke?: string | null}} Paste */
/** @typedef {{}} Pause */
/** @typedef {{regions?: ReadonlyArray<MarkedRegion>, reaction?: boolean}} PauseWhen */
/** @typedef {{box: ReadonlyArray<number>, liquid?: number | string}} MarkedRegion */
/** @typedef {{}} Ping */
/** @typedef {{kind: string, at: ReadonlyArray<number>, stroke?: string | null, name?: string | null,
 *   size?: ReadonlyArray<number> | null, velocity?: ReadonlyArray<number> | null,
 *   properties?: Record<string, any> | null, layer?: number | string | null, flip_x?: boolean | null,
 *   flip_y?: boolean | null, turn?: number | null,
 *   shape?: "box" | "ellipse" | "point" | "polygon" | "path" | "kind" | null,
 *   points?: ReadonlyArray<ReadonlyArray<number>> | null, sprite?: Picture | "kind" | null}} PlaceEntity */
/** @typedef {{}} Play */
/** @typedef {{at: ReadonlyArray<number>, value: number | string, max_fill?: number,
 *   stroke?: string | null}} Pour */
/** @typedef {{clip?: string | null, stamp?: string | null, selection?: ReadonlyArray<Part> | null,
 *   layers?: ReadonlyArray<string> | null, flip_x?: boolean, flip_y?: boolean, turns?: number,
 *   skip_hidden?: boolean, longest?: number}} PreviewClip */
/** @typedef {{at: ReadonlyArray<number>, max_fill?: number}} PreviewPour */
/** @typedef {{width: number, height: number,
 *   anchor?: "top_left" | "top" | "top_right" | "left" | "centre" | "right" | "bottom_left" | "bottom" | "bottom_right"}}
 *   PreviewResize */
/** @typedef {{files: Record<string, string>, sheet?: number | string | null, cell_size?: number | null,
 *   cell_height?: number | null, margin?: number | null, spacing?: number | null,
 *   layout?: "plain" | "blob" | "edge" | "3x3" | null, use_cell_size?: boolean}} PreviewTileset */
/** @typedef {{rect: ReadonlyArray<number>, layer?: string}} Read */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, box: ReadonlyArray<number>, outline?: number}} Rectangle */
/** @typedef {{mine?: boolean}} Redo */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean, seed: number, recipe?: string | null,
 *   toml?: string | null, knobs?: Record<string, number>}} Regenerate */
/** @typedef {{block: number | string, stroke?: string | null}} RemoveBlock */
/** @typedef {{layer: number | string, stroke?: string | null}} RemoveEntityLayer */
/** @typedef {{enum: number | string, stroke?: string | null}} RemoveEnum */
/** @typedef {{image: number | string, stroke?: string | null}} RemoveImage */
/** @typedef {{kind: number | string, entities?: "keep" | "delete" | null, stroke?: string | null}}
 *   RemoveKind */
/** @typedef {{layer: string, stroke?: string | null}} RemoveLayer */
/** @typedef {{liquid: number | string, stroke?: string | null}} RemoveLiquid */
/** @typedef {{stroke?: string | null, liquid?: number | string | null, block?: number | string | null,
 *   touching?: number | string | null, touching_block?: number | string | null}} RemoveReaction */
/** @typedef {{sheet: number | string, stroke?: string | null}} RemoveSheet */
/** @typedef {{spring: number, stroke?: string | null}} RemoveSpring */
/** @typedef {{stamp: string, stroke?: string | null}} RemoveStamp */
/** @typedef {{sheet: number | string, name: string, stroke?: string | null}} RenameSheet */
/** @typedef {{stamp: string, name: string, stroke?: string | null}} RenameStamp */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, old?: number | string | null, at?: ReadonlyArray<number> | null}} Replace */
/** @typedef {{sheet: number | string, files: Record<string, string>, cell_size?: number | null,
 *   cell_height?: number | null, margin?: number | null, spacing?: number | null, use_cell_size?: boolean,
 *   stroke?: string | null}} ReplaceSheet */
/** @typedef {{width: number, height: number,
 *   anchor?: "top_left" | "top" | "top_right" | "left" | "centre" | "right" | "bottom_left" | "bottom" | "bottom_right",
 *   stroke?: string | null}} Resize */
/** @typedef {{side: "ours" | "theirs", conflict?: number | null, stroke?: string | null}} Resolve */
/** @typedef {{name: string, stroke?: string | null}} RestoreSnapshot */
/** @typedef {{}} Rewind */
/** @typedef {{stroke?: string | null, selection: ReadonlyArray<Part>,
 *   layers?: ReadonlyArray<string> | null, skip_hidden?: boolean, turns?: number}} Rotate */
/** @typedef {{name: string, selection: ReadonlyArray<Part>, layers?: ReadonlyArray<string> | null,
 *   stroke?: string | null}} SaveStamp */
/** @typedef {{step: number}} Seek */
/** @typedef {{selection: ReadonlyArray<Part>, within?: ReadonlyArray<Part> | null}} Select */
/** @typedef {{block: number | string, name?: string | null, group?: string | null,
 *   rules?: ReadonlyArray<Rule> | null, sprites?: ReadonlyArray<Sprite> | null,
 *   connects?: ReadonlyArray<number | string> | null,
 *   shape?: string | ReadonlyArray<ReadonlyArray<number>> | null, stops_liquid?: boolean | "shape" | null,
 *   properties?: Record<string, any> | null, stroke?: string | null}} SetBlock */
/** @typedef {{pattern: string, sprites: ReadonlyArray<Sprite>,
 *   transform?: "fixed" | "rotate" | "mirror_x" | "mirror_y" | "mirror_xy"}} Rule */
/** @typedef {{sheet: number, index: number, flip?: number, weight?: number}} Sprite */
/** @typedef {{cells: string, width: number, layer?: string, at?: ReadonlyArray<number>,
 *   stroke?: string | null}} SetCells */
/** @typedef {{layer: number | string, name?: string | null, position?: number | null,
 *   visible?: boolean | null, locked?: boolean | null, stroke?: string | null}} SetEntityLayer */
/** @typedef {{name: string, enum?: number | string | null,
 *   values?: ReadonlyArray<string | NewChoice> | null, discard?: boolean, stroke?: string | null}} SetEnum */
/** @typedef {{name: string, was?: string | null, icon?: Picture | null, colour?: string | null}} NewChoice */
/** @typedef {{name: string, kind?: number | string | null, size?: ReadonlyArray<number> | null,
 *   pivot?: ReadonlyArray<number> | null, shape?: "box" | "ellipse" | "point" | "polygon" | "path" | null,
 *   behaviour?: "still" | "body" | "creature" | null, colour?: string | null, sprite?: Picture | null,
 *   max_count?: number | null, help?: string | null, fields?: ReadonlyArray<NewField> | null,
 *   discard?: boolean, stroke?: string | null}} SetKind */
/** @typedef {{name: string,
 *   type: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | "list",
 *   of?: "int" | "float" | "bool" | "text" | "colour" | "file" | "enum" | "point" | "entity" | "tile" | "record" | null,
 *   was?: string | null, default?: any, required?: boolean, help?: string, min?: number | null,
 *   max?: number | null, multiline?: boolean, enum?: number | string,
 *   kinds?: ReadonlyArray<number | string>, fields?: ReadonlyArray<NewField>}} NewField */
/** @typedef {{layer: string, name?: string | null, position?: number | null, visible?: boolean | null,
 *   locked?: boolean | null, opacity?: number | null, tint?: string | null,
 *   offset?: ReadonlyArray<number> | null, parallax?: ReadonlyArray<number> | null, image?: string | null,
 *   repeat_x?: boolean | null, repeat_y?: boolean | null, stroke?: string | null}} SetLayer */
/** @typedef {{liquid: number | string, name?: string | null, stroke?: string | null,
 *   colour?: string | null, opacity?: number | null, glow?: boolean | null, density?: number | null,
 *   buoyancy?: number | null, velocity_kept?: number | null,
 *   moves?: "liquid" | "powder" | "gas" | "still" | null, viscosity?: number | null, fades?: number | null,
 *   fades_to?: number | string | null}} SetLiquid */
/** @typedef {{gives_liquid?: number | string | null, gives_block?: number | string | null,
 *   gives_nothing?: boolean, sides?: "vertical" | "any" | null, chance?: number | null,
 *   enabled?: boolean | null, stroke?: string | null, liquid?: number | string | null,
 *   block?: number | string | null, touching?: number | string | null,
 *   touching_block?: number | string | null}} SetReaction */
/** @typedef {{layer: string, source?: string | null, stroke?: string | null,
 *   groups?: ReadonlyArray<RuleGroup> | null, sets?: ReadonlyArray<BlockSet> | null, seed?: number | null,
 *   areas?: ReadonlyArray<Area> | null}} SetRules */
/** @typedef {{spring: number, at?: ReadonlyArray<number> | null, stroke?: string | null,
 *   liquid?: number | string | null, rate?: number | null, takes?: boolean | null,
 *   size?: ReadonlyArray<number> | null, enabled?: boolean | null}} SetSpring */
/** @typedef {{sheet: number | string, index: number, frames?: ReadonlyArray<Frame> | null,
 *   overhang?: ReadonlyArray<number> | null, stroke?: string | null}} SetTile */
/** @typedef {{index: number, ms: number}} Frame */
/** @typedef {{model?: "classic" | "level" | null, drain_depth?: number | null, background?: string | null,
 *   sky_rows?: number | null, cell_size?: number | null, cell_shape?: ReadonlyArray<number> | null,
 *   parallax_origin?: ReadonlyArray<number> | null, history_edits?: number | null,
 *   history_megabytes?: number | null, stroke?: string | null}} SetWorld */
/** @typedef {{limit?: number, model?: "classic" | "level" | null, stroke?: string | null}} Settle */
/** @typedef {{sheet: number | string}} SheetBlocks */
/** @typedef {{steps_per_second: number}} Speed */
/** @typedef {{stroke?: string | null,
 *   value: number | string | ReadonlyArray<ReadonlyArray<number | string>>, layer?: string,
 *   only?: number | string | null, selection?: ReadonlyArray<Part> | null, origin?: ReadonlyArray<number>,
 *   flip?: number, points: ReadonlyArray<ReadonlyArray<number>>, size?: number, shape?: "round" | "square",
 *   density?: number, seed?: number}} Spray */
/** @typedef {{at: ReadonlyArray<number>}} StartPlaytest */
/** @typedef {{run?: number, jump?: boolean, dive?: boolean, dig?: boolean,
 *   aim?: ReadonlyArray<number> | null}} Steer */
/** @typedef {{count?: number}} Step */
/** @typedef {{name: string}} TakeSnapshot */
/** @typedef {{box: ReadonlyArray<number>, phase?: "fall" | "drain" | "react" | "spread" | null}} LastStep */
/** @typedef {{}} FollowedTrail */
/** @typedef {{mine?: boolean}} Undo */
/** @typedef {{sheet: number | string, stroke?: string | null}} UnlinkSheet */
/** @typedef {{topics: ReadonlyArray<string>}} Watch */

export {};
