namespace Cenote
{
    using UnityEngine;
    using UnityEngine.Tilemaps;

    /// <summary>The world's art, with a Tile for each sprite number that has been shown.</summary>
    sealed class Atlas
    {
        readonly Texture2D texture = new Texture2D(1, 1, TextureFormat.RGBA32, false);
        readonly Tile[] tiles;
        readonly int size, columns;

        public Atlas(Tables tables)
        {
            texture.LoadImage(tables.AtlasPng);
            texture.filterMode = FilterMode.Point;
            texture.wrapMode = TextureWrapMode.Clamp;
            tiles = new Tile[tables.SpriteCount];
            size = tables.CellSize;
            columns = tables.AtlasColumns;
        }

        public TileBase TileOf(int sprite) => sprite == 0 ? null : tiles[sprite] ?? (tiles[sprite] = Cut(sprite));

        public void Destroy()
        {
            foreach (Tile tile in tiles)
            {
                if (tile == null) continue;
                Object.Destroy(tile.sprite);
                Object.Destroy(tile);
            }
            Object.Destroy(texture);
        }

        Tile Cut(int sprite)
        {
            var rect = new Rect(sprite % columns * size, texture.height - (sprite / columns + 1) * size, size, size);
            Tile tile = ScriptableObject.CreateInstance<Tile>();
            tile.sprite = Sprite.Create(texture, rect, new Vector2(0.5f, 0.5f), size, 0, SpriteMeshType.FullRect);
            tile.colliderType = Tile.ColliderType.None;
            return tile;
        }
    }
}
