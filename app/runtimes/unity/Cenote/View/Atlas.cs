namespace Cenote
{
    using System.Collections.Generic;
    using UnityEngine;
    using UnityEngine.Tilemaps;

    /// <summary>The world's art, with a Tile for each sprite number that has been shown.</summary>
    sealed class Atlas
    {
        /// <summary>The animated sprites whose Tile has a new frame since the Animate before.</summary>
        public readonly HashSet<int> Advanced = new HashSet<int>();

        readonly Texture2D texture = new Texture2D(1, 1, TextureFormat.RGBA32, false);
        readonly Drawing drawing;
        readonly Tile[] tiles;
        readonly Sprite[] sprites;
        readonly List<int> animated = new List<int>();
        readonly int size, columns;
        long clock;

        public Atlas(World world)
        {
            texture.LoadImage(world.Tables.AtlasPng);
            texture.filterMode = FilterMode.Point;
            texture.wrapMode = TextureWrapMode.Clamp;
            drawing = world.Drawing;
            tiles = new Tile[world.Tables.SpriteCount];
            sprites = new Sprite[tiles.Length];
            size = world.Tables.CellSize;
            columns = world.Tables.AtlasColumns;
        }

        public TileBase TileOf(int sprite) => sprite == 0 ? null : tiles[sprite] ?? (tiles[sprite] = NewTile(sprite));

        public void Animate(long milliseconds)
        {
            Advanced.Clear();
            foreach (int sprite in animated)
            {
                int frame = drawing.FrameOf(sprite, milliseconds);
                if (frame != drawing.FrameOf(sprite, clock) && Advanced.Add(sprite)) tiles[sprite].sprite = SpriteOf(frame);
            }
            clock = milliseconds;
        }

        public void Destroy()
        {
            foreach (Object made in tiles) if (made != null) Object.Destroy(made);
            foreach (Object made in sprites) if (made != null) Object.Destroy(made);
            Object.Destroy(texture);
        }

        Tile NewTile(int sprite)
        {
            Tile tile = ScriptableObject.CreateInstance<Tile>();
            tile.sprite = SpriteOf(drawing.FrameOf(sprite, clock));
            tile.colliderType = Tile.ColliderType.None;
            if (drawing.IsAnimated(sprite)) animated.Add(sprite);
            return tile;
        }

        Sprite SpriteOf(int sprite)
        {
            var rect = new Rect(sprite % columns * size, texture.height - (sprite / columns + 1) * size, size, size);
            return sprites[sprite]
                ?? (sprites[sprite] = Sprite.Create(texture, rect, new Vector2(0.5f, 0.5f), size, 0, SpriteMeshType.FullRect));
        }
    }
}
