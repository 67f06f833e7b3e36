namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>
    /// Shows a Cenote world around a target, and runs it. Add it to an empty GameObject, and set Data.
    /// Here a cell is one unit, y points up, and the world's bottom left corner is at this object. World keeps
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
        [Tooltip("What stands for each kind of entity. Other kinds are left out.")]
        public EntityPrefab[] prefabs = { };

        /// <summary>A prefab has been made for an entity. It happens once, when its chunk first comes near.</summary>
        public event Action<Entity, GameObject> EntitySpawned;

        readonly Dictionary<Place, ChunkView> chunks = new Dictionary<Place, ChunkView>();
        Atlas atlas;
        LiquidView liquids;
        EntityViews entities;
        GameObject root;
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
            atlas = new Atlas(World.Tables);
            liquids = new LiquidView(this, Child(root.transform, "liquids"));
            entities = new EntityViews(this, Child(root.transform, "entities").transform);
            new BoxColliders(this, root).Set(EdgesOf(World));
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
            Vector3 local = transform.InverseTransformPoint(position);
            return new Vector2(local.x, World.Height - local.y);
        }

        /// <summary>Where a point of World is in the scene. A cell's middle is (x + 0.5, y + 0.5).</summary>
        public Vector3 PositionOf(double x, double y) =>
            transform.TransformPoint(new Vector3((float)x, (float)(World.Height - y), 0));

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
            foreach (ChunkView chunk in chunks.Values) chunk.Collide();
            entities.Update();
        }

        void LateUpdate()
        {
            if (World == null) return;
            Follow();
            foreach (ChunkView chunk in chunks.Values) chunk.Draw(atlas);
            liquids.Draw();
        }

        void OnDestroy() => Close();

        void Follow()
        {
            Transform followed = target != null ? target : Camera.main != null ? Camera.main.transform : null;
            Vector2 focus = PointAt(followed != null ? followed.position : Home);
            World.SetFocus(focus.x, focus.y);
        }

        void OnChunkEntered(Place chunk, Entity[] placed)
        {
            chunks[chunk] = new ChunkView(this, Child(root.transform, $"chunk {chunk}"), chunk);
            entities.Add(placed);
        }

        void OnChunkLeft(Place chunk, Entity[] placed)
        {
            chunks[chunk].Destroy();
            chunks.Remove(chunk);
        }

        void OnChunkUpdated(Place chunk, int layer)
        {
            if (chunks.TryGetValue(chunk, out ChunkView shown)) shown.Outdate(layer);
        }

        void OnLiquidsUpdated(Place chunk)
        {
            if (!chunks.TryGetValue(chunk, out ChunkView shown)) return;
            shown.OutdateGround();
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
            atlas.Destroy();
            liquids.Destroy();
            Destroy(root);
        }

        static List<Box> EdgesOf(World world) => new List<Box>
        {
            new Box(-1, 0, 1, world.Height), new Box(world.Width, 0, 1, world.Height),
            new Box(0, -1, world.Width, 1), new Box(0, world.Height, world.Width, 1),
        };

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
            LayerInfo[] layers = World.Tables.Layers;
            int ahead = Array.FindIndex(layers, each => each.Id == layer)
                - Array.FindIndex(layers, each => each.Id == World.BlocksLayer);
            drawn.sortingLayerName = sortingLayer;
            drawn.sortingOrder = layer == null ? -2 : ahead == 0 ? -1 : ahead < 0 ? ahead - 2 : ahead;
        }
    }
}
