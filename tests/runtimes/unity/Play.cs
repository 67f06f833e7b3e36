// Plays an export in the stand-in, calling its components as Unity would. It takes a request from each argument,
// and prints what the scene holds, and what has happened since the last look, as a line of JSON for each `look`.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Cenote;
using UnityEngine;
using UnityEngine.Tilemaps;

static class Play
{
    static readonly WorldView view = new GameObject("world").AddComponent<WorldView>();
    static readonly List<Component> scripts = new List<Component> { view }, unstarted = new List<Component>();
    static readonly List<object> events = new List<object>();
    static readonly Dictionary<string, GameObject> named = new Dictionary<string, GameObject>();
    static byte[] saved;

    enum Item { Coin, Gem }

    static void Main(string[] requests)
    {
        Camera.main = (named["camera"] = new GameObject("camera")).AddComponent<Camera>();
        named["world"] = view.gameObject;
        view.prefabs = new[] { new WorldView.EntityPrefab { kind = "Crate", prefab = new GameObject("box") } };
        view.EntitySpawned += (entity, made) =>
        {
            named[entity.Name] = made;
            events.Add(Row("spawned", entity.Name, entity.Properties));
        };
        foreach (string request in requests)
        {
            try { Do(request.Split('|')); }
            catch (Exception error) when (error is InvalidDataException || error.GetType() == typeof(ArgumentException))
            {
                events.Add(Row("error", error.Message));
            }
        }
    }

    static void Do(string[] words)
    {
        Func<int, float> number = place => float.Parse(words[place], CultureInfo.InvariantCulture);
        Func<int, int> n = place => (int)number(place);
        World world = view.World;
        switch (words[0])
        {
            case "awake":
                view.data = new TextAsset { bytes = File.ReadAllBytes(words[1]) };
                view.Send("Awake");
                view.World.ChunkUpdated += (chunk, layer) => events.Add(Row("updated", chunk.X, chunk.Y, layer));
                break;
            case "open": view.Open(File.ReadAllBytes(words[1])); break;
            case "time": Time.time = number(1); break;
            case "zoom": Camera.main.orthographic = true; Camera.main.orthographicSize = number(1); break;
            case "bat":
                Fields bat = world.EntityById(n(1)).Fields;
                events.Add(Row(
                    bat.Get<int>("hp"), bat.Get<float>("speed"), (int)bat.Get<Item>("drops"), bat.Get("nest", new Place(-1, -1)).X,
                    bat.List<Fields>("orders").Select(order => order.Get<Entity>("target").Kind),
                    WorldView.ColourOf(bat.Get<Colour>("tint")).a, view.ObjectOf(world.EntityById(n(1))).name));
                bat.Get<int>("mana");
                break;
            case "speed": view.stepsPerSecond = number(1); break;
            case "move": named[words[1]].transform.position = new Vector3(number(2), number(3), 0); break;
            case "destroy": UnityEngine.Object.Destroy(named[words[1]]); break;
            case "fill": world.FillBlocks(new Box(n(1), n(2), n(3), n(4)), world.BlockId(words[5])); break;
            case "dig": world.SetBlock(n(1), n(2), 0); break;
            case "liquid": world.SetLiquid(n(1), n(2), n(3)); break;
            case "save": saved = world.Save(); break;
            case "restore": world.Restore(saved); break;
            case "digger": unstarted.Add(view.gameObject.AddComponent<Digger>()); break;
            case "mouse": Input.held = n(1); Input.mousePosition = new Vector3(number(2), number(3), 0); break;
            case "steer": Input.steering = new Vector2(number(1), number(2)); break;
            case "body": AddBody(words[1], number(2), number(3)); break;
            case "frames": for (int left = n(1); left > 0; left--) Frame(); break;
            case "look": Look(); break;
            default: throw new NotSupportedException(words[0]);
        }
    }

    static void AddBody(string name, float x, float y)
    {
        GameObject body = named[name] = new GameObject(name);
        body.transform.SetParent(view.transform, false);
        body.transform.position = new Vector3(x, y, 0);
        body.AddComponent<Rigidbody2D>().mass = 3;
        body.AddComponent<CircleCollider2D>();
        unstarted.Add(body.AddComponent<Floater>());
    }

    static void Frame()
    {
        scripts.AddRange(unstarted);
        unstarted.ForEach(script => script.Send("Start"));
        unstarted.Clear();
        foreach (string message in new[] { "FixedUpdate", "Update", "LateUpdate" })
            foreach (Behaviour script in scripts)
                if (script != null && script.enabled) script.Send(message);
        foreach (Parallax layer in All<Parallax>()) layer.Send("LateUpdate");
        foreach (Rigidbody2D body in All<Rigidbody2D>()) body.Simulate();
    }

