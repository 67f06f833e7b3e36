namespace Cenote
{
    using System.Collections.Generic;

    /// <summary>Cavity fill: the free cells that can be reached by moving left, right or down, never up.</summary>
    static class Cavity
    {
        static readonly Place[] Ways = { new Place(-1, 0), new Place(1, 0), new Place(0, 1) };

        /// <returns>Empty if the start is not free, or there are more than maxFill cells.</returns>
        public static List<Place> At(World world, Place start, int maxFill)
        {
            var found = new List<Place>();
            var seen = new HashSet<Place> { start };
            if (IsFree(world, start)) found.Add(start);
            for (int next = 0; next < found.Count; next++)
            {
                if (found.Count > maxFill) return new List<Place>();
                foreach (Place way in Ways)
                {
                    var cell = new Place(found[next].X + way.X, found[next].Y + way.Y);
                    if (IsFree(world, cell) && seen.Add(cell)) found.Add(cell);
                }
            }
            return found;
        }

        static bool IsFree(World world, Place cell) =>
            world.Contains(cell.X, cell.Y) && !world.StopsLiquid(cell.X, cell.Y) && world.LiquidAt(cell.X, cell.Y) == 0;
    }
}
