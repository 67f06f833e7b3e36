namespace Cenote
{
    /// <summary>The chances of one step. They follow from the seed, the step and the position alone.</summary>
    sealed class Coins
    {
        /// <summary>Chances, rates and viscosities are out of this.</summary>
        const int Certain = 65536;
        const ulong Golden = 0x9E3779B97F4A7C15, MixA = 0xBF58476D1CE4E5B9, MixB = 0x94D049BB133111EB;

        public long Step;
        readonly ulong seed;

        public Coins(ulong seed) { this.seed = seed; }

        /// <summary>64 well-mixed bits for each position.</summary>
        public static ulong Hash(long x, long y, ulong salt)
        {
            unchecked
            {
                ulong bits = (ulong)x * Golden + (ulong)y * 0xC2B2AE3D27D4EB4F + (salt + 1) * 0xD6E8FEB86659FD93;
                bits = (bits ^ bits >> 30) * MixA;
                bits = (bits ^ bits >> 27) * MixB;
                return bits ^ bits >> 31;
            }
        }

        public bool IsHeads(Place cell) => Coin(cell, Step) == 1;
        public bool IsLively(Place cell) => Coin(cell, 16384 * Step + 1) == 1;

        /// <summary>A cell has one turn in each pair of steps.</summary>
        public bool HasTurn(Place cell) => Coin(cell, Step / 2) == Step % 2;

        public bool Holds(int x, int viscosity) => (int)(Hash(x, Step, seed) >> 48) < viscosity;

        /// <summary>Whether a spring acts in a column.</summary>
        public bool Flows(int x, Spring spring) =>
            ((long)(Hash(x, spring.Cells.Y, seed) >> 48) + Step % Certain * spring.Rate) % Certain < spring.Rate;

        /// <summary>Breaks ties under `level`.</summary>
        public ulong LotOf(Place cell) => Hash(cell.X, cell.Y, seed + (ulong)Step);

        /// <summary>The roll has a coin for each digit, and the first that differs from the chance's decides.</summary>
        public bool Succeeds(Place cell, Change change)
        {
            if (change.Chance >= Certain) return true;
            for (int digit = 0; digit < 16; digit++)
            {
                int coin = Coin(cell, 16384 * Step + 16 * (change.Number + 1) + digit);
                if (coin != (change.Chance >> 15 - digit & 1)) return coin == 0;
            }
            return false;
        }

        int Coin(Place cell, long number)
        {
            unchecked
            {
                ulong word = (Hash(cell.X, cell.Y >> 6, seed) + (ulong)number * Golden) * MixA;
                word = (word ^ word >> 32) * MixB;
                return (int)((word ^ word >> 32) >> 63 - (cell.Y & 63) & 1);
            }
        }
    }
}
