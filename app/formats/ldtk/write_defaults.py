"""What is the same in every export: ids, the spelling of names, and fields that LDtk's schema requires."""

import re
import uuid
from typing import Any

Json = dict[str, Any]

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "cenote")


def identifier(name: str) -> str:
    """LDtk allows only ASCII letters, digits and underscores, and no digit first."""
    return re.sub(r"^(?=\d|$)", "_", re.sub(r"\W", "_", name, flags=re.ASCII))


def iid(*path: object) -> str:
    return str(uuid.uuid5(_NAMESPACE, repr(path)))


# fmt: off
HEADER: Json = {
    "fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
    "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3", "url": "https://ldtk.io",
}
PROJECT: Json = {
    "jsonVersion": "1.5.3", "appBuildId": 0, "identifierStyle": "Free", "toc": [], "worlds": [],
    "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
    "defaultLevelWidth": 256, "defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0,
    "minifyJson": True, "externalLevels": False, "exportTiled": False, "simplifiedExport": False,
    "imageExportMode": "None", "exportLevelBg": True, "backupOnSave": False, "backupLimit": 10,
    "levelNamePattern": "Level_%idx", "customCommands": [], "flags": [],
}
TILESET: Json = {
    "identifier": "tiles", "spacing": 0, "padding": 0, "tags": [], "enumTags": [], "savedSelections": [],
    "embedAtlas": None, "tagsSourceEnumUid": None,
}
LAYER: Json = {
    "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1, "hideInList": False,
    "hideFieldsWhenInactive": True, "canSelectWhenInactive": True, "renderInWorldView": True,
    "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": True,
    "requiredTags": [], "excludedTags": [], "uiFilterTags": [], "useAsyncRender": False,
    "intGridValuesGroups": [], "autoRuleGroups": [], "autoSourceLayerDefUid": None,
    "tilePivotX": 0, "tilePivotY": 0,
}
ENTITY: Json = {
    "tags": [], "exportToToc": False, "allowOutOfBounds": False, "resizableX": True, "resizableY": True,
    "keepAspectRatio": False, "tileOpacity": 1, "fillOpacity": 0.3, "lineOpacity": 1, "hollow": False,
    "color": "#F2C14E", "renderMode": "Rectangle", "showName": True, "tilesetId": None, "tileRect": None,
    "tileRenderMode": "Stretch", "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerWorld",
    "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 0.5,
}
FIELD: Json = {
    "isArray": False, "canBeNull": True, "editorDisplayMode": "NameAndValue", "editorDisplayScale": 1,
    "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow", "editorAlwaysShow": False,
    "editorShowInWorld": True, "editorCutLongValues": True, "useForSmartColor": False, "exportToToc": False,
    "searchable": False, "symmetricalRef": False, "autoChainRef": False, "allowOutOfLevelRef": True,
    "allowedRefs": "Any", "allowedRefTags": [],
}
LEVEL: Json = {
    "worldDepth": 0, "useAutoIdentifier": False, "bgColor": None, "bgRelPath": None, "bgPos": None,
    "__bgPos": None, "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#8A8F99", "externalRelPath": None,
    "fieldInstances": [],
}
LAYER_INSTANCE: Json = {
    "pxOffsetX": 0, "pxOffsetY": 0, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "optionalRules": [],
    "seed": 0, "overrideTilesetUid": None,
    "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
}
# fmt: on
