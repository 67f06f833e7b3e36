namespace Cenote
{
    using System;
    using UnityEngine;

    /// <summary>An image layer's picture. One that repeats is tiled over what the camera sees.</summary>
    sealed class ImageView
    {
        readonly WorldView view;
        readonly LayerImage image;
        readonly SpriteRenderer renderer;
        readonly Texture2D texture = new Texture2D(1, 1, TextureFormat.RGBA32, false);
        readonly Sprite sprite;

        public ImageView(WorldView view, GameObject holder, LayerInfo layer)
        {
            this.view = view;
            image = layer.Image;
            texture.LoadImage(image.Png);
            texture.filterMode = FilterMode.Point;
            var whole = new Rect(0, 0, texture.width, texture.height);
            sprite = Sprite.Create(texture, whole, new Vector2(0, 1), 1, 0, SpriteMeshType.FullRect);
            renderer = holder.AddComponent<SpriteRenderer>();
            renderer.sprite = sprite;
            renderer.drawMode = SpriteDrawMode.Tiled;
            renderer.color = WorldView.ColourOf(layer);
            view.Sort(renderer, layer.Id);
            holder.transform.localScale = new Vector3((float)image.Width / texture.width, (float)image.Height / texture.height, 1);
        }

        /// <param name="middle">The point of the layer that the camera looks at.</param>
        public void Cover(Point middle)
        {
            Vector2 reach = view.CameraReach;
            var across = image.RepeatX ? Copies(middle.X, reach.x, image.Width) : (First: 0, Count: 1);
            var down = image.RepeatY ? Copies(middle.Y, reach.y, image.Height) : (First: 0, Count: 1);
            renderer.transform.localPosition = new Vector3(
                (float)(across.First * image.Width), (float)(view.World.Height - down.First * image.Height), 0);
            renderer.size = new Vector2(across.Count * texture.width, down.Count * texture.height);
        }

        public void Destroy()
        {
            UnityEngine.Object.Destroy(sprite);
            UnityEngine.Object.Destroy(texture);
        }

        /// <summary>With one to spare on each side, since the camera may still move in this frame.</summary>
        static (int First, int Count) Copies(double middle, double reach, double side) =>
            ((int)Math.Floor((middle - reach) / side) - 1, (int)Math.Ceiling(2 * reach / side) + 3);
    }
}
