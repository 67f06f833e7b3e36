namespace Cenote
{
    using UnityEngine;

    /// <summary>Moves a layer's picture with the camera. It runs last, once the game has moved that.</summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(10000)]
    public sealed class Parallax : MonoBehaviour
    {
        WorldView view;
        LayerInfo layer;

        internal void Follow(WorldView shownIn, LayerInfo moved)
        {
            view = shownIn;
            layer = moved;
        }

        void LateUpdate()
        {
            Vector2 middle = view.CameraPoint;
            Point shift = layer.ShiftAt(middle.x, middle.y);
            transform.localPosition = new Vector3((float)shift.X, (float)-shift.Y, 0);
        }
    }
}
