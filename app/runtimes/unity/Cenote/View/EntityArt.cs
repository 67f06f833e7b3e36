namespace Cenote
{
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>The pictures of entities and of their tile fields, with a pixel to a unit.</summary>
    sealed class EntityArt
    {
        readonly byte[] png;
        readonly Dictionary<Box, Sprite> sprites = new Dictionary<Box, Sprite>();
        Texture2D texture;

        public EntityArt(Kinds kinds) { png = kinds.PicturesPng; }

        public Sprite SpriteOf(Box pixels)
        {
            if (sprites.TryGetValue(pixels, out Sprite known)) return known;
            if (texture == null)
            {
                texture = new Texture2D(1, 1, TextureFormat.RGBA32, false);
                texture.LoadImage(png);
                texture.filterMode = FilterMode.Point;
            }
            var rect = new Rect(pixels.X, texture.height - pixels.Bottom, pixels.Width, pixels.Height);
            return sprites[pixels] = Sprite.Create(texture, rect, new Vector2(0.5f, 0.5f), 1, 0, SpriteMeshType.FullRect);
        }

        public void Destroy()
        {
            foreach (Sprite sprite in sprites.Values) Object.Destroy(sprite);
            if (texture != null) Object.Destroy(texture);
        }
    }
}
