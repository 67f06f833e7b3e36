namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>
    /// One step: its rules in order, and those that all worlds share. Cenote's docs/simulation.md specifies them.
    /// Each rule finds all that it will do, and only then does it. A drop that could act, but that chance holds
    /// back, keeps itself awake.
    /// </summary>
    sealed class Stepper
    {
        public readonly Board Board;
        public readonly Coins Coins;
        /// <summary>By what a cell of the board holds.</summary>
        public readonly Moves[] MovesOf = new Moves[Board.Wall + 1];
        public readonly int[] RankOf = new int[Board.Wall + 1];

        readonly int[] viscosityOf = new int[Board.Wall + 1];
        readonly List<int> found = new List<int>();
        readonly Materials materials;
        readonly Reactions reactions;
        readonly Classic classic;
        readonly Level level;
        /// <summary>The running cells that lie in the drain.</summary>
        readonly Box drain;

        /// <param name="running">In chunks.</param>
        /// <param name="setBlock">How a reaction changes a block. It must have the board read the cell again.</param>
        public Stepper(Tables tables, Chunks chunks, Box running, Action<Place, int> setBlock)
        {
            MovesOf[Board.Free] = Moves.Free;
            foreach (LiquidKind kind in tables.Liquids.Where(each => each != null))
            {
                MovesOf[kind.Id] = kind.Moves;
                RankOf[kind.Id] = kind.Rank;
                viscosityOf[kind.Id] = kind.Viscosity;
            }
            Board = new Board(chunks, tables.Shapes, running, tables.IsLevel ? Level.Round : 1);
            Coins = new Coins(tables.Seed);
            Box cells = Chunk.CellsOf(running).Clip(chunks.Bounds);
            drain = new Box(0, chunks.Bounds.Height - tables.DrainDepth, cells.Right, tables.DrainDepth).Clip(cells);
            materials = new Materials(this, tables.Springs, cells);
            reactions = new Reactions(this, tables.Changes, setBlock);
            if (tables.IsLevel) level = new Level(this);
            else classic = new Classic(this);
        }

        public void Step(long number, Updates updates)
        {
            Coins.Step = number;
            Board.BeginStep();

            Fall();
            materials.Sink();
            materials.Rise();
            level?.Sort();

            Drain();
            materials.RunSprings();
            reactions.Run();

            materials.Slide();
            materials.Drift();
            classic?.Run();
            level?.Spread();
            Board.EndStep(updates);
        }

        /// <summary>Whether a cell's content moves in one of some ways.</summary>
        public bool Is(int spot, Moves any) => (MovesOf[Board[spot]] & any) != 0;

        public bool IsLighterLiquid(int spot, int than) =>
            RankOf[Board[spot]] < RankOf[Board[than]] && Is(spot, Moves.Liquid);

        /// <summary>Whether viscosity keeps a drop where it is in this step.</summary>
        public bool IsHeld(int spot)
        {
            int viscosity = viscosityOf[Board[spot]];
            return viscosity > 0 && Coins.Holds(Board.X(spot), viscosity);
        }

        /// <summary>Swaps two cells, unless either holds a drop that is held.</summary>
        public bool TrySwap(int one, int other)
        {
            if (IsHeld(one) || IsHeld(other)) return false;
            int moved = Board[one];
            Board.Put(one, Board[other]);
            Board.Put(other, moved);
            return true;
        }

        /// <summary>The awake drops of a kind that pass a test. The list is good until the next call.</summary>
        public List<int> Find(Moves kind, Predicate<int> test)
        {
            found.Clear();
            List<int> awake = Board.Awake;
            for (int at = 0; at < awake.Count; at++)
                if (Is(awake[at], kind) && test(awake[at])) found.Add(awake[at]);
            return found;
        }

        /// <summary>A stack falls as one, from its foot up to the first drop that is held.</summary>
        void Fall()
        {
            const Moves heavy = Moves.Liquid | Moves.Powder;
            foreach (int foot in Find(heavy, spot => Board[Board.Below(spot)] == Board.Free))
            {
                Board.Wake(foot);
                int gap = Board.Below(foot);
                // A marked drop has just fallen here, at the foot of the stack above.
                for (int spot = foot; Is(spot, heavy) && !IsHeld(spot) && !Board.IsMarked(spot); spot = Board.Above(spot))
                {
                    Board.Put(gap, Board[spot]);
                    Board.Mark(gap);
                    gap = spot;
                }
                Board.Put(gap, Board.Free);
            }
        }

        void Drain()
        {
            if (drain.Height == 0) return;
            foreach (int spot in Find(~Moves.Free, each => Board.Y(each) >= drain.Y)) Board.Put(spot, Board.Free);
        }
    }
}
