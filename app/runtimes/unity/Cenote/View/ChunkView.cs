namespace Cenote
{
    using System.Collections.Generic;
    using UnityEngine;
    using UnityEngine.Tilemaps;

    /// <summary>One chunk in the scene. However often it changes, it is redone at most once a frame.</summary>
    sealed class ChunkView
    {
        static readonly TileBase[] Tiles = new TileBase[Chunk.Area];

        readonly WorldView view;
        readonly GameObject holder;
        readonly Place place;
        readonly BlockColliders blocks;
        readonly BoxColliders ground;
        readonly Dictionary<int, Tilemap> tilemaps = new Dictionary<int, Tilemap>();
        readonly HashSet<int> outdatedLayers = new HashSet<int>();
        bool areBlocksOutdated, isGroundOutdated = true;

        public ChunkView(WorldView view, GameObject holder, Place place)
        {
            this.view = view;
            this.holder = holder;
            this.place = place;
            blocks = new BlockColliders(view, holder);
            ground = new BoxColliders(view, view.Child(holder.transform, "ground"));
            foreach (LayerInfo layer in view.World.Tables.Layers) Outdate(layer.Id);
        }

        public void Outdate(int layer)
        {
            outdatedLayers.Add(layer);
            areBlocksOutdated |= layer == World.BlocksLayer;
        }

        public void OutdateGround() => isGroundOutdated = true;
        public void Destroy() => Object.Destroy(holder);

        public void Collide()
        {
            if (areBlocksOutdated) blocks.Set(place);
            if (isGroundOutdated && view.solidGround && view.World.Tables.HasGround)
                ground.Set(view.World.GroundOf(place.X, place.Y));
            areBlocksOutdated = isGroundOutdated = false;
        }

        public void Draw(Atlas atlas)
        {
            foreach (LayerInfo layer in view.World.Tables.Layers)
                if (outdatedLayers.Remove(layer.Id) && layer.Visible) Fill(layer, atlas);
        }

        void Fill(LayerInfo layer, Atlas atlas)
        {
            int[] sprites = view.World.SpritesOf(place.X, place.Y, layer.Id);
            if (!tilemaps.ContainsKey(layer.Id))
            {
                if (System.Array.TrueForAll(sprites, sprite => sprite == 0)) return;
                tilemaps[layer.Id] = NewTilemap(layer);
            }
            // Unity takes the bottom row first.
            for (int row = 0; row < Chunk.Size; row++)
                for (int column = 0; column < Chunk.Size; column++)
                    Tiles[Chunk.IndexOf(column, Chunk.Size - 1 - row)] = atlas.TileOf(sprites[Chunk.IndexOf(column, row)]);
            Box cells = Chunk.CellsOf(place);
            var bounds = new BoundsInt(cells.X, view.World.Height - cells.Bottom, 0, cells.Width, cells.Height, 1);
            tilemaps[layer.Id].SetTilesBlock(bounds, Tiles);
        }

        Tilemap NewTilemap(LayerInfo layer)
        {
            GameObject child = view.Child(holder.transform, layer.Name);
            Tilemap tilemap = child.AddComponent<Tilemap>();
            tilemap.color = new Color(1, 1, 1, (float)layer.Opacity);
            view.Sort(child.AddComponent<TilemapRenderer>(), layer.Id);
            return tilemap;
        }
    }
}
