namespace Cenote
{
    using System.Linq;

    /// <summary>Powder, gas and springs.</summary>
    sealed class Materials
    {
        readonly Stepper stepper;
        readonly Board board;
        readonly bool hasPowder, hasGas;
        readonly Sides sliding, drifting;
        readonly Spring[] springs;
        readonly Box running;

        /// <param name="running">In cells.</param>
        public Materials(Stepper stepper, Spring[] springs, Box running)
        {
            this.stepper = stepper;
            board = stepper.Board;
            hasPowder = stepper.MovesOf.Contains(Moves.Powder);
            hasGas = stepper.MovesOf.Contains(Moves.Gas);
            sliding = new Sliding(stepper);
            drifting = new Drifting(stepper);
            this.running = running;
            this.springs = springs.Where(spring => spring.Cells.Clip(running).Places().Any()).ToArray();
            foreach (Spring spring in this.springs)
                foreach (Place chunk in Chunk.Holding(spring.Cells.Clip(running)).Places())
                    board.Surround(board.SpotAt(chunk.X * Chunk.Size, chunk.Y * Chunk.Size));
        }

        /// <summary>Powder sinks through lighter liquid.</summary>
        public void Sink()
        {
            if (!hasPowder) return;
            foreach (int spot in stepper.Find(Moves.Powder, Sinks))
                if (stepper.TrySwap(spot, board.Below(spot))) board.Mark(board.Below(spot));
        }

        /// <summary>Gas rises through air, liquid and powder.</summary>
        public void Rise()
        {
            if (!hasGas) return;
            foreach (int spot in stepper.Find(Moves.Gas, Rises))
                if (stepper.TrySwap(spot, board.Above(spot)) && board[spot] != Board.Free) board.Mark(spot);
        }

        public void Slide()
        {
            if (hasPowder) sliding.Run();
        }

        public void Drift()
        {
            if (hasGas) drifting.Run();
        }

        public void RunSprings()
        {
            foreach (Spring spring in springs)
            {
                Box part = spring.Cells.Clip(running);
                for (int x = part.X; x < part.Right; x++)
                {
                    if (!stepper.Coins.Flows(x, spring)) continue;
                    for (int row = 0, spot = board.SpotAt(x, part.Y); row < part.Height; row++, spot = board.Below(spot))
                    {
                        int cell = board[spot];
                        bool isTaken = Board.IsWet(cell) && (spring.Liquid == 0 || cell == spring.Liquid);
                        if (spring.Takes && isTaken) board.Put(spot, Board.Free);
                        else if (!spring.Takes && cell == Board.Free) board.Put(spot, spring.Liquid);
                    }
                }
            }
        }

        bool Sinks(int spot)
        {
            if (!stepper.IsLighterLiquid(board.Below(spot), spot)) return false;
            board.Wake(spot);
            return !board.IsMarked(spot) && stepper.Coins.IsLively(board.PlaceOf(spot));
        }

        bool Rises(int spot)
        {
            int above = board.Above(spot);
            if (!stepper.Is(above, Moves.Free | Moves.Liquid | Moves.Powder)) return false;
            board.Wake(spot);
            return board[above] == Board.Free || !board.IsMarked(above);
        }

        /// <summary>Powder slides down diagonals.</summary>
        sealed class Sliding : Sides
        {
            public Sliding(Stepper stepper) : base(stepper, Moves.Powder, Moves.Free | Moves.Gas | Moves.Liquid) { }

            protected override int Target(int side) => Board.Below(side);

            protected override bool MayGo(int spot, int side) =>
                !Board.IsMarked(spot) && !Yields(Board.Below(spot), spot) && Yields(Board.Below(side), spot);

            bool Yields(int spot, int powder) =>
                Stepper.Is(spot, Moves.Free | Moves.Gas) || Stepper.IsLighterLiquid(spot, powder);
        }

        /// <summary>Gas wanders sideways.</summary>
        sealed class Drifting : Sides
        {
            public Drifting(Stepper stepper) : base(stepper, Moves.Gas, Moves.Free | Moves.Liquid) { }

            protected override bool MayGo(int spot, int side)
            {
                Board.Wake(spot);
                return Stepper.Coins.IsLively(Board.PlaceOf(spot));
            }
        }
    }
}
