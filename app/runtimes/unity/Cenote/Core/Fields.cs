namespace Cenote
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;

    public struct Colour
    {
        public readonly byte R, G, B, A;

        /// <summary>From #rrggbb or #rrggbbaa.</summary>
        internal Colour(string text)
        {
            uint bits = Convert.ToUInt32((text + "ff").Substring(1, 8), 16);
            R = (byte)(bits >> 24);
            G = (byte)(bits >> 16 & 255);
            B = (byte)(bits >> 8 & 255);
            A = (byte)(bits & 255);
        }
    }

    /// <summary>
    /// The values of an entity or a record, in the order of its fields. Each is null, or by its type: int a long,
    /// float a double, bool a bool, text, file and enum a string, colour a Colour, point a Place, entity an Entity,
    /// tile a Box of Kinds.PicturesPng, record a Fields, and list an array of such.
    /// </summary>
    public sealed class Fields : IEnumerable<KeyValuePair<string, object>>
    {
        readonly World world;
        readonly KeyValuePair<string, object>[] values;

        internal Fields(World world, IEnumerable<Json> fields, Json held)
        {
            this.world = world;
            values = fields.Select(field => new KeyValuePair<string, object>(
                field["name"].Text, ValueOf(field, held.Optional(field["name"].Text)))).ToArray();
        }

        public object this[string name]
        {
            get
            {
                foreach (var each in values)
                    if (each.Key == name) return each.Value;
                throw new ArgumentException($"There is no field \"{name}\", only: {string.Join(", ", values.Select(each => each.Key))}.");
            }
        }

        /// <summary>A number may be asked for as any kind of number, and an enum as a C# enum with the same names.</summary>
        public T Get<T>(string name, T ifEmpty = default(T)) => this[name] == null ? ifEmpty : As<T>(this[name]);

        public T[] List<T>(string name) => Array.ConvertAll((object[])this[name] ?? new object[0], As<T>);

        public IEnumerator<KeyValuePair<string, object>> GetEnumerator() => values.AsEnumerable().GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        static T As<T>(object value) =>
            (T)(value is T ? value : typeof(T).IsEnum ? Enum.Parse(typeof(T), (string)value, true) : Convert.ChangeType(value, typeof(T)));

        object ValueOf(Json field, Json value)
        {
            if (value.Value == null) return null;
            if (!field["list"].Flag) return ItemOf(field, value);
            return value.Items.Select(item => ItemOf(field, item)).Where(item => item != null).ToArray();
        }

        object ItemOf(Json field, Json item)
        {
            switch (field["type"].Text)
            {
                case "int": return item.Long;
                case "colour": return new Colour(item.Text);
                case "point": return new Place(item);
                case "entity": return world.EntityById(item.Long);
                case "tile": return world.Kinds.PictureOf(item);
                case "record": return new Fields(world, field["fields"].Items, item);
                default: return item.Value;
            }
        }
    }

    /// <summary>A kind of entity.</summary>
    public sealed class KindInfo
    {
        public readonly string Name, Shape;
        /// <summary>"still", "body" or "creature".</summary>
        public readonly string Behaviour;
        public readonly Colour Colour;
        /// <summary>The point that it is placed by, from its top left (0, 0) to its bottom right (1, 1).</summary>
        public readonly Point Pivot;
        /// <summary>Its sprite, as pixels of Kinds.PicturesPng. Null if it has none.</summary>
        public readonly Box? Picture;
        internal readonly Json[] Fields;

        internal KindInfo(Json row, Json figures)
        {
            Name = row["name"].Text;
            Shape = row["shape"].Text;
            Behaviour = row["behaviour"].Text;
            Colour = new Colour(row["colour"].Text);
            Pivot = new Point(row["pivot"]);
            Fields = row["fields"].Items.ToArray();
            // These are signs for the maker, and no part of the picture.
            if (figures.Optional(Name).Value != null && !new[] { "spawn", "marker", "level area" }.Contains(Name))
                Picture = new Box(figures[Name].Items.First());
        }
    }

    public sealed class EntityLayer
    {
        public readonly int Id;
        public readonly string Name;
        public readonly bool Visible;

        internal EntityLayer(Json row)
        {
            Id = row["id"].Int;
            Name = row["name"].Text;
            Visible = row["visible"].Flag;
        }
    }

    /// <summary>What the data file says of entities: their kinds, layers and pictures.</summary>
    public sealed class Kinds
    {
        public readonly byte[] PicturesPng;
        /// <summary>From back to front.</summary>
        public readonly EntityLayer[] Layers;

        readonly Dictionary<string, KindInfo> byName;
        readonly Dictionary<string, Box> pictures = new Dictionary<string, Box>();

        internal Kinds(GameFile file)
        {
            Json head = file.Head;
            PicturesPng = file.Figures;
            Layers = head["entity_layers"].Items.Select(row => new EntityLayer(row)).ToArray();
            byName = head["kinds"].Items.Select(row => new KindInfo(row, head["figures"])).ToDictionary(kind => kind.Name);
            foreach (Json row in head["pictures"].Items) pictures[KeyOf(row)] = new Box(row["rect"]);
        }

        /// <summary>Null for a kind that was never defined.</summary>
        public KindInfo Named(string name) => byName.TryGetValue(name, out KindInfo kind) ? kind : null;

        internal Box? PictureOf(Json picture) =>
            picture.Value != null && pictures.TryGetValue(KeyOf(picture), out Box found) ? found : (Box?)null;

        static string KeyOf(Json picture)
        {
            Func<string, double, object> part = (name, usual) => picture.Optional(name).Value ?? usual;
            return string.Join(" ", part("image", 0), part("sheet", 0), part("column", 0), part("row", 0), part("columns", 1), part("rows", 1));
        }
    }
}
