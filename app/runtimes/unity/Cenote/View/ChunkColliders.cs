namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>What bodies meet in one chunk: boxes, one-way platforms, polygons, and the ground of powders.</summary>
    sealed class ChunkColliders
    {
        readonly WorldView view;
        readonly GameObject holder;
        readonly Place chunk;
        readonly BoxColliders solids, ground;
        BoxColliders platforms;
        PolygonCollider2D polygons;
        bool areBlocksOutdated = true, isGroundOutdated = true;

        public ChunkColliders(WorldView view, GameObject holder, Place chunk)
        {
            this.view = view;
            this.holder = holder;
            this.chunk = chunk;
            solids = new BoxColliders(view, holder);
            ground = new BoxColliders(view, view.Child(holder.transform, "ground"));
        }

        public void OutdateBlocks() => areBlocksOutdated = true;
        public void OutdateGround() => isGroundOutdated = true;
        public void Destroy() => UnityEngine.Object.Destroy(holder);

        public void Update()
        {
            if (areBlocksOutdated) SetBlocks();
            if (isGroundOutdated && view.solidGround && view.World.Tables.HasGround)
                ground.Set(view.World.GroundOf(chunk.X, chunk.Y));
            areBlocksOutdated = isGroundOutdated = false;
        }

        void SetBlocks()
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
