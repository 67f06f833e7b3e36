namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>What bodies meet of one chunk's blocks: boxes, one-way platforms and polygons.</summary>
    sealed class BlockColliders
    {
        readonly WorldView view;
        readonly GameObject holder;
        readonly BoxColliders solids;
        BoxColliders platforms;
        PolygonCollider2D polygons;

        public BlockColliders(WorldView view, GameObject holder)
        {
            this.view = view;
            this.holder = holder;
            solids = new BoxColliders(view, holder);
        }

        public void Set(Place chunk)
        {
            solids.Set(view.World.CollidersOf(chunk.X, chunk.Y));
            SetPlatforms(view.World.PlatformsOf(chunk.X, chunk.Y));
            SetPolygons(view.World.PolygonsOf(chunk.X, chunk.Y));
        }

        void SetPlatforms(List<Box> runs)
        {
            if (platforms == null && runs.Count > 0)
            {
                GameObject child = view.Child(holder.transform, "platforms");
                // Less than a half circle, so that a body walks through a platform's ends.
                child.AddComponent<PlatformEffector2D>().surfaceArc = 160;
                platforms = new BoxColliders(view, child, usedByEffector: true);
            }
            platforms?.Set(runs);
        }

        void SetPolygons(List<Point[]> pieces)
        {
            if (polygons == null && pieces.Count == 0) return;
            if (polygons == null) polygons = holder.AddComponent<PolygonCollider2D>();
            polygons.pathCount = pieces.Count;
            for (int path = 0; path < pieces.Count; path++)
                polygons.SetPath(path, Array.ConvertAll(pieces[path], at => new Vector2((float)at.X, (float)(view.World.Height - at.Y))));
        }
    }
}
