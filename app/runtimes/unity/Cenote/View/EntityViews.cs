namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>
    /// Makes each entity's prefab once, so that what the game moves or destroys stays so. Outside the running
    /// chunks there is no ground to stand on, and it is switched off until they come back.
    /// </summary>
    sealed class EntityViews
    {
        readonly WorldView view;
        readonly Transform parent;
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
            if (prefab == null) return;
            Vector3 position = view.PositionOf(entity.X, entity.Y);
            GameObject spawned = UnityEngine.Object.Instantiate(prefab, position, Quaternion.identity, parent);
            spawned.name = entity.Name == "" ? entity.Kind : entity.Name;
            made.Add(spawned);
            view.Announce(entity, spawned);
        }
    }
}
