namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// Bodies of liquid in the `level` model: which cells rest, and which are joined to which. Liquid of some
    /// rank and more, the mass, levels against what is lighter, the room.
    /// </summary>
    sealed class Bodies
    {
        /// <summary>Notes on the board.</summary>
        const int Resting = 1, Loose = 2, Gathered = 3;

        /// <summary>The resting cells, one body after another.</summary>
        public readonly List<int> Cells = new List<int>();
        /// <summary>Where each body lies in Cells.</summary>
        public readonly List<(int Start, int End)> All = new List<(int, int)>();

        readonly Stepper stepper;
        readonly Board board;
        readonly List<int> stirred = new List<int>();
        /// <summary>By what a cell holds.</summary>
        readonly bool[] isMass = new bool[Board.Wall + 1], isRoom = new bool[Board.Wall + 1];

        public Bodies(Stepper stepper)
        {
            this.stepper = stepper;
            board = stepper.Board;
        }

        public bool IsRoom(int spot) => isRoom[board[spot]];
        public bool IsResting(int spot) => board.Notes[spot] == Resting;
        /// <summary>Whether it is mass that is falling or sinking.</summary>
        public bool IsLoose(int spot) => board.Notes[spot] == Loose;

        /// <summary>Takes in all the liquid that is joined to an awake drop, since a body acts as one.</summary>
        /// <returns>Its ranks, rising.</returns>
        public List<int> GatherStirred()
        {
            Divide(1);
            stirred.Clear();
            foreach (int spot in board.Awake) Flood(spot, stirred, Gathered);
            board.EraseNotes(stirred);
            var isHere = new bool[Board.Wall];
            for (int at = 0; at < stirred.Count; at++) isHere[stepper.RankOf[board[stirred[at]]]] = true;
            return Enumerable.Range(0, isHere.Length).Where(rank => isHere[rank]).ToList();
        }

        /// <summary>Finds the bodies in the stirred liquid. It leaves notes on the board until Release.</summary>
        /// <param name="rank">With 1, all liquid is mass and the free cells are room.</param>
        public void Find(int rank)
        {
            Divide(rank);
            Cells.Clear();
            All.Clear();
            for (int at = 0; at < stirred.Count; at++)
            {
                int foot = stirred[at], below = board[board.Below(foot)];
                if (below != Board.Free && !isRoom[below]) continue;
                for (int spot = foot; isMass[board[spot]]; spot = board.Above(spot)) board.Notes[spot] = Loose;
            }
            for (int at = 0; at < stirred.Count; at++)
            {
                int start = Cells.Count;
                if (board.Notes[stirred[at]] == 0) Flood(stirred[at], Cells, Resting);
                if (Cells.Count > start) All.Add((start, Cells.Count));
            }
        }

        public void Release() => board.EraseNotes(stirred);

        void Divide(int rank)
        {
            for (int cell = 0; cell <= Board.Wall; cell++)
            {
                bool isLiquid = stepper.MovesOf[cell] == Moves.Liquid;
                isMass[cell] = isLiquid && stepper.RankOf[cell] >= rank;
                isRoom[cell] = rank > 1 ? isLiquid && !isMass[cell] : cell == Board.Free;
            }
        }

        /// <summary>Adds the mass that is joined to a cell and has no note, and leaves one on it.</summary>
        void Flood(int start, List<int> found, int note)
        {
            int next = found.Count;
            for (Visit(start, found, note); next < found.Count; next++)
            {
                int spot = found[next];
                Visit(board.Left(spot), found, note);
                Visit(board.Right(spot), found, note);
                Visit(board.Above(spot), found, note);
                Visit(board.Below(spot), found, note);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void Visit(int spot, List<int> found, int note)
        {
            if (board.Notes[spot] != 0 || !isMass[board[spot]]) return;
            board.Notes[spot] = note;
            found.Add(spot);
        }
    }
}
