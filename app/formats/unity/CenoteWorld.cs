// Loads a world exported from Cenote. Add it to an empty GameObject, and set Data and Sheet.
// A cell is one unit, y points up, and (0, 0) is the bottom left corner of the world.
// Types are named in full, because a project's own Tile or Grid class would hide one brought in by `using`.

[UnityEngine.RequireComponent(typeof(UnityEngine.Grid))]
public class CenoteWorld : UnityEngine.MonoBehaviour
{
    public class Liquid
    {
        public int id;
        public string name;
        public UnityEngine.Color colour;
        public float buoyancy, velocityKept, density;
        public bool glow;
    }

    public class Block
    {
        public int id;
        public string name, shape, propertiesJson;
        public bool stopsLiquid;
    }

    public class Entity
    {
        public long id;
        public UnityEngine.Vector2 centre, size;
        public string kind, name, propertiesJson;
        public UnityEngine.GameObject marker;
    }

    [UnityEngine.Tooltip("The exported .bytes file")]
    public UnityEngine.TextAsset data;
    [UnityEngine.Tooltip("The exported .tiles.png file")]
    public UnityEngine.Texture2D sheet;

    public int Width { get; private set; }
    public int Height { get; private set; }
    public Liquid[] Liquids { get; private set; }
    public Block[] Blocks { get; private set; } = { };
    public Entity[] Entities { get; private set; }

    System.IO.BinaryReader reader;

    void Awake()
    {
        if (data != null) Build();
    }

    // Call this yourself if you set data and sheet from a script.
    public void Build()
    {
        using (reader = new System.IO.BinaryReader(new System.IO.MemoryStream(data.bytes)))
        {
            if (System.Text.Encoding.ASCII.GetString(reader.ReadBytes(4)) != "CNU1")
                throw new System.IO.InvalidDataException(
                    data.name + " is not a Cenote export that this loader can read");
            Width = Int();
            Height = Int();
            var tiles = ReadTiles();
            Liquids = ReadList(ReadLiquid);
            var markers = Child(transform, "entities").transform;
            Entities = ReadList(() => ReadEntity(markers));
            for (int order = 0, count = Int(); order < count; order++) ReadLayer(order, tiles);
            if (reader.BaseStream.Position < reader.BaseStream.Length) ReadBehaviour();
        }
    }

    // Tile 0 is an empty cell. Each other tile is named after its block or liquid.
    UnityEngine.Tilemaps.TileBase[] ReadTiles()
    {
        int size = Int(), width = Int(), height = Int(), columns = width / size;
        if (sheet.width != width || sheet.height != height)
            throw new System.IO.InvalidDataException(sheet.name + " should be " + width + " x " + height +
                " pixels; import it as a Sprite, with a Max Size that holds it");
        sheet.filterMode = UnityEngine.FilterMode.Point;
        var tiles = new UnityEngine.Tilemaps.TileBase[Int() + 1];
        for (int place = 0; place < tiles.Length - 1; place++)
        {
            int left = place % columns * size, bottom = height - (place / columns + 1) * size;
            var rect = new UnityEngine.Rect(left, bottom, size, size);
            var tile = UnityEngine.ScriptableObject.CreateInstance<UnityEngine.Tilemaps.Tile>();
            tile.name = Text();
            var pivot = new UnityEngine.Vector2(0.5f, 0.5f);
            tile.sprite = UnityEngine.Sprite.Create(sheet, rect, pivot, size, 0, UnityEngine.SpriteMeshType.FullRect);
            tile.colliderType = UnityEngine.Tilemaps.Tile.ColliderType.Grid;
            tiles[place + 1] = tile;
        }
        return tiles;
    }

    Liquid ReadLiquid()
    {
        return new Liquid
        {
            id = Int(), name = Text(),
            colour = new UnityEngine.Color(Channel(), Channel(), Channel(), Float()),
            buoyancy = Float(), velocityKept = Float(), density = Float(), glow = reader.ReadBoolean(),
        };
    }

