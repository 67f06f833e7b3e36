namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Reactions and fades. A block is never awake, so the drop that touches it acts for it.</summary>
    sealed class Reactions
    {
        readonly Board board;
        readonly Coins coins;
        readonly Action<Place, int> setBlock;
        /// <summary>By what a cell holds: the changes to it, and whether it changes blocks.</summary>
        readonly Change[][] changesOf = new Change[Board.Wall + 1][];
        readonly bool[] attacks = new bool[Board.Wall + 1];
        readonly Dictionary<int, Change> taken = new Dictionary<int, Change>();

        public Reactions(Stepper stepper, Change[] changes, Action<Place, int> setBlock)
        {
            board = stepper.Board;
            coins = stepper.Coins;
            this.setBlock = setBlock;
            foreach (var alike in changes.GroupBy(change => change.Block != 0 ? Board.Wall : change.Liquid))
                changesOf[alike.Key] = alike.ToArray();
            foreach (Change change in changes.Where(each => each.Block != 0)) attacks[change.Touching] = true;
        }

        public void Run()
        {
            List<int> awake = board.Awake;
            for (int at = 0; at < awake.Count; at++)
            {
                int spot = awake[at], cell = board[spot];
                if (changesOf[cell] != null && cell != Board.Wall) Consider(spot, spot);
                if (!attacks[cell]) continue;
                Attack(board.Above(spot), spot);
                Attack(board.Below(spot), spot);
                Attack(board.Left(spot), spot);
                Attack(board.Right(spot), spot);
            }
            foreach (var each in taken)
            {
                Change change = each.Value;
                if (change.Block != 0 || change.GivesBlock != 0) setBlock(board.PlaceOf(each.Key), change.GivesBlock);
                if (change.GivesBlock == 0) board.Put(each.Key, change.GivesLiquid);
            }
            taken.Clear();
        }

        void Attack(int spot, int drop)
        {
            if (board[spot] == Board.Wall) Consider(spot, drop);
        }

        /// <param name="drop">The one that must stay awake while a change fits the spot.</param>
        void Consider(int spot, int drop)
        {
            foreach (Change change in changesOf[board[spot]])
            {
                if (!Fits(spot, change)) continue;
                board.Wake(drop);
                if (!coins.Succeeds(board.PlaceOf(spot), change)) continue;
                taken[spot] = change;
                return;
            }
        }

        bool Fits(int spot, Change change)
        {
            if (change.IsFade) return true;
            if (change.Block != 0 && board.BlockAt(spot) != change.Block) return false;
            return IsCause(board.Above(spot), change) || IsCause(board.Below(spot), change)
                || change.ActsSideways && (IsCause(board.Left(spot), change) || IsCause(board.Right(spot), change));
        }

        bool IsCause(int spot, Change change) =>
            change.Touching != 0 ? board[spot] == change.Touching : board.BlockAt(spot) == change.TouchingBlock;
    }
}
