namespace Cenote
{
    using System;

    /// <summary>The chunks around the focus: 7 x 7 are loaded, and the inner 5 x 5 run.</summary>
    sealed class Window
    {
        const int RunningRadius = 2, LoadedRadius = 3;
        /// <summary>How far the focus may stray past a chunk border before the window follows.</summary>
        const int Slack = Chunk.Size / 4;
        public const int RunningSide = 2 * RunningRadius + 1;

        readonly Box centre;

        public Window(double x, double y)
        {
            centre = new Box((int)Math.Floor(x / Chunk.Size), (int)Math.Floor(y / Chunk.Size), 1, 1);
        }

        public Box Running => centre.Grow(RunningRadius);
        public Box Loaded => centre.Grow(LoadedRadius);

        /// <summary>Whether it stays where it is for a focus here.</summary>
        public bool Holds(double x, double y)
        {
            double dx = x - (centre.X + 0.5) * Chunk.Size, dy = y - (centre.Y + 0.5) * Chunk.Size;
            return Math.Max(Math.Abs(dx), Math.Abs(dy)) <= Chunk.Size / 2 + Slack;
        }
    }
}
