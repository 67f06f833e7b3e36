namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A thing placed in the editor. Moving it is up to the game.</summary>
    public sealed class Entity
    {
        public readonly long Id;
        public readonly string Kind, Name;
        /// <summary>Its centre and size, in cells.</summary>
        public readonly double X, Y, Width, Height;
        /// <summary>In cells a second.</summary>
        public readonly double VelocityX, VelocityY;
        /// <summary>1 is right, and -1 is left.</summary>
        public readonly int Facing;
        public readonly bool FlipY;
        /// <summary>Degrees clockwise about its centre, after any mirroring.</summary>
        public readonly double Turn;
        /// <summary>The id of its entity layer.</summary>
        public readonly int Layer;
        /// <summary>A polygon's or path's corners, from its centre, before mirroring and turning.</summary>
        public readonly Point[] Points;
        /// <summary>"box", "ellipse", "point", "polygon" or "path".</summary>
        public readonly string Shape;
        /// <summary>Its own sprite or its kind's, as pixels of Kinds.PicturesPng. Null if it has none.</summary>
        public readonly Box? Picture;
        /// <summary>As plain JSON: null, a bool, double or string, or a List or Dictionary of such.</summary>
        public readonly IReadOnlyDictionary<string, object> Properties;

        readonly World world;
        readonly Json values;
        Fields fields;

        internal Entity(Json row, World world)
        {
            this.world = world;
            Id = row["id"].Long;
            Kind = row["kind"].Text;
            Name = row["name"].Text;
            X = row["x"].Number;
            Y = row["y"].Number;
            Width = row["width"].Number;
            Height = row["height"].Number;
            VelocityX = row["vx"].Number;
            VelocityY = row["vy"].Number;
            Facing = row["facing"].Int;
            FlipY = row["flip_y"].Flag;
            Turn = row["turn"].Number;
            Layer = row["layer"].Int;
            Points = row["points"].Items.Select(pair => new Point(pair)).ToArray();
            KindInfo kind = world.Kinds.Named(Kind);
            Shape = row["shape"].Text ?? kind?.Shape ?? "box";
            Picture = world.Kinds.PictureOf(row["sprite"]) ?? kind?.Picture;
            values = row["properties"];
            Properties = (Dictionary<string, object>)values.Value;
        }

        /// <summary>The fields of its kind, in their own types.</summary>
        public Fields Fields =>
            fields ?? (fields = new Fields(world, world.Kinds.Named(Kind)?.Fields ?? Enumerable.Empty<Json>(), values));
    }
}
