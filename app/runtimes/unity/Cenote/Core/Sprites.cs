namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Rule tiles: the sprite of each cell, from its eight neighbours.</summary>
    sealed class Sprites
    {
        /// <summary>The side of a chunk with its ring of proxies, which are matched against but not drawn.</summary>
        const int Side = Chunk.Size + 2;
        static readonly int[] Neighbours = { -Side - 1, -Side, -Side + 1, -1, 1, Side - 1, Side, Side + 1 };

        /// <summary>By block id.</summary>
        readonly Look[] looks;

        public Sprites(Json head)
        {
            int[][] tables = head["rule_tables"].Items.Select(table => table.Ints).ToArray();
            Json[] blocks = head["blocks"].Items.ToArray();
            looks = new Look[blocks.Select(block => block["id"].Int).DefaultIfEmpty().Max() + 1];
            foreach (Json block in blocks) looks[block["id"].Int] = new Look(block, tables[block["table"].Int]);
        }

        /// <summary>A chunk's sprite numbers, row by row.</summary>
        public int[] Of(Chunks chunks, Chunk chunk, int layer)
        {
            ushort[] cells = WithProxies(chunks, chunk, layer);
            var sprites = new int[Chunk.Area];
            Box bounds = chunk.Bounds;
            for (int row = 0; row < bounds.Height; row++)
            {
                for (int column = 0; column < bounds.Width; column++)
                {
                    int at = (row + 1) * Side + column + 1;
                    Look look = cells[at] < looks.Length ? looks[cells[at]] : null;
                    if (look == null) continue;
                    Choice choice = look.Choices[look.Table[MaskAt(cells, at, look)]];
                    sprites[row * Chunk.Size + column] = choice.At(bounds.X + column, bounds.Y + row);
                }
            }
            return sprites;
        }

        static int MaskAt(ushort[] cells, int at, Look look)
        {
            int mask = 0;
            for (int bit = 0; bit < 8; bit++)
            {
                int other = cells[at + Neighbours[bit]];
                if (other == cells[at] || look.Connects.Contains(other)) mask |= 1 << bit;
            }
            return mask;
        }

        /// <summary>Past the world's edge, the edge cell repeats.</summary>
        static ushort[] WithProxies(Chunks chunks, Chunk chunk, int layer)
        {
            var cells = new ushort[Side * Side];
            ushort[] own = chunks.CellsOf(chunk, layer);
            Box inner = chunk.Bounds, ring = inner.Grow(1);
            for (int row = 0; row < ring.Height; row++)
            {
                bool isInner = row > 0 && row <= inner.Height;
                if (isInner) Array.Copy(own, (row - 1) * Chunk.Size, cells, row * Side + 1, inner.Width);
                int y = Clamp(ring.Y + row, chunks.Bounds.Height);
                for (int column = 0; column < ring.Width; column += isInner ? ring.Width - 1 : 1)
                {
                    int x = Clamp(ring.X + column, chunks.Bounds.Width);
                    cells[row * Side + column] = (ushort)chunks.Read(layer, x, y);
                }
            }
            return cells;
        }

        static int Clamp(int value, int count) => Math.Max(0, Math.Min(value, count - 1));

        sealed class Look
        {
            public readonly HashSet<int> Connects;
            /// <summary>For each mask of alike neighbours, its place in Choices.</summary>
            public readonly int[] Table;
            public readonly Choice[] Choices;

            public Look(Json block, int[] table)
            {
                Connects = new HashSet<int>(block["connects"].Ints);
                Table = table;
                Choices = block["choices"].Items.Select(choice => new Choice(choice)).ToArray();
            }
        }

        /// <summary>Weighted variants, of which a cell's position picks one.</summary>
        sealed class Choice
        {
            readonly int[] sprites;
            readonly long[] ends;

            public Choice(Json row)
            {
                sprites = row["sprites"].Ints;
                ends = row["ends"].Items.Select(end => end.Long).ToArray();
            }

            public int At(int x, int y)
            {
                long roll = (long)(Coins.Hash(x, y, 0) >> 32);
                int variant = 0;
                while (ends[variant] <= roll) variant++;
                return sprites[variant];
            }
        }
    }
}
