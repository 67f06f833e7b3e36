namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Oversized and animated tiles: what to draw for the sprites that the rules have chosen.</summary>
    public sealed class Drawing
    {
        /// <summary>How many cells an oversized tile reaches beyond its own, at most.</summary>
        internal readonly int Overhang;
        /// <summary>By sprite: dx, dy and sprite of each part.</summary>
        readonly Dictionary<int, int[][]> parts;
        readonly Dictionary<int, (int[] Frames, int[] Ends)> animations;

        internal Drawing(Json head)
        {
            Overhang = head["overhang"].Int;
            parts = head["oversized"].Items.ToDictionary(
                row => row["sprite"].Int, row => row["parts"].Items.Select(part => part.Ints).ToArray());
            animations = head["animations"].Items.ToDictionary(
                row => row["sprite"].Int, row => (row["frames"].Ints, row["ends"].Ints));
        }

        public bool IsAnimated(int sprite) => animations.ContainsKey(sprite);

        /// <summary>The sprite to draw for this one at a time. It is the same, unless that is animated.</summary>
        public int FrameOf(int sprite, long milliseconds)
        {
            if (!animations.TryGetValue(sprite, out var animation)) return sprite;
            long within = milliseconds % animation.Ends.Last();
            return animation.Frames[Array.FindIndex(animation.Ends, end => end > within)];
        }

        /// <param name="spritesOf">Gives a chunk's sprites, as the rules choose them.</param>
        internal List<int[]> Stack(Box world, Place chunk, Func<Place, int[]> spritesOf)
        {
            if (parts.Count == 0) return new List<int[]> { spritesOf(chunk) };
            Box shown = Chunk.CellsOf(chunk).Clip(world), sources = shown.Grow(Overhang).Clip(world);
            var chosen = Chunk.Holding(sources).Places().ToDictionary(place => place, spritesOf);
            var stack = new List<int[]>();
            var heights = new int[Chunk.Area];

            Action<int, int, int> put = (x, y, sprite) =>
            {
                if (sprite == 0 || !shown.Contains(x, y)) return;
                int index = Chunk.IndexOf(x, y), height = heights[index]++;
                if (height == stack.Count) stack.Add(new int[Chunk.Area]);
                stack[height][index] = sprite;
            };

            foreach (Place cell in sources.Places())
            {
                int sprite = chosen[Chunk.Holding(cell.X, cell.Y)][Chunk.IndexOf(cell.X, cell.Y)];
                if (!parts.TryGetValue(sprite, out int[][] own)) put(cell.X, cell.Y, sprite);
                else foreach (int[] part in own) put(cell.X + part[0], cell.Y + part[1], part[2]);
            }
            return stack;
        }
    }
}
