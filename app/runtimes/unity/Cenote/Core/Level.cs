namespace Cenote
{
    using System.Collections.Generic;

    /// <summary>The `level` model's own rules: heavy liquid sinks, and a body moves its highest cells lower.</summary>
    sealed class Level
    {
        /// <summary>Layers take turns to level, and each has had one after this many steps.</summary>
        public const int Round = 5;
        /// <summary>Slow enough that a surface is seen to flow.</summary>
        const int SurfaceSlowness = 3;

        readonly Stepper stepper;
        readonly Board board;
        readonly Bodies bodies;
        readonly Pressure pressure;

        public Level(Stepper stepper)
        {
            this.stepper = stepper;
            board = stepper.Board;
            bodies = new Bodies(stepper);
            pressure = new Pressure(stepper, bodies);
        }

        /// <summary>Liquid swaps with a lighter one beneath it.</summary>
        public void Sort()
        {
            List<int> due = stepper.Find(Moves.Liquid, IsDue);
            foreach (int spot in due) board.Notes[spot] = 1;
            foreach (int spot in due)
                if (board.Notes[board.Above(spot)] == 0) stepper.TrySwap(spot, board.Below(spot));
            board.EraseNotes(due);
        }

        /// <summary>Levels some layers against the lighter ones, and then each body against the air.</summary>
        public void Spread()
        {
            if (board.Awake.Count == 0) return;
            List<int> ranks = bodies.GatherStirred();
            for (int at = 1; at < ranks.Count; at++)
                if (ranks[at] % Round == stepper.Coins.Step % Round) LevelLayer(ranks[at]);
            LevelSurfaces();
        }

        bool IsDue(int spot)
        {
            if (!stepper.IsLighterLiquid(board.Below(spot), spot)) return false;
            board.Wake(spot);
            return !board.IsMarked(spot) && stepper.Coins.HasTurn(board.PlaceOf(spot));
        }

        void LevelLayer(int rank)
        {
            bodies.Find(rank);
            List<Pair> pairs = pressure.Pairs(
                spot => stepper.RankOf[board[spot]] == rank
                    && (bodies.IsRoom(board.Above(spot)) || bodies.IsRoom(board.Left(spot))
                        || bodies.IsRoom(board.Right(spot))),
                slowness: 1);
            bodies.Release();
            foreach (Pair pair in pairs) stepper.TrySwap(pair.Source, pair.Opening.Spot);
        }

        void LevelSurfaces()
        {
            bodies.Find(1);
            List<Pair> pairs = pressure.Pairs(spot => !bodies.IsResting(board.Above(spot)), SurfaceSlowness);
            Outlets.Choose(stepper, bodies, pairs);
            bodies.Release();
            foreach (Pair pair in pairs)
            {
                if (pair.Waits || stepper.IsHeld(pair.Source) || stepper.IsHeld(pair.Outlet)) continue;
                board.Put(pair.Opening.Spot, board[pair.Outlet]);
                board.Put(pair.Outlet, board[pair.Source]);
                board.Put(pair.Source, Board.Free);
            }
        }
    }
}
