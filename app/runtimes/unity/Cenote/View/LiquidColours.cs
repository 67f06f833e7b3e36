namespace Cenote
{
    using System;
    using UnityEngine;

    /// <summary>Liquids have a bright surface, powders are grainy, gases are thin, and fire flickers.</summary>
    sealed class LiquidColours
    {
        const int Grains = 4;
        static readonly double[]
            Powder = { 1, 0.86, 1.1, 0.94 }, Still = { 1, 0.94, 1.04, 0.97 }, Gas = { 1, 0.7, 0.85, 0.55 },
            FireRed = { 1, 1, 1, 0.85 }, FireGreen = { 1, 1.45, 1.9, 0.55 }, FireBlue = { 1, 1.3, 3, 0.5 };

        /// <summary>By id: a colour for each grain, and then the surface's.</summary>
        readonly Color32[,] shades;
        readonly LiquidKind[] kinds;

        public LiquidColours(Tables tables)
        {
            kinds = tables.Liquids;
            shades = new Color32[kinds.Length, Grains + 1];
            foreach (LiquidKind kind in kinds)
            {
                if (kind == null) continue;
                for (int grain = 0; grain < Grains; grain++) shades[kind.Id, grain] = Shade(kind, grain);
                shades[kind.Id, Grains] = Colour(kind, 1.3, 1.3, 1.3, 1.4);
            }
        }

        public bool Flickers(int id) => kinds[id].Flickers;

        /// <param name="index">The cell's place in its chunk, which gives its grain.</param>
        public Color32 Of(int id, int index, bool isUncovered, long step)
        {
            if (Flickers(id)) index = (int)((index + 1237 * step) % Chunk.Area);
            else if (kinds[id].Moves == Moves.Liquid) return shades[id, isUncovered ? Grains : 0];
            return shades[id, unchecked((uint)(index ^ index >> 5 ^ index * index) * 0x9E3779B1) >> 30];
        }

        Color32 Shade(LiquidKind kind, int grain)
        {
            double alpha = kind.Moves == Moves.Gas ? Gas[grain] : 1;
            if (Flickers(kind.Id)) return Colour(kind, FireRed[grain], FireGreen[grain], FireBlue[grain], alpha);
            double light = kind.Moves == Moves.Powder ? Powder[grain] : kind.Moves == Moves.Still ? Still[grain] : 1;
            return Colour(kind, light, light, light, alpha);
        }

        static Color32 Colour(LiquidKind kind, double red, double green, double blue, double alpha) => new Color32(
            Channel((kind.Rgb >> 16) * red), Channel((kind.Rgb >> 8 & 255) * green), Channel((kind.Rgb & 255) * blue),
            Channel(255 * kind.Opacity * alpha));

        static byte Channel(double value) => (byte)Math.Min(255, Math.Round(value));
    }
}