    Entity ReadEntity(UnityEngine.Transform parent)
    {
        var entity = new Entity
        {
            id = reader.ReadInt64(),
            centre = new UnityEngine.Vector2(Float(), Float()), size = new UnityEngine.Vector2(Float(), Float()),
            kind = Text(), name = Text(), propertiesJson = Text(),
        };
        entity.marker = Child(parent, entity.name == "" ? entity.kind : entity.name);
        entity.marker.transform.localPosition = new UnityEngine.Vector3(entity.centre.x, entity.centre.y, 0);
        return entity;
    }

    void ReadLayer(int order, UnityEngine.Tilemaps.TileBase[] tiles)
    {
        var layer = Child(transform, Text());
        bool visible = reader.ReadBoolean();
        float opacity = Float();
        for (int count = Int(); count > 0; count--)
        {
            var bounds = Box();
            var chunk = Child(layer.transform, "chunk " + bounds.position.x + ", " + bounds.position.y);
            var tilemap = chunk.AddComponent<UnityEngine.Tilemaps.Tilemap>();
            tilemap.color = new UnityEngine.Color(1, 1, 1, opacity);
            var view = chunk.AddComponent<UnityEngine.Tilemaps.TilemapRenderer>();
            view.sortingOrder = order;
            view.enabled = visible;

            var cells = new UnityEngine.Tilemaps.TileBase[bounds.size.x * bounds.size.y];
            for (int cell = 0; cell < cells.Length; cell++) cells[cell] = tiles[reader.ReadUInt16()];
            tilemap.SetTilesBlock(bounds, cells);

            foreach (var box in ReadList(Box)) AddBox(chunk, box);
        }
    }

    // An older export ends before this.
    void ReadBehaviour()
    {
        Blocks = ReadList(() => new Block
        {
            id = Int(), name = Text(), shape = Text(), propertiesJson = Text(), stopsLiquid = reader.ReadBoolean(),
        });
        var runs = ReadList(Box);
        if (runs.Length > 0)
        {
            var platforms = Child(transform, "platforms");
            platforms.AddComponent<UnityEngine.PlatformEffector2D>().surfaceArc = 160;
            foreach (var run in runs) AddBox(platforms, run).usedByEffector = true;
        }
        var paths = ReadList(() => ReadList(() => new UnityEngine.Vector2(Float(), Float())));
        if (paths.Length == 0) return;
        var polygons = Child(transform, "polygons").AddComponent<UnityEngine.PolygonCollider2D>();
        polygons.pathCount = paths.Length;
        for (int path = 0; path < paths.Length; path++) polygons.SetPath(path, paths[path]);
    }

    static UnityEngine.BoxCollider2D AddBox(UnityEngine.GameObject holder, UnityEngine.BoundsInt box)
    {
        var added = holder.AddComponent<UnityEngine.BoxCollider2D>();
        added.size = new UnityEngine.Vector2(box.size.x, box.size.y);
        added.offset = new UnityEngine.Vector2(box.position.x + box.size.x / 2f, box.position.y + box.size.y / 2f);
        return added;
    }

    static UnityEngine.GameObject Child(UnityEngine.Transform parent, string name)
    {
        var child = new UnityEngine.GameObject(name);
        child.transform.SetParent(parent, false);
        return child;
    }

    T[] ReadList<T>(System.Func<T> read)
    {
        var items = new T[Int()];
        for (int place = 0; place < items.Length; place++) items[place] = read();
        return items;
    }

    UnityEngine.BoundsInt Box() { return new UnityEngine.BoundsInt(Int(), Int(), 0, Int(), Int(), 1); }
    int Int() { return reader.ReadInt32(); }
    float Float() { return reader.ReadSingle(); }
    float Channel() { return reader.ReadByte() / 255f; }
    string Text() { return System.Text.Encoding.UTF8.GetString(reader.ReadBytes(Int())); }
}
