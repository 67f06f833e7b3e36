// Wakes the loader as Unity would, and prints what it built as JSON. Arguments: data, sheet width and
// height, and `shapes` to be told of those alone.
using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

static class UnityReport
{
    static void Main(string[] arguments)
    {
        CenoteWorld world = new GameObject("world").AddComponent<CenoteWorld>();
        world.data = new TextAsset { name = "data", bytes = File.ReadAllBytes(arguments[0]) };
        world.sheet = new Texture2D(int.Parse(arguments[1]), int.Parse(arguments[2]), TextureFormat.RGBA32, false);
        world.Send("Awake");
        Console.WriteLine(Json(arguments.Last() == "shapes" ? Shapes(world) : Row(
            world.Liquids.Select(l => Row(l.id, l.name, l.colour.r, l.colour.a, l.buoyancy, l.velocityKept, l.glow)),
            world.Entities.Select(e => Row(
                e.kind, e.name, e.marker.transform.localPosition.x, e.marker.transform.localPosition.y, e.propertiesJson)),
            world.transform.children.Skip(1).Select(layer => Row(layer.gameObject.name, layer.children.Select(Chunk))))));
    }

    static object[] Shapes(CenoteWorld world)
    {
        var all = UnityEngine.Object.alive;
        return Row(
            world.Blocks.Select(block => Row(block.shape, block.propertiesJson)),
            all.OfType<BoxCollider2D>().Where(box => box.GetComponent<PlatformEffector2D>() != null)
                .Select(box => Row(box.offset.x, box.offset.y, box.size.x, box.usedByEffector)),
            all.OfType<PolygonCollider2D>().Single().paths.Select(path => path.Select(at => Row(at.x, at.y))));
    }

    static object[] Chunk(Transform chunk)
    {
        var parts = chunk.gameObject.components;
        Tilemap tilemap = parts.OfType<Tilemap>().Single();
        TilemapRenderer view = parts.OfType<TilemapRenderer>().Single();
        return Row(
            Row(tilemap.calls, view.sortingOrder, view.enabled, tilemap.color.a),
            tilemap.cells.Select(c => Row(c.Key.x, c.Key.y, ((Tile)c.Value).sprite.rect.x, ((Tile)c.Value).sprite.rect.y)),
            parts.OfType<BoxCollider2D>().Select(box => Row(box.offset.x, box.offset.y, box.size.x, box.size.y)));
    }

    static object[] Row(params object[] values) { return values; }

    static string Json(object value)
    {
        if (value is string) return "\"" + string.Concat(((string)value).Select(c => "\\u" + ((int)c).ToString("x4"))) + "\"";
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Json)) + "]";
        return Convert.ToString(value, CultureInfo.InvariantCulture).ToLowerInvariant();
    }
}
