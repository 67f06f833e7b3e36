namespace Cenote
{
    using System;

    /// <summary>A row of the table of layers.</summary>
    public sealed class LayerInfo
    {
        public readonly int Id;
        public readonly string Name;
        public readonly bool Visible;
        public readonly double Opacity;
        /// <summary>Its colours are multiplied by this one, as 0xRRGGBB.</summary>
        public readonly int Tint;
        /// <summary>The offset is in cells. A parallax of 1 moves with the world, and 0 with the camera.</summary>
        public readonly Point Offset, Parallax;
        /// <summary>Null for a layer of tiles.</summary>
        public readonly LayerImage Image;

        internal LayerInfo(Json row, GameFile file)
        {
            Id = row["id"].Int;
            Name = row["name"].Text;
            Visible = row["visible"].Flag;
            Opacity = row["opacity"].Number;
            Tint = Convert.ToInt32(row["tint"].Text.Substring(1), 16);
            Offset = new Point(row["offset"]);
            Parallax = new Point(row["parallax"]);
            if (row["image"].Value != null) Image = new LayerImage(row["image"], file.Images[Id]);
        }

        public bool IsMoved => Offset.X != 0 || Offset.Y != 0 || Parallax.X != 1 || Parallax.Y != 1;

        /// <summary>How far its picture is moved, for a camera whose middle is at a cell. Its cells stay.</summary>
        public Point ShiftAt(double x, double y) => new Point(Offset.X + (1 - Parallax.X) * x, Offset.Y + (1 - Parallax.Y) * y);
    }

    public sealed class LayerImage
    {
        public readonly byte[] Png;
        /// <summary>In cells.</summary>
        public readonly double Width, Height;
        public readonly bool RepeatX, RepeatY;

        internal LayerImage(Json row, byte[] png)
        {
            Png = png;
            Width = row["width"].Number;
            Height = row["height"].Number;
            RepeatX = row["repeat_x"].Flag;
            RepeatY = row["repeat_y"].Flag;
        }
    }
}
