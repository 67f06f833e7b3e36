namespace Cenote
{
    using System.Collections.Generic;

    /// <summary>A cell into which a body can push, and the cell of the body from which it is fed.</summary>
    struct Opening
    {
        public int Spot, Feeder;
        public bool IsJet;
        /// <summary>Of two openings in one cell, the lower counts.</summary>
        public int Order;
    }

    /// <summary>Finds the openings of a body, in the `level` model.</summary>
    sealed class Openings
    {
        const int Top = 0, Floor = 1, Ledge = 2, Jet = 3;
        /// <summary>How far liquid may run along a floor in one step. At 1 it would heap up like sand.</summary>
        const int Run = 3;
        const int JetReach = 24, WidestStream = 12;

        readonly Board board;
        readonly Bodies bodies;
        readonly Dictionary<int, Opening> found = new Dictionary<int, Opening>();
        int highest;

        public Openings(Board board, Bodies bodies)
        {
            this.board = board;
            this.bodies = bodies;
        }

        /// <summary>Those below a row, by their spots. They are good until the next call.</summary>
        public Dictionary<int, Opening> Of(int body, int belowRow)
        {
            found.Clear();
            highest = belowRow;
            for (int at = bodies.All[body].Start, end = bodies.All[body].End; at < end; at++)
            {
                int feeder = bodies.Cells[at];
                if (bodies.IsRoom(board.Above(feeder))) Add(board.Above(feeder), feeder, Top, 0);
                if (!bodies.IsResting(board.Left(feeder))) AddBeside(feeder, -1);
                if (!bodies.IsResting(board.Right(feeder))) AddBeside(feeder, 1);
            }
            return found;
        }

        void Add(int spot, int feeder, int kind, int side)
        {
            int order = side > 0 ? kind + Jet : kind;
            if (board.Y(spot) <= highest || found.TryGetValue(spot, out Opening rival) && rival.Order < order) return;
            found[spot] = new Opening { Spot = spot, Feeder = feeder, IsJet = kind == Jet, Order = order };
        }

        void AddBeside(int feeder, int side)
        {
            int next = board.Beside(feeder, side);
            bool isUnsupported = bodies.IsRoom(next) && bodies.IsRoom(board.Below(next));
            if (isUnsupported && !bodies.IsResting(board.Below(feeder))) Add(board.Below(next), feeder, Ledge, side);
            if (isUnsupported || bodies.IsLoose(next)) AddJet(feeder, side);
            for (int run = 0; run < Run && bodies.IsRoom(next) && !bodies.IsRoom(board.Below(next)); run++)
            {
                Add(next, feeder, Floor, side);
                next = board.Beside(next, side);
            }
        }

        /// <summary>A jet passes sideways through falling liquid, and comes out on its far side.</summary>
        void AddJet(int feeder, int side)
        {
            // Every other row spouts, so that a waterfall widens by one cell in two rows.
            if (board.Y(feeder) % 2 == 0) return;
            // A stream that has reached the ground rests too, but has no pressure behind its faces.
            int behind = feeder;
            for (int far = 0; far < WidestStream && bodies.IsResting(behind); far++) behind = board.Beside(behind, -side);
            if (bodies.IsRoom(behind) || bodies.IsLoose(behind)) return;
            int end = board.Beside(feeder, side);
            for (int far = 1; far < JetReach && bodies.IsLoose(end); far++) end = board.Beside(end, side);
            if (bodies.IsRoom(end)) Add(end, feeder, Jet, side);
        }
    }
}
