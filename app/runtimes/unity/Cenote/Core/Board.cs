namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// The cells that a step works on: those of the running chunks that hold liquid, and of their neighbours.
    /// A spot names one of them: 4096 * slot + its index in its chunk, where each chunk has a slot. Slot 0 is all
    /// wall, and stands in for every chunk that is frozen or outside the world.
    /// </summary>
    sealed class Board
    {
        /// <summary>A cell is free, a wall, or the id of its liquid.</summary>
        public const int Free = 0, Wall = 256;
        const int Size = Chunk.Size, LastRow = Chunk.Area - Size, MarkBit = 128;
        /// <summary>Mono inlines only the very shortest methods unasked.</summary>
        const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;
        /// <summary>Left, right, up and down.</summary>
        static readonly Place[] Ways = { new Place(-1, 0), new Place(1, 0), new Place(0, -1), new Place(0, 1) };

        /// <summary>The spots that may act, having lately been next to a change. All others cost nothing.</summary>
        public readonly List<int> Awake = new List<int>();
        /// <summary>By spot: a number that a rule may leave there, and must erase.</summary>
        public int[] Notes = new int[Chunk.Area];

        readonly Chunks chunks;
        readonly Shapes shapes;
        readonly Box running;
        readonly int wakeSteps;
        readonly Dictionary<Place, int> slotOf = new Dictionary<Place, int>();
        readonly Stack<Chunk> toSurround = new Stack<Chunk>();
        ushort[] cells = new ushort[Chunk.Area];
        /// <summary>By spot: the steps left until it sleeps, plus MarkBit if it is marked.</summary>
        byte[] wakefulness = new byte[Chunk.Area];
        Slot[] slots = new Slot[1];
        /// <summary>For each slot, the first spots of its four neighbours.</summary>
        int[] links = new int[4];

        struct Slot
        {
            public Chunk Chunk;
            public bool IsSurrounded, HasChanged;
        }

        /// <param name="restSteps">How many steps show that a cell is at rest.</param>
        public Board(Chunks chunks, Shapes shapes, Box running, int restSteps)
        {
            this.chunks = chunks;
            this.shapes = shapes;
            this.running = running;
            wakeSteps = restSteps + 1;
            for (int spot = 0; spot < Chunk.Area; spot++) cells[spot] = Wall;
            foreach (Place chunk in running.Places())
                if (chunks.MayBeWet(chunk)) SlotOf(chunk);
        }

        public static bool IsWet(int cell) => (cell & 255) != 0;

        // Places

        /// <summary>The spot of a running cell.</summary>
        public int SpotAt(int x, int y) => SlotOf(Chunk.Holding(x, y)) * Chunk.Area + Chunk.IndexOf(x, y);
        public Place PlaceOf(int spot) => new Place(X(spot), Y(spot));

        [MethodImpl(Inline)] public int X(int spot) => slots[spot >> 12].Chunk.Bounds.X + (spot & 63);
        [MethodImpl(Inline)] public int Y(int spot) => slots[spot >> 12].Chunk.Bounds.Y + (spot >> 6 & 63);
        [MethodImpl(Inline)] public int Left(int spot) => (spot & 63) > 0 ? spot - 1 : Across(spot, 0) + 63;
        [MethodImpl(Inline)] public int Right(int spot) => (~spot & 63) > 0 ? spot + 1 : Across(spot, 1) - 63;

        [MethodImpl(Inline)]
        public int Above(int spot) => (spot & LastRow) > 0 ? spot - Size : Across(spot, 2) + LastRow;

        [MethodImpl(Inline)]
        public int Below(int spot) => (~spot & LastRow) > 0 ? spot + Size : Across(spot, 3) - LastRow;

        public int Beside(int spot, int side) => side < 0 ? Left(spot) : Right(spot);

        /// <summary>The same place in the next chunk.</summary>
        int Across(int spot, int way) => links[4 * (spot >> 12) + way] + (spot & Chunk.Area - 1);

        // Cells

        public int this[int spot] => cells[spot];

        /// <summary>0 for a wall that is frozen or outside the world.</summary>
        public int BlockAt(int spot) => spot < Chunk.Area ? 0 : slots[spot >> 12].Chunk.Blocks[spot & Chunk.Area - 1];

        /// <summary>Puts a liquid, or none, on the board and in its chunk.</summary>
        public void Put(int spot, int liquid)
        {
            if (cells[spot] == liquid) return;
            ref Slot slot = ref slots[spot >> 12];
            slot.Chunk.Liquids[spot & Chunk.Area - 1] = (ushort)liquid;
            slot.HasChanged = true;
            Set(spot, liquid);
        }

        /// <summary>Reads a cell again that has changed in its chunk.</summary>
        public void Reread(Chunk chunk, int index)
        {
            if (!running.Contains(chunk.Place.X, chunk.Place.Y)) return;
            Set(SlotOf(chunk.Place) * Chunk.Area + index, CellOf(chunk, index));
        }

        ushort CellOf(Chunk chunk, int index) => shapes.StopsLiquid(chunk.Blocks[index]) ? (ushort)Wall : chunk.Liquids[index];

        public void EraseNotes(List<int> spots)
        {
            for (int at = 0; at < spots.Count; at++) Notes[spots[at]] = 0;
        }

        /// <summary>Until the step ends. A liquid must just have been put there.</summary>
        public void Mark(int spot)
        {
            Wake(spot);
            wakefulness[spot] |= MarkBit;
        }

        public bool IsMarked(int spot) => wakefulness[spot] >= MarkBit;

        void Set(int spot, int cell)
        {
            cells[spot] = (ushort)cell;
            if (IsWet(cell) && !slots[spot >> 12].IsSurrounded) Surround(spot);
            WakeRow(Above(spot));
            WakeRow(spot);
            WakeRow(Below(spot));
        }

        // Sleep

        [MethodImpl(Inline)]
        public void Wake(int spot)
        {
            if (!IsWet(cells[spot])) return;
            int was = wakefulness[spot];
            if (was == 0) Awake.Add(spot);
            wakefulness[spot] = (byte)(was & MarkBit | wakeSteps);
        }

        void WakeRow(int middle)
        {
            Wake(Left(middle));
            Wake(middle);
            Wake(Right(middle));
        }

        /// <summary>Makes room wherever liquid may go in one step.</summary>
        public void BeginStep()
        {
            while (toSurround.Count > 0)
            {
                Place chunk = toSurround.Pop().Place;
                foreach (Place near in new Box(chunk.X, chunk.Y, 1, 1).Grow(1).Clip(running).Places()) SlotOf(near);
            }
        }

        public void EndStep(Updates updates)
        {
            int kept = 0;
            for (int at = 0; at < Awake.Count; at++)
            {
                int spot = Awake[at], left = IsWet(cells[spot]) ? (wakefulness[spot] & ~MarkBit) - 1 : 0;
                wakefulness[spot] = (byte)left;
                if (left > 0) Awake[kept++] = spot;
            }
            Awake.RemoveRange(kept, Awake.Count - kept);
            for (int slot = 1; slot <= slotOf.Count; slot++)
            {
                if (!slots[slot].HasChanged) continue;
                slots[slot].HasChanged = false;
                slots[slot].Chunk.IsChanged = true;
                updates.Note(Chunks.LiquidPlane, slots[slot].Chunk.Bounds);
            }
        }

        // Growing

        /// <summary>Has the neighbours of a spot's chunk on the board by the next step.</summary>
        public void Surround(int spot)
        {
            slots[spot >> 12].IsSurrounded = true;
            toSurround.Push(slots[spot >> 12].Chunk);
        }

        int SlotOf(Place place)
        {
            if (slotOf.TryGetValue(place, out int slot)) return slot;
            slotOf[place] = slot = slotOf.Count + 1;
            if (slot == slots.Length) Resize(Math.Min(2 * slot, running.Width * running.Height + 1));
            for (int way = 0; way < 4; way++)
            {
                if (!slotOf.TryGetValue(new Place(place.X + Ways[way].X, place.Y + Ways[way].Y), out int next)) continue;
                links[4 * slot + way] = next * Chunk.Area;
                links[4 * next + (way ^ 1)] = slot * Chunk.Area;
            }
            Chunk chunk = slots[slot].Chunk = chunks[place];
            int first = slot * Chunk.Area, wereAwake = Awake.Count;
            for (int index = 0; index < Chunk.Area; index++)
            {
                bool isInside = (index & 63) < chunk.Bounds.Width && index >> 6 < chunk.Bounds.Height;
                cells[first + index] = isInside ? CellOf(chunk, index) : (ushort)Wall;
                Wake(first + index);
            }
            if (Awake.Count > wereAwake) Surround(first);
            return slot;
        }

        void Resize(int count)
        {
            Array.Resize(ref slots, count);
            Array.Resize(ref links, 4 * count);
            Array.Resize(ref cells, count * Chunk.Area);
            Array.Resize(ref wakefulness, count * Chunk.Area);
            Array.Resize(ref Notes, count * Chunk.Area);
        }
    }
}
