namespace Cenote
{
    using System.Collections.Generic;
    using System.Linq;
    using UnityEngine;

    /// <summary>A BoxCollider2D for each of some boxes. One that stays is not touched, so what rests on it sleeps on.</summary>
    sealed class BoxColliders
    {
        readonly WorldView view;
        readonly GameObject holder;
        readonly bool usedByEffector;
        readonly Dictionary<Box, BoxCollider2D> used = new Dictionary<Box, BoxCollider2D>();
        readonly Stack<BoxCollider2D> spare = new Stack<BoxCollider2D>();

        public BoxColliders(WorldView view, GameObject holder, bool usedByEffector = false)
        {
            this.view = view;
            this.holder = holder;
            this.usedByEffector = usedByEffector;
        }

        public void Set(List<Box> boxes)
        {
            foreach (Box gone in used.Keys.Except(boxes).ToArray())
            {
                used[gone].enabled = false;
                spare.Push(used[gone]);
                used.Remove(gone);
            }
            foreach (Box box in boxes)
            {
                if (used.ContainsKey(box)) continue;
                BoxCollider2D collider = used[box] = spare.Count > 0 ? spare.Pop() : holder.AddComponent<BoxCollider2D>();
                collider.size = new Vector2(box.Width, box.Height);
                collider.offset = new Vector2(box.X + box.Width / 2f, view.World.Height - box.Y - box.Height / 2f);
                collider.usedByEffector = usedByEffector;
                collider.enabled = true;
            }
        }
    }
}
