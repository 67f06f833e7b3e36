namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The place of a cell, or of a chunk. y grows down.</summary>
    public struct Place : IEquatable<Place>
    {
        public readonly int X, Y;

        public Place(int x, int y) { X = x; Y = y; }

        internal Place(Json pair) : this(pair.Ints[0], pair.Ints[1]) { }

        public bool Equals(Place other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Place place && Equals(place);
        public override int GetHashCode() => Y << 16 ^ X;
        public override string ToString() => $"{X}, {Y}";
    }

    /// <summary>A position in cells, with its fractions. y grows down.</summary>
    public struct Point
    {
        public readonly double X, Y;

        public Point(double x, double y) { X = x; Y = y; }

        internal Point(Json pair) : this(pair.Items.First().Number, pair.Items.Last().Number) { }
    }

    /// <summary>A rectangle of cells, or of chunks, from its top left corner.</summary>
    public struct Box : IEquatable<Box>
    {
        public readonly int X, Y, Width, Height;

        public Box(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; }

        internal Box(Json four) : this(four.Ints[0], four.Ints[1], four.Ints[2], four.Ints[3]) { }

        public int Right => X + Width;
        public int Bottom => Y + Height;

        public bool Contains(int x, int y) => x >= X && x < Right && y >= Y && y < Bottom;
        public Box Grow(int by) => new Box(X - by, Y - by, Width + 2 * by, Height + 2 * by);

        public Box Clip(Box other)
        {
            int left = Math.Max(X, other.X), top = Math.Max(Y, other.Y);
            int right = Math.Min(Right, other.Right), bottom = Math.Min(Bottom, other.Bottom);
            return new Box(left, top, Math.Max(0, right - left), Math.Max(0, bottom - top));
        }

        public bool Equals(Box other) => X == other.X && Y == other.Y && Width == other.Width && Height == other.Height;
        public override bool Equals(object other) => other is Box box && Equals(box);
        public override int GetHashCode() => Y << 16 ^ X;

        public IEnumerable<Place> Places()
        {
            for (int y = Y; y < Bottom; y++)
                for (int x = X; x < Right; x++)
                    yield return new Place(x, y);
        }
    }
}
