// Loads a world exported from Cenote. Add it to an empty GameObject, and set Data and Sheet.
// A cell is one unit, y points up, and (0, 0) is the bottom left corner of the world.
using System.IO;
using System.Text;
using UnityEngine;
using UnityEngine.Tilemaps;

[RequireComponent(typeof(Grid))]
public class CenoteWorld : MonoBehaviour
{
    public class Liquid
    {
        public int id;
        public string name;
        public Color colour;
        public float buoyancy, velocityKept, density;
        public bool glow;
    }

    public class Entity
    {
        public long id;
        public Vector2 centre, size;
        public string kind, name, propertiesJson;
        public GameObject marker;
    }

    [Tooltip("The exported .bytes file")]
    public TextAsset data;
    [Tooltip("The exported .tiles.png file")]
    public Texture2D sheet;

    public int Width { get; private set; }
    public int Height { get; private set; }
    public Liquid[] Liquids { get; private set; }
    public Entity[] Entities { get; private set; }

    BinaryReader reader;

    void Awake()
    {
        if (data != null) Build();
    }

    // Call this yourself if you set data and sheet from a script.
    public void Build()
    {
        using (reader = new BinaryReader(new MemoryStream(data.bytes)))
        {
            if (Encoding.ASCII.GetString(reader.ReadBytes(4)) != "CNU1")
                throw new InvalidDataException(data.name + " is not a Cenote export that this loader can read");
            Width = Int();
            Height = Int();
            TileBase[] tiles = ReadTiles();
            Liquids = ReadList(ReadLiquid);
            Transform markers = Child(transform, "entities").transform;
            Entities = ReadList(() => ReadEntity(markers));
            for (int order = 0, count = Int(); order < count; order++) ReadLayer(order, tiles);
        }
    }

    // Tile 0 is an empty cell. Each other tile is named after its block or liquid.
    TileBase[] ReadTiles()
    {
        int size = Int(), width = Int(), height = Int(), columns = width / size;
        if (sheet.width != width || sheet.height != height)
            throw new InvalidDataException(sheet.name + " should be " + width + " x " + height +
                " pixels; import it as a Sprite, with a Max Size that holds it");
        sheet.filterMode = FilterMode.Point;
        var tiles = new TileBase[Int() + 1];
        for (int place = 0; place < tiles.Length - 1; place++)
        {
            var rect = new Rect(place % columns * size, height - (place / columns + 1) * size, size, size);
            Tile tile = ScriptableObject.CreateInstance<Tile>();
            tile.name = Text();
            tile.sprite = Sprite.Create(sheet, rect, new Vector2(0.5f, 0.5f), size, 0, SpriteMeshType.FullRect);
            tile.colliderType = Tile.ColliderType.Grid;
            tiles[place + 1] = tile;
        }
        return tiles;
    }

    Liquid ReadLiquid()
    {
        return new Liquid
        {
            id = Int(), name = Text(), colour = new Color(Channel(), Channel(), Channel(), Float()),
            buoyancy = Float(), velocityKept = Float(), density = Float(), glow = reader.ReadBoolean(),
        };
    }

    Entity ReadEntity(Transform parent)
    {
        var entity = new Entity
        {
            id = reader.ReadInt64(), centre = new Vector2(Float(), Float()), size = new Vector2(Float(), Float()),
            kind = Text(), name = Text(), propertiesJson = Text(),
        };
        entity.marker = Child(parent, entity.name == "" ? entity.kind : entity.name);
        entity.marker.transform.localPosition = new Vector3(entity.centre.x, entity.centre.y, 0);
        return entity;
    }

    void ReadLayer(int order, TileBase[] tiles)
    {
        GameObject layer = Child(transform, Text());
        bool visible = reader.ReadBoolean();
        float opacity = Float();
        for (int count = Int(); count > 0; count--)
        {
            BoundsInt bounds = Box();
            GameObject chunk = Child(layer.transform, "chunk " + bounds.position.x + ", " + bounds.position.y);
            Tilemap tilemap = chunk.AddComponent<Tilemap>();
            tilemap.color = new Color(1, 1, 1, opacity);
            TilemapRenderer view = chunk.AddComponent<TilemapRenderer>();
            view.sortingOrder = order;
            view.enabled = visible;

            var cells = new TileBase[bounds.size.x * bounds.size.y];
            for (int cell = 0; cell < cells.Length; cell++) cells[cell] = tiles[reader.ReadUInt16()];
            tilemap.SetTilesBlock(bounds, cells);

            foreach (BoundsInt box in ReadList(Box))
            {
                BoxCollider2D solid = chunk.AddComponent<BoxCollider2D>();
                solid.size = new Vector2(box.size.x, box.size.y);
                solid.offset = new Vector2(box.position.x + box.size.x / 2f, box.position.y + box.size.y / 2f);
            }
        }
    }

    static GameObject Child(Transform parent, string name)
    {
        var child = new GameObject(name);
        child.transform.SetParent(parent, false);
        return child;
    }

    T[] ReadList<T>(System.Func<T> read)
    {
        var items = new T[Int()];
        for (int place = 0; place < items.Length; place++) items[place] = read();
        return items;
    }

    BoundsInt Box() { return new BoundsInt(Int(), Int(), 0, Int(), Int(), 1); }
    int Int() { return reader.ReadInt32(); }
    float Float() { return reader.ReadSingle(); }
    float Channel() { return reader.ReadByte() / 255f; }
    string Text() { return Encoding.UTF8.GetString(reader.ReadBytes(Int())); }
}
