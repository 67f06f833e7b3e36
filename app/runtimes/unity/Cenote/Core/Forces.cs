namespace Cenote
{
    using System;

    /// <summary>What liquids do to a box. Each acts by the share of the box's height that it covers.</summary>
    public struct Forces
    {
        /// <summary>A box that ends on a cell's edge is not in that cell.</summary>
        const double Skin = 1e-6;

        /// <summary>Lift, as a multiple of gravity.</summary>
        public readonly double Buoyancy;
        /// <summary>The share of its velocity that the box keeps in 1/50 of a second.</summary>
        public readonly double Kept;
        /// <summary>The id of the liquid that it is most in, or 0.</summary>
        public readonly int Liquid;

        internal Forces(World world, double x, double y, double width, double height)
        {
            int column = (int)Math.Floor(x + width / 2);
            double bottom = y + height, lost = 0, deepest = 0;
            Buoyancy = Liquid = 0;
            for (int row = (int)Math.Floor(y + Skin); row <= bottom - Skin; row++)
            {
                LiquidKind kind = world.MaterialAt(column, row);
                if (kind == null || kind.Moves != Moves.Liquid) continue;
                double share = (Math.Min(row + 1, bottom) - Math.Max(row, y)) / (bottom - y);
                Buoyancy += share * kind.Buoyancy;
                lost += share * (1 - kind.VelocityKept);
                if (share <= deepest) continue;
                deepest = share;
                Liquid = kind.Id;
            }
            Kept = 1 - lost;
        }
    }
}
