namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;
    using Records = System.Collections.Generic.SortedDictionary<int, byte[]>;

    /// <summary>Every chunk of the world: unpacked on demand, and packed again when far away.</summary>
    sealed class Chunks
    {
        public const int EntityPlane = -1, LiquidPlane = 0, BlockPlane = 1;

        /// <summary>The world, in cells and in chunks.</summary>
        public readonly Box Bounds, All;
        readonly GameFile file;
        readonly Chunk[] unpacked;
        /// <summary>By plane, the records that replace the file's.</summary>
        readonly Dictionary<int, Records> changes;

        public Chunks(GameFile file, Dictionary<int, Records> changes)
        {
            this.file = file;
            this.changes = changes;
            Bounds = new Box(0, 0, file.Head["width"].Int, file.Head["height"].Int);
            All = Chunk.Holding(Bounds);
            unpacked = new Chunk[All.Width * All.Height];
        }

        /// <summary>A chunk, which must be inside the world.</summary>
        public Chunk this[Place place] => unpacked[NumberOf(place)] ?? Unpack(place);

        public int NumberOf(Place place) => place.Y * All.Width + place.X;
        public Place PlaceOf(int number) => new Place(number % All.Width, number / All.Width);

        public ushort[] CellsOf(Chunk chunk, int plane)
        {
            if (plane == BlockPlane) return chunk.Blocks;
            if (plane == LiquidPlane) return chunk.Liquids;
            if (!chunk.Decoration.TryGetValue(plane, out ushort[] cells))
                chunk.Decoration[plane] = cells = Chunk.Unpack(RecordOf(plane, chunk.Place));
            return cells;
        }

        public int Read(int plane, int x, int y) =>
            Bounds.Contains(x, y) ? CellsOf(this[Chunk.Holding(x, y)], plane)[Chunk.IndexOf(x, y)] : 0;

        /// <summary>False only for a chunk that holds no liquid. It unpacks nothing.</summary>
        public bool MayBeWet(Place place)
        {
            Chunk chunk = unpacked[NumberOf(place)];
            return chunk != null && chunk.IsChanged || RecordOf(LiquidPlane, place).Length > 0;
        }

        /// <summary>Keeps a box of chunks unpacked, and no others.</summary>
        public void Keep(Box kept)
        {
            foreach (Chunk chunk in unpacked)
            {
                if (chunk == null || kept.Contains(chunk.Place.X, chunk.Place.Y)) continue;
                Pack(chunk);
                unpacked[NumberOf(chunk.Place)] = null;
            }
            foreach (Place place in kept.Clip(All).Places())
                if (unpacked[NumberOf(place)] == null) Unpack(place);
        }

        /// <summary>By plane, the records of the chunks that have changed since the data file.</summary>
        public Dictionary<int, Records> Changes()
        {
            foreach (Chunk chunk in unpacked)
                if (chunk != null) Pack(chunk);
            return changes;
        }

        Chunk Unpack(Place place)
        {
            ushort[] blocks = Chunk.Unpack(RecordOf(BlockPlane, place));
            ushort[] liquids = Chunk.Unpack(RecordOf(LiquidPlane, place));
            return unpacked[NumberOf(place)] = new Chunk(place, Bounds, blocks, liquids);
        }

        void Pack(Chunk chunk)
        {
            if (!chunk.IsChanged) return;
            chunk.IsChanged = false;
            // Blocks and liquids go together, so that a later edition's rock never meets a save's water.
            PackIfChanged(chunk, BlockPlane, LiquidPlane);
            foreach (int layer in chunk.Decoration.Keys) PackIfChanged(chunk, layer);
        }

        void PackIfChanged(Chunk chunk, params int[] planes)
        {
            var records = planes.ToDictionary(plane => plane, plane => Chunk.Pack(CellsOf(chunk, plane)));
            if (planes.All(plane => records[plane].SequenceEqual(RecordOf(plane, chunk.Place)))) return;
            foreach (int plane in planes)
            {
                if (!changes.ContainsKey(plane)) changes[plane] = new Records();
                changes[plane][NumberOf(chunk.Place)] = records[plane];
            }
        }

        byte[] RecordOf(int plane, Place place)
        {
            int number = NumberOf(place);
            if (changes.TryGetValue(plane, out Records changed) && changed.TryGetValue(number, out byte[] record))
                return record;
            return file.Planes[plane].RecordOf(number);
        }
    }
}
