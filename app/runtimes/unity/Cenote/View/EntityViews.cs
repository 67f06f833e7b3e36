namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>
    /// Makes each entity's prefab, or else its picture, once, so that what the game moves or destroys stays so. Outside the running
    /// chunks there is no ground to stand on, and it is switched off until they come back.
    /// </summary>
    sealed class EntityViews
    {
        readonly WorldView view;
        readonly Transform parent;
        readonly Dictionary<long, GameObject> byId = new Dictionary<long, GameObject>();
        readonly HashSet<long> seen = new HashSet<long>();
        readonly Queue<Entity> waiting = new Queue<Entity>();
        readonly List<GameObject> made = new List<GameObject>();
        readonly HashSet<GameObject> frozen = new HashSet<GameObject>();

        public EntityViews(WorldView view, Transform parent)
        {
            this.view = view;
            this.parent = parent;
        }

        public void Add(Entity[] entities)
        {
            foreach (Entity entity in entities)
                if (seen.Add(entity.Id)) waiting.Enqueue(entity);
        }

        public GameObject ObjectOf(Entity entity) => entity != null && byId.TryGetValue(entity.Id, out GameObject found) ? found : null;

        public void Update()
        {
            while (waiting.Count > 0) Spawn(waiting.Dequeue());
            made.RemoveAll(each => each == null);
            Box running = view.World.Running;
            foreach (GameObject each in made)
            {
                Vector2Int cell = view.CellAt(each.transform.position);
                Place chunk = Chunk.Holding(cell.x, cell.y);
                if (running.Contains(chunk.X, chunk.Y))
                {
                    if (frozen.Remove(each)) each.SetActive(true);
                }
                else if (each.activeSelf && frozen.Add(each)) each.SetActive(false);
            }
        }

        void Spawn(Entity entity)
        {
            GameObject prefab = Array.Find(
                view.prefabs, each => string.Equals(each.kind, entity.Kind, StringComparison.OrdinalIgnoreCase)).prefab;
            Vector3 position = view.PositionOf(entity.X, entity.Y);
            GameObject spawned = prefab != null
                ? UnityEngine.Object.Instantiate(prefab, position, Quaternion.identity, parent)
                : PictureOf(entity);
            if (spawned == null) return;
            Vector3 scale = spawned.transform.localScale;
            spawned.transform.position = position;
            spawned.transform.localScale = new Vector3(scale.x * entity.Facing, entity.FlipY ? -scale.y : scale.y, scale.z);
            spawned.transform.localRotation = Quaternion.Euler(0, 0, (float)-entity.Turn);
            byId[entity.Id] = spawned;
            spawned.name = entity.Name == "" ? entity.Kind : entity.Name;
            made.Add(spawned);
            view.Announce(entity, spawned);
        }

        GameObject PictureOf(Entity entity)
        {
            var layers = view.World.Kinds.Layers;
            int depth = Math.Max(0, Array.FindIndex(layers, layer => layer.Id == entity.Layer));
            if (entity.Picture == null || !layers[depth].Visible || !view.showEntities) return null;
            Box pixels = entity.Picture.Value;
            Vector3 cell = view.CellScale;
            GameObject holder = view.Child(parent, entity.Kind), picture = view.Child(holder.transform, "picture");
            picture.transform.localScale = new Vector3(
                (float)entity.Width * cell.x / pixels.Width, (float)entity.Height * cell.y / pixels.Height, 1);
            picture.transform.localPosition = new Vector3(0, 0, -0.01f * depth);
            SpriteRenderer renderer = picture.AddComponent<SpriteRenderer>();
            renderer.sprite = view.SpriteOf(pixels);
            renderer.sortingLayerName = view.sortingLayer;
            return holder;
        }
    }
}
