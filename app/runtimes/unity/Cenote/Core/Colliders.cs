namespace Cenote
{
    using System.Collections.Generic;

    /// <summary>A chunk's solid cells, merged into rectangles.</summary>
    static class Colliders
    {
        /// <summary>Takes each row's runs in turn, and stretches each down as far as it goes.</summary>
        /// <param name="solid">Not 0 where a cell is solid. It is used up.</param>
        /// <returns>In the world's cells. They cover exactly the solid cells, and do not overlap.</returns>
        public static List<Box> Merge(ushort[] solid, Place chunk)
        {
            Box cells = Chunk.CellsOf(chunk);
            var boxes = new List<Box>();
            for (int start = 0; start < Chunk.Area; start++)
            {
                if (solid[start] == 0) continue;
                int x = start % Chunk.Size, width = RunAt(solid, start, Chunk.Size - x), height = 0;
                for (int row = start; row < Chunk.Area && RunAt(solid, row, width) == width; row += Chunk.Size)
                {
                    System.Array.Clear(solid, row, width);
                    height++;
                }
                boxes.Add(new Box(cells.X + x, cells.Y + start / Chunk.Size, width, height));
            }
            return boxes;
        }

        static int RunAt(ushort[] solid, int start, int most)
        {
            int length = 0;
            while (length < most && solid[start + length] != 0) length++;
            return length;
        }
    }
}
