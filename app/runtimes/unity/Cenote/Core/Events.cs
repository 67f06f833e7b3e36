namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    struct Update : IEquatable<Update>
    {
        public Place Chunk;
        public int Plane;

        public bool Equals(Update other) => Chunk.Equals(other.Chunk) && Plane == other.Plane;
        public override int GetHashCode() => Chunk.GetHashCode();
    }

    /// <summary>The chunks that a change has touched, each once, kept until the change is whole.</summary>
    sealed class Updates
    {
        readonly HashSet<Update> touched = new HashSet<Update>();
        readonly int overhang;

        public Updates(int overhang) { this.overhang = overhang; }

        /// <summary>A tile also touches the chunks whose ring of proxies it is in, or that it may hang into.</summary>
        public void Note(int plane, Box cells) => NoteOnly(plane, plane == Chunks.LiquidPlane ? cells : cells.Grow(1 + overhang));

        public void NoteOnly(int plane, Box cells)
        {
            Box reach = Chunk.Holding(cells);
            for (int y = reach.Y; y < reach.Bottom; y++)
                for (int x = reach.X; x < reach.Right; x++)
                    touched.Add(new Update { Chunk = new Place(x, y), Plane = plane });
        }

        /// <summary>It is a copy, so a listener may change the world again.</summary>
        public Update[] Take()
        {
            Update[] taken = touched.Count == 0 ? Array.Empty<Update>() : touched.ToArray();
            touched.Clear();
            return taken;
        }
    }
}
