namespace Cenote
{
    using System.Collections.Generic;

    /// <summary>A rule in which drops that may go left or right settle who goes where.</summary>
    abstract class Sides
    {
        protected readonly Stepper Stepper;
        protected readonly Board Board;
        readonly Moves goer, passable;
        readonly List<int> asked = new List<int>();

        /// <param name="passable">What the cell at a drop's side may hold.</param>
        protected Sides(Stepper stepper, Moves goer, Moves passable)
        {
            Stepper = stepper;
            Board = stepper.Board;
            this.goer = goer;
            this.passable = passable;
        }

        /// <summary>Whether a drop may ask for a passable cell at its side.</summary>
        protected abstract bool MayGo(int spot, int side);

        /// <summary>The cell that a drop swaps with, once it has won the one that it asked for.</summary>
        protected virtual int Target(int side) => side;

        public void Run()
        {
            // A cell that is asked for has a note of the drop that wins it.
            List<int> awake = Board.Awake;
            for (int at = 0; at < awake.Count; at++)
            {
                int spot = awake[at];
                if (!Stepper.Is(spot, goer)) continue;
                int left = Board.Left(spot), right = Board.Right(spot);
                bool mayLeft = Stepper.Is(left, passable) && MayGo(spot, left);
                bool mayRight = Stepper.Is(right, passable) && MayGo(spot, right);
                if (!mayLeft && !mayRight) continue;
                Board.Wake(spot);
                bool goesLeft = mayLeft && (!mayRight || IsHeads(spot));
                int side = goesLeft ? left : right;
                if (Board.Notes[side] == 0) asked.Add(side);
                else if (IsHeads(side) == goesLeft) continue; // Heads lets in the one from the left.
                Board.Notes[side] = spot;
            }
            foreach (int side in asked) Stepper.TrySwap(Board.Notes[side], Target(side));
            Board.EraseNotes(asked);
            asked.Clear();
        }

        bool IsHeads(int spot) => Stepper.Coins.IsHeads(Board.PlaceOf(spot));
    }
}
