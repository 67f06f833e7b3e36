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

    /// <summary>Oversized and animated tiles: what to draw for the sprites that the rules have chosen.</summary>
    public sealed class Drawing
    {
        /// <summary>How many cells an oversized tile reaches beyond its own, at most.</summary>
        internal readonly int Overhang;
        /// <summary>By sprite: dx, dy and sprite of each part.</summary>
        readonly Dictionary<int, int[][]> parts;
        readonly Dictionary<int, (int[] Frames, int[] Ends)> animations;

        internal Drawing(Json head)
        {
            Overhang = head["overhang"].Int;
            parts = head["oversized"].Items.ToDictionary(row => row["sprite"].Int, row => row["parts"].Rows);
            animations = head["animations"].Items.ToDictionary(
                row => row["sprite"].Int, row => (row["frames"].Ints, row["ends"].Ints));
        }

        public bool IsAnimated(int sprite) => animations.ContainsKey(sprite);

        /// <summary>The sprite to draw for this one at a time. It is the same, unless that is animated.</summary>
        public int FrameOf(int sprite, long milliseconds)
        {
            if (!animations.TryGetValue(sprite, out var animation)) return sprite;
            long within = milliseconds % animation.Ends.Last();
            return animation.Frames[Array.FindIndex(animation.Ends, end => end > within)];
        }

        /// <param name="spritesOf">Gives a chunk's sprites, as the rules choose them.</param>
        internal List<int[]> Stack(Box world, Place chunk, Func<Place, int[]> spritesOf)
        {
            if (parts.Count == 0) return new List<int[]> { spritesOf(chunk) };
            Box shown = Chunk.CellsOf(chunk).Clip(world), sources = shown.Grow(Overhang).Clip(world);
            var chosen = Chunk.Holding(sources).Places().ToDictionary(place => place, spritesOf);
            var stack = new SpriteStack(shown, int.MaxValue);
            foreach (Place cell in sources.Places())
            {
                int sprite = chosen[Chunk.Holding(cell.X, cell.Y)][Chunk.IndexOf(cell.X, cell.Y)];
                if (!parts.TryGetValue(sprite, out int[][] own)) stack.Put(cell.X, cell.Y, sprite);
                else foreach (int[] part in own) stack.Put(cell.X + part[0], cell.Y + part[1], part[2]);
            }
            return stack.Levels;
        }
    }

    /// <summary>The sprites that lie on top of each other in one chunk's cells.</summary>
    sealed class SpriteStack
    {
        /// <summary>From the back. Each has a sprite for each cell, or 0.</summary>
        public readonly List<int[]> Levels = new List<int[]>();
        readonly int[] heights = new int[Chunk.Area];
        readonly Box cells;
        readonly int most;

        public SpriteStack(Box cells, int most)
        {
            this.cells = cells;
            this.most = most;
        }

        /// <summary>On top. A cell that is full loses the sprite at its back.</summary>
        public void Put(int x, int y, int sprite)
        {
            if (sprite == 0 || !cells.Contains(x, y)) return;
            int index = Chunk.IndexOf(x, y);
            if (heights[index] < most) heights[index]++;
            else for (int level = 1; level < most; level++) Levels[level - 1][index] = Levels[level][index];
            if (heights[index] > Levels.Count) Levels.Add(new int[Chunk.Area]);
            Levels[heights[index] - 1][index] = sprite;
        }
    }
}
