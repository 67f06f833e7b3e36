namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A move under pressure: the source leaves, and the outlet's liquid comes out of the opening.</summary>
    sealed class Pair
    {
        public int Body, Source, Outlet;
        public Opening Opening;
        /// <summary>Whether no drop would be seen to jump into another liquid's midst.</summary>
        public bool IsNatural;
        public bool Waits;
    }

    /// <summary>Pressure in the `level` model: pairing a body's highest cells with the lowest places next to it.</summary>
    sealed class Pressure
    {
        const int LeastMoves = 4;

        readonly Board board;
        readonly Coins coins;
        readonly Bodies bodies;
        readonly Openings openings;
        readonly List<int> highs = new List<int>(), lows = new List<int>();
        readonly List<long> keys = new List<long>();
        /// <summary>By the opening's spot, which two bodies may have picked.</summary>
        readonly Dictionary<int, Pair> pairs = new Dictionary<int, Pair>();

        public Pressure(Stepper stepper, Bodies bodies)
        {
            board = stepper.Board;
            coins = stepper.Coins;
            this.bodies = bodies;
            openings = new Openings(board, bodies);
        }

        /// <summary>
        /// This step's moves, each strictly down. A body makes its jets, its steepest few, and 1 in `slowness`
        /// of the rest.
        /// </summary>
        public List<Pair> Pairs(Predicate<int> isSource, int slowness)
        {
            pairs.Clear();
            for (int body = 0; body < bodies.All.Count; body++) AddPairsOf(body, isSource, slowness);
            return pairs.Values.ToList();
        }

        void AddPairsOf(int body, Predicate<int> isSource, int slowness)
        {
            highs.Clear();
            for (int at = bodies.All[body].Start, end = bodies.All[body].End; at < end; at++)
                if (isSource(bodies.Cells[at])) highs.Add(bodies.Cells[at]);
            if (highs.Count == 0) return;
            Dictionary<int, Opening> found = openings.Of(body, highs.Min(spot => board.Y(spot)));
            if (found.Count == 0) return;
            lows.Clear();
            lows.AddRange(found.Keys);
            int lowest = lows.Max(spot => board.Y(spot));
            highs.RemoveAll(spot => board.Y(spot) >= lowest);

            // Within a row, liquid leaves far from where it arrives and arrives near where it leaves, so that a
            // thin film moves as one piece.
            SortLowestFirst(highs, MiddleOf(lows));
            SortLowestFirst(lows, MiddleOf(highs));
            highs.Reverse();

            int possible = 0;
            while (possible < lows.Count && IsDownhill(possible, lows[possible])) possible++;
            for (int low = 0, high = 0; low < lows.Count; low++)
            {
                Opening opening = found[lows[low]];
                if (!opening.IsJet && slowness * (low - LeastMoves) >= possible) continue;
                if (!IsDownhill(high, opening.Spot)) break;
                Add(body, highs[high++], opening);
            }
        }

        bool IsDownhill(int high, int spot) => high < highs.Count && board.Y(highs[high]) < board.Y(spot);

        void Add(int body, int source, Opening opening)
        {
            board.Wake(source);
            if (pairs.TryGetValue(opening.Spot, out Pair rival) && LotOf(rival.Source) < LotOf(source)) return;
            bool isNatural = board[source] == board[opening.Feeder];
            pairs[opening.Spot] =
                new Pair { Body = body, Source = source, Outlet = source, Opening = opening, IsNatural = isNatural };
        }

        ulong LotOf(int spot) => coins.LotOf(board.PlaceOf(spot));

        int MiddleOf(List<int> spots) => (int)Math.Round(spots.Average(spot => board.X(spot)), MidpointRounding.ToEven);

        /// <summary>By row, and then nearest to a column first. A coin says which side goes first.</summary>
        void SortLowestFirst(List<int> spots, int middle)
        {
            // Each key holds, from its high bits: the row, the distance, the side and the spot.
            keys.Clear();
            foreach (int spot in spots)
            {
                long y = board.Y(spot), offset = board.X(spot) - middle;
                long side = (offset > 0 ? 1 : 0) ^ (long)(coins.LotOf(new Place(0, (int)y)) & 1);
                keys.Add(-y << 47 | Math.Abs(offset) << 32 | side << 31 | (uint)spot);
            }
            keys.Sort();
            for (int at = 0; at < spots.Count; at++) spots[at] = (int)(keys[at] & int.MaxValue);
        }
    }
}
