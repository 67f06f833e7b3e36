namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Which liquid comes out: a hole in a tank lets out the water beside it, and not the oil on top.</summary>
    static class Outlets
    {
        /// <summary>Gives each pair its outlet, or has it wait.</summary>
        public static void Choose(Stepper stepper, Bodies bodies, List<Pair> pairs)
        {
            Board board = stepper.Board;
            foreach (var ofBody in pairs.GroupBy(pair => pair.Body))
            {
                foreach (var group in ofBody.Where(pair => !pair.IsNatural).GroupBy(pair => board[pair.Opening.Feeder]))
                {
                    List<Pair> wanting = group.OrderBy(pair => OrderOf(board, pair.Source)).ToList();
                    if (!ShareOut(stepper, bodies, wanting, upward: true)) ShareOut(stepper, bodies, wanting, upward: false);
                }
                if (!ofBody.Any(pair => pair.IsNatural)) continue;
                foreach (Pair pair in ofBody) pair.Waits = !pair.IsNatural;
            }
        }

        /// <summary>Gives each pair a cell at an edge of the liquid that they all want, if it has such an edge.</summary>
        static bool ShareOut(Stepper stepper, Bodies bodies, List<Pair> pairs, bool upward)
        {
            Board board = stepper.Board;
            int wanted = board[pairs[0].Opening.Feeder];
            var offers = new List<int>();
            for (int at = bodies.All[pairs[0].Body].Start, end = bodies.All[pairs[0].Body].End; at < end; at++)
            {
                int spot = bodies.Cells[at], beyond = upward ? board.Above(spot) : board.Below(spot);
                if (board[spot] != wanted || board[beyond] == wanted || !stepper.Is(beyond, Moves.Liquid)) continue;
                if (bodies.IsResting(board.Above(spot))) offers.Add(spot);
            }
            if (offers.Count == 0) return false;
            offers = offers.OrderBy(spot => OrderOf(board, spot)).ToList();
            int nearest = offers.Count(spot => OrderOf(board, spot) < OrderOf(board, pairs[0].Source));
            for (int at = 0; at < pairs.Count; at++)
            {
                Pair pair = pairs[at];
                pair.Waits = at >= offers.Count;
                if (pair.Waits) continue;
                pair.Outlet = offers[(nearest + at) % offers.Count];
                pair.IsNatural = board[upward ? board.Above(pair.Outlet) : board.Below(pair.Outlet)] == board[pair.Source];
            }
            return true;
        }

        /// <summary>By x, and then y.</summary>
        static int OrderOf(Board board, int spot) => board.X(spot) << 15 | board.Y(spot);
    }
}
