namespace Cenote
{
    using System.Collections.Generic;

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
        /// <summary>Each is null, a bool, double or string, or a List or Dictionary of such.</summary>
        public readonly IReadOnlyDictionary<string, object> Properties;

        internal Entity(Json row)
        {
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
            Properties = (Dictionary<string, object>)row["properties"].Value;
        }
    }
}
