namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What the data file says of the world, apart from its cells.</summary>
    public sealed class Tables
    {
        public readonly string Name;
        /// <summary>The cell that the editor opens on.</summary>
        public readonly Place Home;
        /// <summary>From back to front.</summary>
        public readonly LayerInfo[] Layers;
        /// <summary>By id. It is null at 0, and at each id that is not in use.</summary>
        public readonly LiquidKind[] Liquids = new LiquidKind[256];
        /// <summary>By id.</summary>
        public readonly IReadOnlyDictionary<int, BlockInfo> Blocks;
        /// <summary>Sprite n is at column n % AtlasColumns and row n / AtlasColumns, from the top left.</summary>
        public readonly byte[] AtlasPng;
        /// <summary>CellSize is a sprite's side, in pixels.</summary>
        public readonly int CellSize, AtlasColumns, SpriteCount;
        /// <summary>The width and height at which a cell is shown. Sprites are square, and are squeezed to it.</summary>
        public readonly Place CellPixels;

        internal readonly Shapes Shapes;
        internal readonly ulong Seed;
        internal readonly bool IsLevel, HasGround;
        internal readonly int DrainDepth;
        internal readonly Change[] Changes;
        internal readonly Spring[] Springs;

        internal Tables(GameFile file)
        {
            Json head = file.Head;
            Name = head["name"].Text;
            Home = new Place(head["home"]);
            Layers = head["layers"].Items.Select(row => new LayerInfo(row, file)).ToArray();
            foreach (Json row in head["liquids"].Items) Liquids[row["id"].Int] = new LiquidKind(row);
            Blocks = head["blocks"].Items.Select(row => new BlockInfo(row)).ToDictionary(block => block.Id);
            Shapes = new Shapes(Blocks.Values);
            AtlasPng = file.Atlas;
            CellSize = head["cell_size"].Int;
            CellPixels = new Place(head["cell_pixels"]);
            AtlasColumns = head["atlas_columns"].Int;
            SpriteCount = head["sprite_count"].Int;
            Seed = ulong.Parse(head["seed"].Text);
            IsLevel = head["model"].Text == "level";
            HasGround = Liquids.Any(kind => kind != null && kind.IsGround);
            DrainDepth = head["drain_depth"].Int;
            Changes = head["changes"].Items.Select((row, number) => new Change(row, number)).ToArray();
            Springs = head["springs"].Items.Select(row => new Spring(row)).ToArray();
        }

        internal int BlockId(string name) => Find("block", name, Blocks.Values.Select(row => (row.Id, row.Name)));
        internal int LayerId(string name) => Find("layer", name, Layers.Select(row => (row.Id, row.Name)));

        internal int LiquidId(string name) =>
            Find("liquid", name, Liquids.Where(row => row != null).Select(row => (row.Id, row.Name)));

        internal void CheckBlock(int id)
        {
            if (id != 0 && !Blocks.ContainsKey(id)) throw Unknown("block", id);
        }

        internal void CheckLiquid(int id)
        {
            if (id != 0 && Liquids.ElementAtOrDefault(id) == null) throw Unknown("liquid", id);
        }

        internal int CheckLayer(int id)
        {
            foreach (LayerInfo layer in Layers)
                if (layer.Id == id) return id;
            throw Unknown("layer", id);
        }

        internal void CheckWritable(int id)
        {
            foreach (LayerInfo layer in Layers)
                if (layer.Id == id && (layer.Rules != null || layer.Image != null))
                    throw new ArgumentException($"The layer \"{layer.Name}\" has no cells of its own.");
            CheckLayer(id);
        }

        static int Find(string kind, string name, IEnumerable<(int Id, string Name)> rows)
        {
            foreach (var row in rows)
                if (string.Equals(row.Name, name, StringComparison.OrdinalIgnoreCase)) return row.Id;
            throw Unknown(kind, $"\"{name}\"");
        }

        static ArgumentException Unknown(string kind, object what) =>
            new ArgumentException($"This world has no {kind} {what}.");
    }

    /// <summary>How a cell's content moves. A wall has none of these.</summary>
    [Flags]
    public enum Moves : byte { Free = 1, Liquid = 2, Powder = 4, Gas = 8, Still = 16 }

    /// <summary>A row of the liquid table, which holds powders, gases and still materials too.</summary>
    public sealed class LiquidKind
    {
        public readonly int Id;
        public readonly string Name;
        public readonly Moves Moves;
        /// <summary>Its colour, as 0xRRGGBB.</summary>
        public readonly int Rgb;
        public readonly bool Glow, Flickers;
        public readonly double Opacity, Density, Buoyancy, VelocityKept;
        internal readonly int Rank, Viscosity;

        internal LiquidKind(Json row)
        {
            Id = row["id"].Int;
            Name = row["name"].Text;
            Moves = (Moves)Enum.Parse(typeof(Moves), row["moves"].Text, ignoreCase: true);
            Rgb = Convert.ToInt32(row["colour"].Text.Substring(1), 16);
            Glow = row["glow"].Flag;
            Flickers = row["flickers"].Flag;
            Opacity = row["opacity"].Number;
            Density = row["density"].Number;
            Buoyancy = row["buoyancy"].Number;
            VelocityKept = row["velocity_kept"].Number;
            Rank = row["rank"].Int;
            Viscosity = row["viscosity"].Int;
        }

        /// <summary>Whether bodies stand on it, and dig it.</summary>
        public bool IsGround => Moves == Moves.Powder || Moves == Moves.Still;
    }

    /// <summary>A reaction or a fade. Of each liquid and block, at least one is 0.</summary>
    sealed class Change
    {
        public readonly int Number, Liquid, Block, Touching, TouchingBlock, GivesLiquid, GivesBlock, Chance;
        public readonly bool IsFade, ActsSideways;

        public Change(Json row, int number)
        {
            Number = number;
            Liquid = row["liquid"].Int;
            Block = row["block"].Int;
            Touching = row["touching"].Int;
            TouchingBlock = row["touching_block"].Int;
            GivesLiquid = row["gives_liquid"].Int;
            GivesBlock = row["gives_block"].Int;
            Chance = row["chance"].Int;
            IsFade = row["sides"].Text == "none";
            ActsSideways = row["sides"].Text == "any";
        }
    }

    /// <summary>One that takes is a sink, and then liquid 0 means all.</summary>
    sealed class Spring
    {
        public readonly Box Cells;
        public readonly int Liquid, Rate;
        public readonly bool Takes;

        public Spring(Json row)
        {
            Cells = new Box(row["x"].Int, row["y"].Int, row["width"].Int, row["height"].Int);
            Liquid = row["liquid"].Int;
            Rate = row["rate"].Int;
            Takes = row["takes"].Flag;
        }
    }

    /// <summary>A row of the table of layers.</summary>
    public sealed class LayerInfo
    {
        public readonly int Id;
        public readonly string Name;
        public readonly bool Visible;
        public readonly double Opacity;
        /// <summary>Its colours are multiplied by this one, as 0xRRGGBB.</summary>
        public readonly int Tint;
        /// <summary>The offset is in cells. A parallax of 1 moves with the world, and 0 with the camera.</summary>
        public readonly Point Offset, Parallax;
        /// <summary>Null for a layer of tiles.</summary>
        public readonly LayerImage Image;
        /// <summary>Null unless it is a rule layer.</summary>
        internal readonly RuleLayer Rules;

        internal LayerInfo(Json row, GameFile file)
        {
            Id = row["id"].Int;
            Name = row["name"].Text;
            Visible = row["visible"].Flag;
            Opacity = row["opacity"].Number;
            Tint = Convert.ToInt32(row["tint"].Text.Substring(1), 16);
            Offset = new Point(row["offset"]);
            Parallax = new Point(row["parallax"]);
            if (row["image"].Value != null) Image = new LayerImage(row["image"], file.Images[Id]);
            if (row["rules"].Value != null) Rules = new RuleLayer(Id, row["rules"]);
        }

        public bool IsMoved => Offset.X != 0 || Offset.Y != 0 || Parallax.X != 1 || Parallax.Y != 1;

        /// <summary>How far its picture is moved, for a camera whose middle is at a cell. Its cells stay.</summary>
        public Point ShiftAt(double x, double y) => new Point(Offset.X + (1 - Parallax.X) * x, Offset.Y + (1 - Parallax.Y) * y);
    }

    public sealed class LayerImage
    {
        public readonly byte[] Png;
        /// <summary>In cells.</summary>
        public readonly double Width, Height;
        public readonly bool RepeatX, RepeatY;

        internal LayerImage(Json row, byte[] png)
        {
            Png = png;
            Width = row["width"].Number;
            Height = row["height"].Number;
            RepeatX = row["repeat_x"].Flag;
            RepeatY = row["repeat_y"].Flag;
        }
    }
}