    static void Look()
    {
        var images = All<SpriteRenderer>().Where(each => each.drawMode == SpriteDrawMode.Tiled);
        var pictures = All<SpriteRenderer>().Where(each => each.gameObject.name == "picture");
        Console.WriteLine(Json(new Dictionary<string, object>
        {
            ["step"] = view.World?.StepNumber,
            ["events"] = events.Concat(Debug.errors.Select(message => Row("error", message))),
            ["tilemaps"] = All<Tilemap>().Select(map => new Dictionary<string, object>
            {
                ["chunk"] = map.gameObject.name,
                ["layer"] = map.transform.parent.gameObject.name,
                ["place"] = Placement(map.transform),
                ["tint"] = Row(map.color.r, map.color.g, map.color.b),
                ["calls"] = map.calls,
                ["order"] = map.GetComponent<TilemapRenderer>().sortingOrder,
                ["alpha"] = map.color.a,
                ["tiles"] = map.cells.Select(cell => TileRow(cell.Key, map.shown[cell.Key])),
            }),
            ["boxes"] = All<BoxCollider2D>().Where(box => box.enabled)
                .Select(box => Row(box.gameObject.name, box.offset.x, box.offset.y, box.size.x, box.size.y)),
            ["one_way"] = All<BoxCollider2D>()
                .Count(box => box.enabled && box.usedByEffector && box.GetComponent<PlatformEffector2D>() != null),
            ["polygons"] = All<PolygonCollider2D>().SelectMany(each => each.paths).Select(path => path.Select(at => Row(at.x, at.y))),
            ["liquids"] = All<SpriteRenderer>().Where(each => each.gameObject.name == "liquids").Select(LiquidRow),
            ["pictures"] = pictures.Select(each => Row(
                Placement(each.transform), each.transform.parent.localRotation.degrees, each.sprite.rect.width, each.sprite.rect.height)),
            ["images"] = images.Select(each => Row(
                Placement(each.transform), each.size.x, each.size.y, each.color.b, each.sortingOrder, Convert.ToBase64String(each.sprite.texture.image))),
            ["atlas"] = All<Texture2D>().Where(each => each.image != null)
                .Except(images.Concat(pictures).Select(each => each.sprite.texture)).Select(each => Convert.ToBase64String(each.image)),
            ["things"] = named.Where(each => each.Value != null).ToDictionary(each => each.Key, each => (object)Row(
                each.Value.transform.position.x, each.Value.transform.position.y, each.Value.activeSelf)),
            ["speeds"] = All<Rigidbody2D>().Select(body => body.moving.y),
            ["assets"] = All<Texture2D>().Count() + All<Sprite>().Count() + All<Tile>().Count(),
        }));
        events.Clear();
    }

    // Where its origin is in the scene, and how long its units are.
    static object[] Placement(Transform placed)
    {
        Vector3 origin = placed.position, unit = placed.TransformPoint(new Vector3(1, 1, 0));
        return Row(origin.x, origin.y, origin.z, unit.x - origin.x, unit.y - origin.y);
    }

    static object[] TileRow(Vector3Int cell, Sprite sprite) => Row(cell.x, cell.y, sprite.rect.x, sprite.rect.y);

    // Where its bottom left corner is, its width, its order, how often it was uploaded, and its pixels.
    static object[] LiquidRow(SpriteRenderer drawn)
    {
        Texture2D texture = drawn.sprite.texture;
        Vector2 corner = (Vector2)drawn.transform.position - drawn.sprite.pivot * (1 / drawn.sprite.pixelsPerUnit);
        byte[] pixels = texture.shown.SelectMany(pixel => new[] { pixel.r, pixel.g, pixel.b, pixel.a }).ToArray();
        return Row(corner.x, corner.y, texture.width, drawn.sortingOrder, texture.uploads, Convert.ToBase64String(pixels));
    }

    static IEnumerable<T> All<T>() => UnityEngine.Object.alive.OfType<T>();
    static object[] Row(params object[] values) => values;

    static string Json(object value)
    {
        if (value is string text)
            return "\"" + string.Concat(text.Select(c => c >= '+' && c < '[' || char.IsLower(c) ? $"{c}" : $"\\u{(int)c:x4}")) + "\"";
        if (value is Dictionary<string, object> fields)
            return "{" + string.Join(",", fields.Select(field => Json(field.Key) + ":" + Json(field.Value))) + "}";
        if (value is IEnumerable items) return "[" + string.Join(",", items.Cast<object>().Select(Json)) + "]";
        return Convert.ToString(value ?? "null", CultureInfo.InvariantCulture).ToLowerInvariant();
    }
}
