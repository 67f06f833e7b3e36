namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A layer that draws itself from another's cells. A chunk keeps each cell's matches until it must not.</summary>
    sealed class RuleLayer
    {
        const int MostOverOneCell = 32;

        public readonly int Id, Source;
        readonly int radius, spread;
        readonly Rule[] rules;
        readonly Area[] areas;

        public RuleLayer(int id, Json plan)
        {
            Id = id;
            Source = plan["source"].Int;
            radius = plan["radius"].Int;
            spread = plan["spread"].Int;
            bool[][] sets = plan["sets"].Rows.Select(Flags).ToArray();
            rules = plan["rules"].Items.Select(row => new Rule(row, sets)).ToArray();
            areas = plan["areas"].Items.Select((row, place) => new Area(row, (place + 1) * rules.Length)).ToArray();
        }

        /// <summary>Forgets what a changed cell of the source had a say in. Returns the cells that may look different.</summary>
        public Box Forget(Chunks chunks, Box changed)
        {
            foreach (Place cell in changed.Grow(radius).Clip(chunks.Bounds).Places())
                if (chunks[Chunk.Holding(cell.X, cell.Y)].Matches.TryGetValue(Id, out Match[][] known))
                    known[Chunk.IndexOf(cell.X, cell.Y)] = null;
            return changed.Grow(radius + spread);
        }

        public List<int[]> Stack(Chunks chunks, Place chunk)
        {
            Box shown = Chunk.CellsOf(chunk).Clip(chunks.Bounds), sources = shown.Grow(spread).Clip(chunks.Bounds);
            var known = Chunk.Holding(sources).Places().ToDictionary(place => place, place => MatchesIn(chunks, place, sources));
            var byOrder = new SortedDictionary<int, List<Match>>();
            for (int y = sources.Y; y < sources.Bottom; y++)
            {
                Match[][] matches = null;
                for (int x = sources.X; x < sources.Right; x++)
                {
                    if (matches == null || x % Chunk.Size == 0) matches = known[Chunk.Holding(x, y)];
                    foreach (Match match in matches[Chunk.IndexOf(x, y)])
                    {
                        if (!byOrder.TryGetValue(match.Order, out var alike)) byOrder[match.Order] = alike = new List<Match>();
                        alike.Add(match);
                    }
                }
            }
            var stack = new SpriteStack(shown, MostOverOneCell);
            foreach (Match match in byOrder.Values.SelectMany(alike => alike))
                foreach (int[] part in match.Parts)
                {
                    int x = match.Cell.X + part[0], y = match.Cell.Y + part[1];
                    if (match.Area.Cells.Contains(x, y)) stack.Put(x, y, part[2]);
                }
            return stack.Levels;
        }

        /// <summary>By cell, with those of the wanted box worked out.</summary>
        Match[][] MatchesIn(Chunks chunks, Place place, Box wanted)
        {
            Chunk chunk = chunks[place];
            if (!chunk.Matches.TryGetValue(Id, out Match[][] known)) chunk.Matches[Id] = known = new Match[Chunk.Area][];
            Box cells = chunk.Bounds.Clip(wanted);
            Area[] near = Array.FindAll(areas, area => area.Cells.Clip(cells).Width * area.Cells.Clip(cells).Height > 0);
            var found = new List<Match>();
            SourceCells source = null;
            for (int y = cells.Y; y < cells.Bottom; y++)
                for (int x = cells.X; x < cells.Right; x++)
                {
                    if (known[Chunk.IndexOf(x, y)] != null) continue;
                    source = source ?? new SourceCells(chunks, Source, cells.Grow(radius));
                    foreach (Area area in near)
                        if (area.Cells.Contains(x, y)) TryRules(source, area, new Place(x, y), found);
                    known[Chunk.IndexOf(x, y)] = found.Count == 0 ? Array.Empty<Match>() : found.ToArray();
                    found.Clear();
                }
            return known;
        }

        void TryRules(SourceCells source, Area area, Place cell, List<Match> found)
        {
            for (int place = 0; place < area.Rules.Length; place++)
                if (rules[area.Rules[place]].Try(source, area, cell, area.Front - place, found)) return;
        }

        static bool[] Flags(int[] ids)
        {
            var flags = new bool[ids.DefaultIfEmpty().Max() + 1];
            foreach (int id in ids) flags[id] = true;
            return flags;
        }
    }

    /// <summary>What a rule draws from one cell: dx, dy and sprite of each part.</summary>
    struct Match
    {
        public int[][] Parts;
        public Place Cell;
        public Area Area;
        /// <summary>What has a higher one lies in front.</summary>
        public int Order;
    }

    /// <summary>A box of cells that is matched on its own, such as a level.</summary>
    sealed class Area
    {
        public readonly Box Cells;
        public readonly Place Origin;
        public readonly long Seed;
        public readonly int[] Rules;
        /// <summary>The order of its first rule's matches. Each later rule's is one less.</summary>
        public readonly int Front;

        public Area(Json row, int front)
        {
            Cells = new Box(row["box"]);
            Origin = new Place(row["origin"]);
            Seed = row["seed"].Long;
            Rules = row["rules"].Ints;
            Front = front;
        }
    }

    /// <summary>Some cells of a rule layer's source, copied out of their chunks.</summary>
    sealed class SourceCells
    {
        readonly Box box;
        readonly ushort[] cells;

        public SourceCells(Chunks chunks, int layer, Box box)
        {
            this.box = box;
            cells = new ushort[box.Width * box.Height];
            for (int index = 0; index < cells.Length; index++)
                cells[index] = (ushort)chunks.Read(layer, box.X + index % box.Width, box.Y + index / box.Width);
        }

        public int At(int x, int y) => cells[(y - box.Y) * box.Width + x - box.X];
    }

    /// <summary>One rule of a rule layer. Cenote's docs/game-file.md says what each field means.</summary>
    sealed class Rule
    {
        const int Fails = -2, Nearest = -1;

        readonly long seed;
        readonly long[] noise;
        readonly int chance, outside;
        readonly Place start, every, spans;
        readonly bool shiftsRows, shiftsColumns, stops;
        readonly bool[] closes;
        readonly Way[] ways;
        readonly bool[][] sets;

        struct Way
        {
            public int Flip;
            public int[][] Tests;
            public int[][][] Drawings;
        }

        /// <param name="sets">For each set, by id, whether a block is in it.</param>
        public Rule(Json row, bool[][] sets)
        {
            this.sets = sets;
            seed = row["seed"].Long;
            noise = row["noise"].Value == null ? null : row["noise"].Items.Select(item => item.Long).ToArray();
            chance = row["chance"].Int;
            outside = row["outside"].Int;
            start = new Place(row["start"]);
            every = new Place(row["every"]);
            spans = new Place(row["spans"]);
            shiftsRows = row["checker"].Text == "rows";
            shiftsColumns = row["checker"].Text == "columns";
            stops = row["stops"].Flag;
            closes = row["closes"].Items.Select(item => item.Flag).ToArray();
            ways = row["ways"].Items.Select(way => new Way
            {
                Flip = way["flip"].Int,
                Tests = way["tests"].Rows,
                Drawings = way["drawings"].Items.Select(parts => parts.Rows).ToArray(),
            }).ToArray();
        }

        /// <summary>Adds its matches at a cell. Returns whether they close the cell to later rules.</summary>
        public bool Try(SourceCells source, Area area, Place cell, int order, List<Match> matches)
        {
            int x = cell.X - area.Origin.X, y = cell.Y - area.Origin.Y;
            long own = area.Seed + seed;
            bool isClosed = false;
            foreach (Way way in ways)
            {
                if (!Passes(way.Tests, source, area.Cells, cell)) continue;
                // Asked only now, since most rules fail their first test, which is quicker.
                if (!IsTried(area, x, y)) return false;
                int variant = Dice.Roll(own + way.Flip, x, y, closes.Length);
                int row = variant * spans.Y + Dice.Roll(own + 1, x, y, spans.Y);
                int[][] parts = way.Drawings[row * spans.X + Dice.Roll(own + way.Flip, x, y, spans.X)];
                matches.Add(new Match { Parts = parts, Cell = cell, Area = area, Order = order });
                isClosed |= closes[variant];
                if (stops) break;
            }
            return isClosed;
        }

        bool IsTried(Area area, int x, int y)
        {
            int across = shiftsRows ? x + (Dice.Div(y, every.Y) & 1) : x - start.X;
            int down = shiftsColumns ? y + (Dice.Div(x, every.X) & 1) : y - start.Y;
            return across % every.X == 0 && down % every.Y == 0
                && Dice.Roll(area.Seed + seed, x, y, 100) < chance
                && (noise == null || Dice.Noise(area.Seed + noise[0], x, y, (int)noise[1]) < noise[2]);
        }

        bool Passes(int[][] tests, SourceCells source, Box box, Place cell)
        {
            foreach (int[] test in tests)
            {
                int x = cell.X + test[0], y = cell.Y + test[1], block;
                if (box.Contains(x, y)) block = source.At(x, y);
                else if (outside == Fails) return false;
                else if (outside != Nearest) block = outside;
                else block = source.At(Clamp(x, box.X, box.Right), Clamp(y, box.Y, box.Bottom));
                bool[] set = sets[test[2]];
                if ((block < set.Length && set[block]) != (test[3] == 1)) return false;
            }
            return true;
        }

        static int Clamp(int value, int first, int end) => value < first ? first : value < end ? value : end - 1;
    }

    /// <summary>The chance and noise of rule layers, which depend on a seed and a position alone.</summary>
    static class Dice
    {
        public static int Roll(long seed, int x, int y, int sides)
        {
            if (sides == 1) return 0;
            unchecked
            {
                var h = (int)(seed + x * 374761393L + y * 668265263L);
                // The product is a double, and loses its low bits, as it does in LDtk.
                h = (int)(long)((h ^ h >> 13) * 1274126177.0);
                return (h ^ h >> 16) % sides;
            }
        }

        public static int Noise(long seed, int x, int y, int size) =>
            2 * Blend(seed, x, y, size) + Blend(seed + 1, x, y, (size + 1) / 2);

        /// <summary>These two round down, as C#'s own do not for negative numbers.</summary>
        public static int Mod(int number, int by) => (number % by + by) % by;
        public static int Div(int number, int by) => (number - Mod(number, by)) / by;

        static int Blend(long seed, int x, int y, int size)
        {
            int row = Div(y, size), down = Mod(y, size);
            long sum = Line(seed, x, row, size) * (size - down) + Line(seed, x, row + 1, size) * down;
            return (int)(sum / ((long)size * size));
        }

        static long Line(long seed, int x, int row, int size)
        {
            int column = Div(x, size), across = Mod(x, size);
            return Roll(seed, column, row, 256) * (size - across) + Roll(seed, column + 1, row, 256) * across;
        }
    }
}
