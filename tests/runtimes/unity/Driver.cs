// Answers the conformance suite's requests: see tests/runtimes/script.py.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Cenote;

static class Driver
{
    static World world;
    static string folder;

    static void Main(string[] arguments)
    {
        folder = Path.GetDirectoryName(Path.GetFullPath(arguments[0]));
        File.WriteAllLines(arguments[1], File.ReadLines(arguments[0]).Select(line =>
        {
            try { return Answer(line.Split(' ')); }
            catch (InvalidDataException error) { return "error " + error.Message; }
        }));
    }

    static string Answer(string[] words)
    {
        Func<int, double> number = place => double.Parse(words[place], CultureInfo.InvariantCulture);
        Func<int, int> n = place => (int)number(place);
        Func<int, int> layer = place => world.LayerId(string.Join(" ", words.Skip(place)));
        Func<IEnumerable<Place>> cells = () => new Box(n(1), n(2), n(3), n(4)).Places();
        string file = Path.Combine(folder, words.Last());
        switch (words[0])
        {
            case "load":
                world = World.Load(File.ReadAllBytes(file));
                return $"ok {world.Width} {world.Height} {world.StepNumber}";
            case "step":
                for (int left = n(1); left > 0; left--) world.Step();
                return $"{world.StepNumber}";
            case "block": world.SetBlock(n(1), n(2), n(3), layer(4)); return "ok";
            case "liquid": world.SetLiquid(n(1), n(2), n(3)); return "ok";
            case "pour": return $"{world.Pour(n(1), n(2), n(3), n(4))}";
            case "focus": world.SetFocus(number(1), number(2)); return "ok";
            case "unfocus": world.ClearFocus(); return "ok";
            case "save": File.WriteAllBytes(file, world.Save()); return "ok";
            case "restore":
                world.Restore(File.ReadAllBytes(file));
                return $"ok {world.StepNumber}";
            case "blocks":
                int asked = layer(5);
                return Line(cells().Select(cell => world.BlockAt(cell.X, cell.Y, asked)));
            case "liquids": return Line(cells().Select(cell => world.LiquidAt(cell.X, cell.Y)));
            case "sprites": return Line(world.SpritesOf(n(1), n(2), layer(3)));
            case "colliders":
                return Line(world.CollidersOf(n(1), n(2)).Select(box => $"{box.X} {box.Y} {box.Width} {box.Height}"));
            case "platforms": return Line(world.PlatformsOf(n(1), n(2)).Select(box => $"{box.X} {box.Y} {box.Width}"));
            case "polygons":
                return Line(world.PolygonsOf(n(1), n(2)).SelectMany(polygon => polygon)
                    .SelectMany(corner => new[] { corner.X, corner.Y }).Select(at => (long)Math.Floor(at * 1024 + 0.5)));
            case "shape":
                BlockInfo block = world.BlockInfoAt(n(1), n(2));
                return block == null ? "none 0" : $"{block.Shape} {block.Properties.Count}";
            case "entities": return Line(world.EntitiesOf(n(1), n(2)).Select(entity => entity.Id).OrderBy(id => id));
            case "drawn":
                List<int[]> stack = world.PicturesOf(n(1), n(2), layer(3));
                return Line(Enumerable.Range(0, 64 * 64)
                    .Select(index => stack.Select(level => level[index]).Where(sprite => sprite != 0).ToArray())
                    .SelectMany(sprites => new[] { sprites.Length }.Concat(sprites)));
            case "entity":
                Entity found = world.EntityById(n(1));
                if (found == null) return "none";
                var points = found.Points.Select(at => $" {Typed(at.X)} {Typed(at.Y)}");
                return $"{found.Facing} {Typed(found.FlipY)} {Typed(found.Turn)} {found.Layer}{string.Concat(points)}";
            case "fields": return Typed(world.EntityById(n(1)).Fields);
            case "forces":
                Forces forces = world.ForcesOn(number(1), number(2), number(3), number(4));
                return $"{Millionths(forces.Buoyancy)} {Millionths(forces.Kept)} {forces.Liquid}";
            default: throw new ArgumentException("unknown request " + words[0]);
        }
    }

    static string Typed(object value)
    {
        if (value is Fields fields) return Line(fields.Select(field => Typed(field.Value)));
        if (value is object[] items) return Line(new[] { $"list {items.Length}" }.Concat(items.Select(Typed)));
        if (value is long whole) return $"{whole}";
        if (value is double number) return $"{(long)Math.Round(number * 1000)}";
        if (value is bool flag) return flag ? "1" : "0";
        if (value is string text) return $"{System.Text.Encoding.UTF8.GetByteCount(text)}";
        if (value is Colour colour) return $"{colour.R} {colour.G} {colour.B} {colour.A}";
        if (value is Place cell) return $"{cell.X} {cell.Y}";
        if (value is Entity entity) return $"{entity.Id} {Math.Floor(entity.X)}";
        return value is Box tile ? $"{tile.Width} {tile.Height}" : value?.ToString() ?? "none";
    }

    static long Millionths(double value) => (long)Math.Floor(value * 1e6 + 0.5);
    static string Line<T>(IEnumerable<T> values) => string.Join(" ", values);
}
