namespace Cenote
{
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>All the liquids of the running chunks in one batch: a sprite with a pixel for each cell.</summary>
    sealed class LiquidView
    {
        const int Side = Window.RunningSide * Chunk.Size;

        readonly WorldView view;
        readonly SpriteRenderer renderer;
        readonly LiquidColours colours;
        readonly Texture2D texture = new Texture2D(Side, Side, TextureFormat.RGBA32, false);
        readonly Sprite sprite;
        readonly Color32[] pixels = new Color32[Side * Side];
        readonly HashSet<Place> outdated = new HashSet<Place>(), flickering = new HashSet<Place>();
        Box? shown;
        long shownStep;

        public LiquidView(WorldView view, GameObject holder)
        {
            this.view = view;
            colours = new LiquidColours(view.World.Tables);
            texture.filterMode = FilterMode.Point;
            texture.wrapMode = TextureWrapMode.Clamp;
            sprite = Sprite.Create(texture, new Rect(0, 0, Side, Side), new Vector2(0, 1), 1, 0, SpriteMeshType.FullRect);
            renderer = holder.AddComponent<SpriteRenderer>();
            renderer.sprite = sprite;
            view.Sort(renderer, null);
        }

        /// <summary>The chunk below is redrawn too, since its top row may have become a surface.</summary>
        public void Outdate(Place chunk)
        {
            outdated.Add(chunk);
            outdated.Add(new Place(chunk.X, chunk.Y + 1));
        }

        public void Draw()
        {
            Box running = view.World.Running;
            bool hasMoved = !running.Equals(shown);
            if (hasMoved) MoveTo(running);
            if (shownStep != view.World.StepNumber) outdated.UnionWith(flickering);
            shownStep = view.World.StepNumber;
            if (!hasMoved && outdated.Count == 0) return;
            foreach (Place chunk in outdated)
                if (running.Contains(chunk.X, chunk.Y)) Paint(chunk, running);
            outdated.Clear();
            texture.SetPixels32(pixels);
            texture.Apply();
        }

        public void Destroy()
        {
            Object.Destroy(sprite);
            Object.Destroy(texture);
        }

        void MoveTo(Box running)
        {
            shown = running;
            System.Array.Clear(pixels, 0, pixels.Length);
            flickering.Clear();
            outdated.UnionWith(running.Places());
            renderer.transform.localPosition =
                new Vector3(running.X * Chunk.Size, view.World.Height - running.Y * Chunk.Size, 0);
        }

        void Paint(Place chunk, Box running)
        {
            ushort[] cells = view.World.LiquidsOf(chunk.X, chunk.Y), above = view.World.LiquidsOf(chunk.X, chunk.Y - 1);
            // A texture's first row is its bottom one.
            int corner = (Side - 1 - (chunk.Y - running.Y) * Chunk.Size) * Side + (chunk.X - running.X) * Chunk.Size;
            bool flickers = false;
            for (int index = 0; index < Chunk.Area; index++)
            {
                int id = cells[index], pixel = corner - index / Chunk.Size * Side + index % Chunk.Size;
                pixels[pixel] = default(Color32);
                if (id == 0) continue;
                int over = index < Chunk.Size ? above[index + Chunk.Area - Chunk.Size] : cells[index - Chunk.Size];
                pixels[pixel] = colours.Of(id, index, over == 0, shownStep);
                flickers |= colours.Flickers(id);
            }
            if (flickers) flickering.Add(chunk);
            else flickering.Remove(chunk);
        }
    }
}
