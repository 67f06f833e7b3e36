namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>
    /// A world exported from Cenote, which steps to the same cells as it does in the editor.
    /// (0, 0) is the top left cell, and y grows down. Outside the world, reads give 0 and writes do nothing.
    /// </summary>
    public sealed class World
    {
        public const int ChunkSize = Chunk.Size, BlocksLayer = Chunks.BlockPlane;

        /// <summary>A chunk's sprites in a layer have changed, and for BlocksLayer its colliders.</summary>
        public event Action<Place, int> ChunkUpdated;
        /// <summary>A chunk's liquids have changed. A step raises it once for each such chunk.</summary>
        public event Action<Place> LiquidsUpdated;
        /// <summary>A chunk, with the entities placed in it, has come into the window or left it.</summary>
        public event Action<Place, Entity[]> ChunkEntered, ChunkLeft;

        readonly GameFile file;
        readonly Sprites sprites;
        readonly Updates updates;
        readonly RuleLayer[] ruleLayers;
        /// <summary>By chunk, those that have been asked for. An entity is always the same object.</summary>
        readonly Dictionary<int, Entity[]> entities = new Dictionary<int, Entity[]>();
        Dictionary<long, Entity> entitiesById;
        Chunks chunks;
        Window window;
        /// <summary>Null until a step needs it, and again once other chunks run.</summary>
        Stepper stepper;

        World(GameFile file)
        {
            this.file = file;
            Tables = new Tables(file);
            sprites = new Sprites(file.Head);
            Drawing = new Drawing(file.Head);
            Kinds = new Kinds(file);
            ruleLayers = Tables.Layers.Select(layer => layer.Rules).Where(rules => rules != null).ToArray();
            updates = new Updates(Drawing.Overhang);
            chunks = new Chunks(file, new Dictionary<int, SortedDictionary<int, byte[]>>());
            StepNumber = file.Head["step"].Long;
        }

        /// <summary>Opens the bytes of a .cenote.bytes file.</summary>
        /// <exception cref="System.IO.InvalidDataException">It is not one, or is damaged, or too new.</exception>
        public static World Load(byte[] bytes) => new World(new GameFile(bytes, GameFile.WorldMark));

        public Tables Tables { get; }
        public Drawing Drawing { get; }
        public Kinds Kinds { get; }
        public int Width => chunks.Bounds.Width;
        public int Height => chunks.Bounds.Height;
        /// <summary>The number of the next step.</summary>
        public long StepNumber { get; private set; }
        /// <summary>The chunks that run: all of them, until a focus is set.</summary>
        public Box Running => window?.Running.Clip(chunks.All) ?? chunks.All;

        public bool Contains(int x, int y) => chunks.Bounds.Contains(x, y);
        public int BlockId(string name) => Tables.BlockId(name);
        public int LiquidId(string name) => Tables.LiquidId(name);
        public int LayerId(string name) => Tables.LayerId(name);

        // Cells

        public int BlockAt(int x, int y, int layer = BlocksLayer) => chunks.Read(Tables.CheckLayer(layer), x, y);
        public int LiquidAt(int x, int y) => chunks.Read(Chunks.LiquidPlane, x, y);
        /// <summary>The row of the liquid table for what is in a cell, or null.</summary>
        public LiquidKind MaterialAt(int x, int y) => Tables.Liquids[LiquidAt(x, y)];

        /// <summary>The shape and properties of the block in a cell, or null.</summary>
        public BlockInfo BlockInfoAt(int x, int y, int layer = BlocksLayer) =>
            Tables.Blocks.TryGetValue(BlockAt(x, y, layer), out BlockInfo block) ? block : null;

        internal bool StopsLiquid(int x, int y) => Tables.Shapes.StopsLiquid(BlockAt(x, y));

        /// <summary>0 digs. A block in BlocksLayer that stops liquid removes the liquid in its cell.</summary>
        public void SetBlock(int x, int y, int id, int layer = BlocksLayer) => FillBlocks(new Box(x, y, 1, 1), id, layer);

        /// <summary>Sets many cells, with one ChunkUpdated for each chunk that it touches.</summary>
        public void FillBlocks(Box cells, int id, int layer = BlocksLayer)
        {
            Tables.CheckBlock(id);
            Tables.CheckWritable(layer);
            foreach (Place cell in cells.Clip(chunks.Bounds).Places()) WriteBlock(layer, cell, id);
            RaiseUpdates();
        }

        /// <summary>0 dries a cell. Liquid stays out of the blocks that stop it.</summary>
        public void SetLiquid(int x, int y, int id)
        {
            Tables.CheckLiquid(id);
            if (!StopsLiquid(x, y)) Write(Chunks.LiquidPlane, x, y, id);
            RaiseUpdates();
        }

        /// <summary>Fills the hollow around a free cell up to its height, if that takes at most maxFill cells.</summary>
        /// <returns>How many cells it filled.</returns>
        public int Pour(int x, int y, int liquid, int maxFill = 5000)
        {
            Tables.CheckLiquid(liquid);
            List<Place> cells = Cavity.At(this, new Place(x, y), maxFill);
            foreach (Place cell in cells) Write(Chunks.LiquidPlane, cell.X, cell.Y, liquid);
            RaiseUpdates();
            return cells.Count;
        }

        /// <summary>The lift and drag on a box, whose top left corner is at (x, y).</summary>
        public Forces ForcesOn(double x, double y, double width, double height) => new Forces(this, x, y, width, height);

        // Time

        public void Step()
        {
            if (stepper == null)
                stepper = new Stepper(Tables, chunks, Running, (cell, id) => WriteBlock(BlocksLayer, cell, id));
            stepper.Step(StepNumber++, updates);
            RaiseUpdates();
        }

        /// <summary>Runs only the 5 x 5 chunks around a cell. It is cheap to call in every frame.</summary>
        public void SetFocus(double x, double y)
        {
            if (window == null || !window.Holds(x, y)) MoveWindow(new Window(x, y));
        }

        public void ClearFocus()
        {
            if (window != null) MoveWindow(null);
        }

        // Chunks

        /// <summary>A chunk's 64 x 64 sprite numbers, row by row from the top. 0 is none.</summary>
        public int[] SpritesOf(int chunkX, int chunkY, int layer = BlocksLayer) =>
            chunks.All.Contains(chunkX, chunkY)
                ? sprites.Of(chunks, chunks[new Place(chunkX, chunkY)], Tables.CheckLayer(layer))
                : new int[Chunk.Area];

        /// <summary>What to draw in a chunk: arrays like that of SpritesOf, bottom first, with oversized tiles in their parts.</summary>
        public List<int[]> PicturesOf(int chunkX, int chunkY, int layer = BlocksLayer)
        {
            if (!chunks.All.Contains(chunkX, chunkY)) return new List<int[]>();
            var place = new Place(chunkX, chunkY);
            return Array.Find(ruleLayers, rules => rules.Id == layer)?.Stack(chunks, place)
                ?? Drawing.Stack(chunks.Bounds, place, chunk => SpritesOf(chunk.X, chunk.Y, layer));
        }

        /// <summary>A chunk's 64 x 64 liquid ids, row by row from the top. Read them, but do not keep or change them.</summary>
        public ushort[] LiquidsOf(int chunkX, int chunkY) => CellsOf(chunkX, chunkY, Chunks.LiquidPlane);

        /// <summary>Rectangles, in the world's cells, that cover exactly a chunk's solid blocks.</summary>
        public List<Box> CollidersOf(int chunkX, int chunkY) =>
            Colliders.Merge(Tables.Shapes.SolidOf(CellsOf(chunkX, chunkY, BlocksLayer)), new Place(chunkX, chunkY));

        /// <summary>Rows of its one-way blocks and ladders' tops. They stop only what lands on their top.</summary>
        public List<Box> PlatformsOf(int chunkX, int chunkY) =>
            Tables.Shapes.Platforms(this, CellsOf(chunkX, chunkY, BlocksLayer), new Place(chunkX, chunkY));

        /// <summary>Its slopes, half blocks and other outlines, as convex polygons in the world's cells.</summary>
        public List<Point[]> PolygonsOf(int chunkX, int chunkY) =>
            Tables.Shapes.Polygons(CellsOf(chunkX, chunkY, BlocksLayer), new Place(chunkX, chunkY));

        /// <summary>Rectangles for its powders and still materials, which a body can stand on.</summary>
        public List<Box> GroundOf(int chunkX, int chunkY)
        {
            var cells = (ushort[])CellsOf(chunkX, chunkY, Chunks.LiquidPlane).Clone();
            for (int index = 0; index < cells.Length; index++)
                if (cells[index] != 0 && !Tables.Liquids[cells[index]].IsGround) cells[index] = 0;
            return Colliders.Merge(cells, new Place(chunkX, chunkY));
        }

        public Entity[] EntitiesOf(int chunkX, int chunkY) =>
            chunks.All.Contains(chunkX, chunkY) ? EntitiesOf(chunks.NumberOf(new Place(chunkX, chunkY))) : Array.Empty<Entity>();

        /// <summary>Wherever in the world it is, or null. The first call reads them all.</summary>
        public Entity EntityById(long id)
        {
            entitiesById = entitiesById
                ?? file.Planes[Chunks.EntityPlane].Numbers.SelectMany(number => EntitiesOf(number)).ToDictionary(entity => entity.Id);
            return entitiesById.TryGetValue(id, out Entity found) ? found : null;
        }

        // Saves

        /// <summary>What has changed since the data file. `cenote import` opens it too.</summary>
        public byte[] Save() => SavedGame.Write(file, StepNumber, chunks);

        /// <exception cref="System.IO.InvalidDataException">It is no save of this world. Nothing changes.</exception>
        public void Restore(byte[] bytes)
        {
            var save = new SavedGame(bytes, file, Tables);
            foreach (var changes in new[] { chunks.Changes(), save.Changes })
                foreach (var plane in changes)
                    foreach (int number in plane.Value.Keys)
                        NoteChange(plane.Key, Chunk.CellsOf(chunks.PlaceOf(number)));
            chunks = new Chunks(file, save.Changes);
            StepNumber = save.StepNumber;
            stepper = null;
            RaiseUpdates();
        }

        Entity[] EntitiesOf(int number)
        {
            if (entities.TryGetValue(number, out Entity[] known)) return known;
            byte[] record = file.Planes[Chunks.EntityPlane].RecordOf(number);
            if (record.Length == 0) return Array.Empty<Entity>();
            return entities[number] = Json.Parse(record).Items.Select(row => new Entity(row, this)).ToArray();
        }

        ushort[] CellsOf(int chunkX, int chunkY, int plane) =>
            chunks.All.Contains(chunkX, chunkY)
                ? chunks.CellsOf(chunks[new Place(chunkX, chunkY)], plane)
                : new ushort[Chunk.Area];

        void WriteBlock(int layer, Place cell, int id)
        {
            if (layer == BlocksLayer && Tables.Shapes.StopsLiquid(id)) Write(Chunks.LiquidPlane, cell.X, cell.Y, 0);
            Write(layer, cell.X, cell.Y, id);
        }

        void Write(int plane, int x, int y, int id)
        {
            if (!Contains(x, y) || chunks.Read(plane, x, y) == id) return;
            Chunk chunk = chunks[Chunk.Holding(x, y)];
            chunks.CellsOf(chunk, plane)[Chunk.IndexOf(x, y)] = (ushort)id;
            chunk.IsChanged = true;
            NoteChange(plane, new Box(x, y, 1, 1));
            if (plane <= BlocksLayer) stepper?.Board.Reread(chunk, Chunk.IndexOf(x, y));
        }

        void NoteChange(int plane, Box cells)
        {
            updates.Note(plane, cells);
            foreach (RuleLayer rules in ruleLayers)
                if (rules.Source == plane) updates.NoteOnly(rules.Id, rules.Forget(chunks, cells));
        }

        void RaiseUpdates()
        {
            foreach (var update in updates.Take())
            {
                Place chunk = update.Chunk;
                if (!chunks.All.Contains(chunk.X, chunk.Y)) continue;
                if (update.Plane == Chunks.LiquidPlane) LiquidsUpdated?.Invoke(chunk);
                else ChunkUpdated?.Invoke(chunk, update.Plane);
            }
        }

        void MoveWindow(Window to)
        {
            Place[] before = window == null ? Array.Empty<Place>() : Running.Places().ToArray();
            window = to;
            stepper = null;
            Place[] after = window == null ? Array.Empty<Place>() : Running.Places().ToArray();
            if (window != null) chunks.Keep(window.Loaded);
            foreach (Place chunk in before.Except(after)) ChunkLeft?.Invoke(chunk, EntitiesOf(chunk.X, chunk.Y));
            foreach (Place chunk in after.Except(before)) ChunkEntered?.Invoke(chunk, EntitiesOf(chunk.X, chunk.Y));
        }
    }
}
