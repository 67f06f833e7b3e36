"""LDtk's keys that an import can pass over in silence. The report names any other that it does not read."""

from ..unread import Part
from . import model
from .carried import ENTITY_KEYS, ENUM_KEYS, FIELD_KEYS

_NEW_LEVELS = "iid worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight"

PARTS: dict[type, Part] = {
    model.Project: Part(
        "the project",
        f"{_NEW_LEVELS} __header__ jsonVersion appBuildId nextUid identifierStyle defaultEntityWidth "
        "defaultEntityHeight defaultPivotX defaultPivotY bgColor externalLevels minifyJson exportTiled "
        "exportPng simplifiedExport imageExportMode exportLevelBg pngFilePattern backupOnSave backupLimit "
        "backupRelPath levelNamePattern flags dummyWorldIid toc",
    ),
    model.World: Part("a world", _NEW_LEVELS),
    model.Definitions: Part("the project"),
    model.LayerDef: Part(
        "a layer",
        "type inactiveOpacity hideFieldsWhenInactive canSelectWhenInactive renderInWorldView hideInList "
        "parallaxScaling uiColor uiFilterTags useAsyncRender guideGridWid guideGridHei pxOffsetX pxOffsetY",
    ),
    model.IntGridValue: Part("an IntGrid value"),
    model.TilesetDef: Part(
        "a tileset", "__cHei pxWid pxHei cachedPixelData savedSelections embedAtlas tagsSourceEnumUid"
    ),
    model.EntityDef: Part("an entity's definition", f"{ENTITY_KEYS} tilesetId uiTileRect"),
    model.FieldDef: Part("a field's definition", f"{FIELD_KEYS} uid isArray allowOutOfLevelRef"),
    model.EnumDef: Part("an enum", f"{ENUM_KEYS} uid iconTilesetUid"),
    model.EnumValue: Part("an enum's value"),
    model.Level: Part("a level", "__header__ uid useAutoIdentifier __bgColor __smartColor __neighbours"),
    model.LayerInstance: Part(
        "a level's layer",
        "iid levelId __identifier __type __opacity __tilesetRelPath overrideTilesetUid pxOffsetX pxOffsetY",
    ),
    model.EntityInstance: Part("an entity", "defUid __grid __tags __smartColor __worldX __worldY"),
    model.Field: Part("an entity's field", "__type realEditorValues __tile"),
}
