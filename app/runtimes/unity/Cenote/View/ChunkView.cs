namespace Cenote
{
    using System.Collections.Generic;
    using UnityEngine;
    using UnityEngine.Tilemaps;

    /// <summary>
    /// One chunk of one layer. However often it changes, it is redone at most once a frame. It is one Tilemap, and
    /// more only where oversized tiles overlap.
    /// </summary>
    sealed class ChunkView
    {
        /// <summary>Within a sorting order, what is nearer to the camera lies on top.</summary>
        const float Nearer = -0.01f;
        static readonly TileBase[] Tiles = new TileBase[Chunk.Area];

        readonly WorldView view;
        readonly Transform parent;
        readonly LayerInfo layer;
        readonly Place place;
        readonly List<Tilemap> tilemaps = new List<Tilemap>();
        readonly List<(Tilemap Map, Vector3Int Cell, int Sprite)> animated = new List<(Tilemap, Vector3Int, int)>();
        bool isOutdated = true;

        public ChunkView(WorldView view, Transform parent, LayerInfo layer, Place place)
        {
            this.view = view;
            this.parent = parent;
            this.layer = layer;
            this.place = place;
        }

        public void Outdate() => isOutdated = true;
        public void Destroy() => tilemaps.ForEach(tilemap => Object.Destroy(tilemap.gameObject));

        public void Draw(Atlas atlas)
        {
            if (isOutdated) Redo(atlas);
            else if (atlas.Advanced.Count > 0)
                foreach (var each in animated)
                    if (atlas.Advanced.Contains(each.Sprite)) each.Map.RefreshTile(each.Cell);
            isOutdated = false;
        }

        void Redo(Atlas atlas)
        {
            List<int[]> stack = view.World.PicturesOf(place.X, place.Y, layer.Id);
            stack.RemoveAll(sprites => System.Array.TrueForAll(sprites, sprite => sprite == 0));
            while (tilemaps.Count < stack.Count) tilemaps.Add(NewTilemap());
            while (stack.Count < tilemaps.Count) stack.Add(new int[Chunk.Area]);
            animated.Clear();
            for (int height = 0; height < stack.Count; height++) Fill(tilemaps[height], stack[height], atlas);
        }

        void Fill(Tilemap tilemap, int[] sprites, Atlas atlas)
        {
            Box cells = Chunk.CellsOf(place);
            int bottom = view.World.Height - cells.Bottom, count = animated.Count;
            for (int index = 0; index < Chunk.Area; index++)
            {
                // Unity takes the bottom row first.
                int column = index % Chunk.Size, row = Chunk.Size - 1 - index / Chunk.Size, sprite = sprites[index];
                Tiles[Chunk.IndexOf(column, row)] = atlas.TileOf(sprite);
                if (view.World.Drawing.IsAnimated(sprite))
                    animated.Add((tilemap, new Vector3Int(cells.X + column, bottom + row, 0), sprite));
            }
            tilemap.SetTilesBlock(new BoundsInt(cells.X, bottom, 0, cells.Width, cells.Height, 1), Tiles);
            // A cell that keeps its Tile may keep that Tile's old frame.
            for (; count < animated.Count; count++) tilemap.RefreshTile(animated[count].Cell);
        }

        Tilemap NewTilemap()
        {
            GameObject child = view.Child(parent, $"chunk {place}");
            child.transform.localPosition = new Vector3(0, 0, Nearer * tilemaps.Count);
            Tilemap tilemap = child.AddComponent<Tilemap>();
            tilemap.color = WorldView.ColourOf(layer);
            view.Sort(child.AddComponent<TilemapRenderer>(), layer.Id);
            return tilemap;
        }
    }
}
