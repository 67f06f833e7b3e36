namespace Cenote
{
    using System;
    using System.Collections.Generic;

    /// <summary>64 x 64 cells, unpacked. A cell's index is 64 * row + column.</summary>
    sealed class Chunk
    {
        public const int Size = 64, Area = Size * Size;

        public readonly Place Place;
        /// <summary>Its cells that are inside the world.</summary>
        public readonly Box Bounds;
        public readonly ushort[] Blocks, Liquids;
        /// <summary>Whether it differs from its packed form.</summary>
        public bool IsChanged;
        /// <summary>The other layers, once they have been asked for.</summary>
        public readonly Dictionary<int, ushort[]> Decoration = new Dictionary<int, ushort[]>();
        /// <summary>By rule layer, each cell's matches, or null where they are not known.</summary>
        public readonly Dictionary<int, Match[][]> Matches = new Dictionary<int, Match[][]>();

        public Chunk(Place place, Box world, ushort[] blocks, ushort[] liquids)
        {
            Place = place;
            Bounds = CellsOf(place).Clip(world);
            Blocks = blocks;
            Liquids = liquids;
        }

        public static Place Holding(int x, int y) => new Place(x >> 6, y >> 6);

        public static Box Holding(Box cells)
        {
            Place first = Holding(cells.X, cells.Y), last = Holding(cells.Right - 1, cells.Bottom - 1);
            return new Box(first.X, first.Y, last.X - first.X + 1, last.Y - first.Y + 1);
        }

        public static int IndexOf(int x, int y) => (y & 63) << 6 | x & 63;
        public static Box CellsOf(Place chunk) => new Box(chunk.X * Size, chunk.Y * Size, Size, Size);
        public static Box CellsOf(Box box) => new Box(box.X * Size, box.Y * Size, box.Width * Size, box.Height * Size);

        /// <summary>A record is a series of runs: a byte for the length, and two for the id.</summary>
        public static ushort[] Unpack(byte[] record)
        {
            var cells = new ushort[Area];
            for (int run = 0, index = 0; run < record.Length; run += 3)
            {
                var id = (ushort)(record[run + 1] | record[run + 2] << 8);
                for (int end = index + record[run]; index < end; index++) cells[index] = id;
            }
            return cells;
        }

        public static byte[] Pack(ushort[] cells)
        {
            if (Array.TrueForAll(cells, id => id == 0)) return Array.Empty<byte>();
            var record = new List<byte>();
            for (int start = 0, end = 1; start < Area; start = end++)
            {
                while (end % Size != 0 && cells[end] == cells[start]) end++;
                record.Add((byte)(end - start));
                record.Add((byte)(cells[start] & 255));
                record.Add((byte)(cells[start] >> 8));
            }
            return record.ToArray();
        }
    }
}
