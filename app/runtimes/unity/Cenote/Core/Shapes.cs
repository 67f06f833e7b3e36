namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A row of the table of blocks.</summary>
    public sealed class BlockInfo
    {
        public readonly int Id;
        public readonly string Name;
        /// <summary>"solid", "none", "one_way", "ladder", "polygon", or the name of a slope or half block.</summary>
        public readonly string Shape;
        public readonly bool StopsLiquid;
        /// <summary>Its outline in convex pieces, from (0, 0) to (1, 1). The first four shapes have none.</summary>
        public readonly Point[][] Polygons;
        /// <summary>Each is null, a bool, double or string, or a List or Dictionary of such.</summary>
        public readonly IReadOnlyDictionary<string, object> Properties;

        internal BlockInfo(Json row)
        {
            Id = row["id"].Int;
            Name = row["name"].Text;
            Shape = row["shape"].Text;
            StopsLiquid = row["stops_liquid"].Flag;
            Polygons = row["polygons"].Items.Select(piece => piece.Items.Select(pair => new Point(pair)).ToArray()).ToArray();
            Properties = (Dictionary<string, object>)row["properties"].Value;
        }

        public bool IsLadder => Shape == "ladder";
    }

    /// <summary>What each block stops. An id that is not in the table is solid.</summary>
    sealed class Shapes
    {
        const int Ids = ushort.MaxValue + 1;

        enum Kind : byte { Solid, None, OneWay, Ladder, Polygons }

        readonly Kind[] kinds = new Kind[Ids];
        readonly bool[] letsLiquidThrough = new bool[Ids];
        readonly Dictionary<int, Point[][]> pieces = new Dictionary<int, Point[][]>();

        public Shapes(IEnumerable<BlockInfo> blocks)
        {
            kinds[0] = Kind.None;
            letsLiquidThrough[0] = true;
            foreach (BlockInfo block in blocks)
            {
                int named = Array.IndexOf(new[] { "solid", "none", "one_way", "ladder" }, block.Shape);
                kinds[block.Id] = named < 0 ? Kind.Polygons : (Kind)named;
                letsLiquidThrough[block.Id] = !block.StopsLiquid;
                if (named < 0) pieces[block.Id] = block.Polygons;
            }
        }

        public bool StopsLiquid(int block) => !letsLiquidThrough[block];

        /// <summary>A chunk's blocks, with 0 for each that is not solid.</summary>
        public ushort[] SolidOf(ushort[] blocks)
        {
            var solid = new ushort[Chunk.Area];
            for (int index = 0; index < Chunk.Area; index++)
                if (kinds[blocks[index]] == Kind.Solid) solid[index] = blocks[index];
            return solid;
        }

        public List<Box> Platforms(World world, ushort[] blocks, Place chunk)
        {
            Box cells = Chunk.CellsOf(chunk);
            var runs = new List<Box>();
            for (int index = 0; index < Chunk.Area; index++)
            {
                Kind kind = kinds[blocks[index]];
                int x = cells.X + index % Chunk.Size, y = cells.Y + index / Chunk.Size;
                if (kind != Kind.OneWay && (kind != Kind.Ladder || kinds[world.BlockAt(x, y - 1)] == Kind.Ladder)) continue;
                Box last = runs.LastOrDefault();
                if (runs.Count > 0 && last.Y == y && last.Right == x) runs[runs.Count - 1] = new Box(last.X, y, last.Width + 1, 1);
                else runs.Add(new Box(x, y, 1, 1));
            }
            return runs;
        }

        public List<Point[]> Polygons(ushort[] blocks, Place chunk)
        {
            Box cells = Chunk.CellsOf(chunk);
            var polygons = new List<Point[]>();
            for (int index = 0; index < Chunk.Area; index++)
            {
                if (kinds[blocks[index]] != Kind.Polygons) continue;
                int x = cells.X + index % Chunk.Size, y = cells.Y + index / Chunk.Size;
                foreach (Point[] piece in pieces[blocks[index]])
                    polygons.Add(Array.ConvertAll(piece, corner => new Point(x + corner.X, y + corner.Y)));
            }
            return polygons;
        }
    }
}
