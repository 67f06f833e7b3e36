namespace Cenote
{
    using UnityEngine;

    /// <summary>Lets a Rigidbody2D float, sink and slow down in liquids, as bodies do in the editor.</summary>
    [RequireComponent(typeof(Rigidbody2D))]
    public sealed class Floater : MonoBehaviour
    {
        const double TicksPerSecond = 50;

        [Tooltip("It may be left empty on an entity's prefab")]
        public WorldView view;

        Rigidbody2D body;
        Collider2D shape;

        /// <summary>What acted in the last physics step. Its Liquid is 0 in the air.</summary>
        public Forces Forces { get; private set; }

        void Start()
        {
            body = GetComponent<Rigidbody2D>();
            shape = GetComponent<Collider2D>();
            if (view == null) view = GetComponentInParent<WorldView>();
            if (view != null && shape != null) return;
            Debug.LogError("A Floater needs a Collider2D beside it, and its View set.", this);
            enabled = false;
        }

        void FixedUpdate()
        {
            Forces = view.ForcesOn(shape.bounds);
            if (Forces.Liquid == 0) return;
            // Unity adds gravity itself. This impulse is the rest of: (velocity + gravity - lift) * kept.
            Vector2 velocity = body.GetPointVelocity(body.worldCenterOfMass);
            Vector2 fall = Physics2D.gravity * (body.gravityScale * Time.fixedDeltaTime);
            var kept = (float)System.Math.Pow(Forces.Kept, Time.fixedDeltaTime * TicksPerSecond);
            Vector2 wanted = (velocity + fall * (float)(1 - Forces.Buoyancy)) * kept;
            body.AddForce((wanted - velocity - fall) * body.mass, ForceMode2D.Impulse);
        }
    }
}
