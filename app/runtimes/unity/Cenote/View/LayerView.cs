namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;
    using UnityEngine;

    /// <summary>One layer's picture: the chunks of it that are near the camera, or its image.</summary>
    sealed class LayerView
    {
        readonly WorldView view;
        readonly LayerInfo layer;
        readonly GameObject holder;
        readonly ImageView image;
        readonly Dictionary<Place, ChunkView> chunks = new Dictionary<Place, ChunkView>();
        Window window;
        Box shown;

        public LayerView(WorldView view, GameObject holder, LayerInfo layer)
        {
            this.view = view;
            this.holder = holder;
            this.layer = layer;
            if (layer.Image != null) image = new ImageView(view, view.Child(holder.transform, "image"), layer);
            if (layer.IsMoved) holder.AddComponent<Parallax>().Follow(view, layer);
        }

        public void Outdate(Place chunk)
        {
            if (chunks.TryGetValue(chunk, out ChunkView drawn)) drawn.Outdate();
        }

        public void Draw(Atlas atlas)
        {
            Vector2 camera = view.CameraPoint;
            Point shift = layer.ShiftAt(camera.x, camera.y), seen = new Point(camera.x - shift.X, camera.y - shift.Y);
            if (image != null)
            {
                image.Cover(seen);
                return;
            }
            // A layer that is moved shows other chunks than those that run.
            if (layer.IsMoved && window?.Holds(seen.X, seen.Y) != true) window = new Window(seen.X, seen.Y);
            Show(window?.Running.Clip(Chunk.Holding(new Box(0, 0, view.World.Width, view.World.Height))) ?? view.World.Running);
            foreach (ChunkView chunk in chunks.Values) chunk.Draw(atlas);
        }

        public void Destroy() => image?.Destroy();

        void Show(Box wanted)
        {
            if (wanted.Equals(shown)) return;
            foreach (Place gone in shown.Places().Except(wanted.Places()))
            {
                chunks[gone].Destroy();
                chunks.Remove(gone);
            }
            foreach (Place come in wanted.Places().Except(shown.Places()))
                chunks[come] = new ChunkView(view, holder.transform, layer, come);
            shown = wanted;
        }
    }
}
