namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>
    /// Shows a Cenote world around a target, and runs it. Add it to an empty GameObject, and set Data.
    /// Here a cell's longer side is one unit, y points up, and the world's bottom left corner is at this object. World keeps
    /// the editor's coordinates: CellAt and PositionOf go between the two.
    /// </summary>
    [RequireComponent(typeof(Grid))]
    [DefaultExecutionOrder(-100)]
    public sealed class WorldView : MonoBehaviour
    {
        [Serializable]
        public struct EntityPrefab
        {
            public string kind;
            public GameObject prefab;
        }

        [Tooltip("The exported .cenote.bytes file")]
        public TextAsset data;
        [Tooltip("The world is shown and runs around this. If it is empty, around the main camera.")]
        public Transform target;
        [Tooltip("0 pauses the liquids")]
        [Range(0, 200)]
        public float stepsPerSecond = 50;
        [Tooltip("Order 0 in this sorting layer is just in front of the blocks")]
        public string sortingLayer = "Default";
        [Tooltip("Whether bodies stand on powders and still materials, as they do on blocks")]
        public bool solidGround = true;
        [Tooltip("What stands for each kind of entity.")]
        public EntityPrefab[] prefabs = { };
        [Tooltip("Whether an entity that has no prefab is shown by its sprite, if it has one")]
        public bool showEntities = true;

        /// <summary>A prefab or a picture has been made for an entity. It happens once, when its chunk first comes near.</summary>
        public event Action<Entity, GameObject> EntitySpawned;

        readonly Dictionary<Place, ChunkColliders> chunks = new Dictionary<Place, ChunkColliders>();
        readonly Dictionary<int, LayerView> layers = new Dictionary<int, LayerView>();
        Atlas atlas;
        EntityArt entityArt;
        LiquidView liquids;
        EntityViews entities;
        /// <summary>Within `cells`, a cell is one unit each way, whatever its shape.</summary>
        GameObject root, cells;
        double stepsDue;

        /// <summary>The cells. It is null until Awake or Open.</summary>
        public World World { get; private set; }

        /// <summary>The place that the editor opens on.</summary>
        public Vector3 Home => PositionOf(World.Tables.Home.X + 0.5, World.Tables.Home.Y + 0.5);

        /// <summary>Shows another data file. Awake calls it with Data.</summary>
        public void Open(byte[] bytes)
        {
            World opened = World.Load(bytes);
            Close();
            World = opened;
            root = Child(transform, World.Tables.Name);
            cells = Child(root.transform, "cells");
            Place pixels = World.Tables.CellPixels;
            float longer = Math.Max(pixels.X, pixels.Y);
            cells.transform.localScale = new Vector3(pixels.X / longer, pixels.Y / longer, 1);
            atlas = new Atlas(World);
            entityArt = new EntityArt(World.Kinds);
            foreach (LayerInfo layer in World.Tables.Layers)
                if (layer.Visible) layers[layer.Id] = new LayerView(this, Child(cells.transform, layer.Name), layer);
            liquids = new LiquidView(this, Child(cells.transform, "liquids"));
            entities = new EntityViews(this, Child(root.transform, "entities").transform);
            new BoxColliders(this, Child(cells.transform, "edges")).Set(EdgesOf(World));
            World.ChunkEntered += OnChunkEntered;
            World.ChunkLeft += OnChunkLeft;
            World.ChunkUpdated += OnChunkUpdated;
            World.LiquidsUpdated += OnLiquidsUpdated;
        }

        /// <summary>The cell of World at a position in the scene.</summary>
        public Vector2Int CellAt(Vector3 position)
        {
            Vector2 point = PointAt(position);
            return new Vector2Int(Mathf.FloorToInt(point.x), Mathf.FloorToInt(point.y));
        }

        /// <summary>The same, with its fractions.</summary>
        public Vector2 PointAt(Vector3 position)
        {
            Vector3 local = cells.transform.InverseTransformPoint(position);
            return new Vector2(local.x, World.Height - local.y);
        }

        /// <summary>Where a point of World is in the scene. A cell's middle is (x + 0.5, y + 0.5).</summary>
        public Vector3 PositionOf(double x, double y) =>
            cells.transform.TransformPoint(new Vector3((float)x, (float)(World.Height - y), 0));

        /// <summary>What stands for an entity in the scene. Null until its chunk has come near, or once it is destroyed.</summary>
        public GameObject ObjectOf(Entity entity) => entities.ObjectOf(entity);

        /// <summary>An entity's Picture, or the value of a tile field.</summary>
        public Sprite SpriteOf(Box pixels) => entityArt.SpriteOf(pixels);

        /// <summary>The value of a colour field.</summary>
        public static Color32 ColourOf(Colour colour) => new Color32(colour.R, colour.G, colour.B, colour.A);

        /// <summary>The lift and drag on a collider's bounds.</summary>
        public Forces ForcesOn(Bounds bounds)
        {
            Vector2 low = PointAt(bounds.min), high = PointAt(bounds.max);
            return World.ForcesOn(low.x, high.y, high.x - low.x, low.y - high.y);
        }

        void Awake()
        {
            if (data != null) Open(data.bytes);
        }

        // The first chunks come after every Start, so that scripts can subscribe or place the target there.
        void FixedUpdate()
        {
            if (World == null) return;
            Follow();
            for (stepsDue += stepsPerSecond * Time.fixedDeltaTime; stepsDue > 0.999; stepsDue--) World.Step();
            foreach (ChunkColliders chunk in chunks.Values) chunk.Update();
            entities.Update();
        }

        void LateUpdate()
        {
            if (World == null) return;
            Follow();
            atlas.Animate((long)(Time.time * 1000.0));
            foreach (LayerView layer in layers.Values) layer.Draw(atlas);
            liquids.Draw();
        }

        void OnDestroy() => Close();

        void Follow()
        {
            Vector2 focus = target != null ? PointAt(target.position) : CameraPoint;
            World.SetFocus(focus.x, focus.y);
        }

        void OnChunkEntered(Place chunk, Entity[] placed)
        {
            chunks[chunk] = new ChunkColliders(this, Child(cells.transform, $"chunk {chunk}"), chunk);
            entities.Add(placed);
        }

        void OnChunkLeft(Place chunk, Entity[] placed)
        {
            chunks[chunk].Destroy();
            chunks.Remove(chunk);
        }

        void OnChunkUpdated(Place chunk, int layer)
        {
            if (layers.TryGetValue(layer, out LayerView shown)) shown.Outdate(chunk);
            if (layer == World.BlocksLayer && chunks.TryGetValue(chunk, out ChunkColliders colliders)) colliders.OutdateBlocks();
        }

        void OnLiquidsUpdated(Place chunk)
        {
            if (!chunks.TryGetValue(chunk, out ChunkColliders colliders)) return;
            colliders.OutdateGround();
            liquids.Outdate(chunk);
        }

        void Close()
        {
            if (World == null) return;
            World.ChunkEntered -= OnChunkEntered;
            World.ChunkLeft -= OnChunkLeft;
            World.ChunkUpdated -= OnChunkUpdated;
            World.LiquidsUpdated -= OnLiquidsUpdated;
            chunks.Clear();
            foreach (LayerView layer in layers.Values) layer.Destroy();
            layers.Clear();
            atlas.Destroy();
            entityArt.Destroy();
            liquids.Destroy();
            Destroy(root);
        }

        static List<Box> EdgesOf(World world) => new List<Box>
        {
            new Box(-1, 0, 1, world.Height), new Box(world.Width, 0, 1, world.Height),
            new Box(0, -1, world.Width, 1), new Box(0, world.Height, world.Width, 1),
        };

        internal Vector3 CellScale => cells.transform.localScale;

        /// <summary>The point of World in the middle of the main camera.</summary>
        internal Vector2 CameraPoint =>
            PointAt(Camera.main != null ? Camera.main.transform.position : target != null ? target.position : Home);

        /// <summary>How many cells the main camera sees to each side.</summary>
        internal Vector2 CameraReach
        {
            get
            {
                Camera main = Camera.main;
                if (main == null || !main.orthographic) return new Vector2(Chunk.Size, Chunk.Size);
                var half = new Vector3(main.orthographicSize * main.aspect, -main.orthographicSize, 0);
                return PointAt(main.transform.position + half) - CameraPoint;
            }
        }

        internal static Color ColourOf(LayerInfo layer) => new Color(
            (layer.Tint >> 16) / 255f, (layer.Tint >> 8 & 255) / 255f, (layer.Tint & 255) / 255f, (float)layer.Opacity);

        internal void Announce(Entity entity, GameObject made) => EntitySpawned?.Invoke(entity, made);

        /// <summary>Children share this object's layer, so that a layer mask can find the ground.</summary>
        internal GameObject Child(Transform parent, string childName)
        {
            var child = new GameObject(childName) { layer = gameObject.layer };
            child.transform.SetParent(parent, false);
            return child;
        }

        /// <summary>The blocks are at -1 and the liquids at -2, which leaves 0 to the game's own sprites.</summary>
        internal void Sort(Renderer drawn, int? layer)
        {
            LayerInfo[] all = World.Tables.Layers;
            int ahead = Array.FindIndex(all, each => each.Id == layer)
                - Array.FindIndex(all, each => each.Id == World.BlocksLayer);
            drawn.sortingLayerName = sortingLayer;
            drawn.sortingOrder = layer == null ? -2 : ahead == 0 ? -1 : ahead < 0 ? ahead - 2 : ahead;
        }
    }
}
