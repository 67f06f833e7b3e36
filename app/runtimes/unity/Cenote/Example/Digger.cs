namespace Cenote
{
    using UnityEngine;
#if !ENABLE_LEGACY_INPUT_MANAGER && ENABLE_INPUT_SYSTEM
    using UnityEngine.InputSystem;
#endif

    /// <summary>
    /// An example to copy from. Put it beside a WorldView: the left button digs, the right one pours, and
    /// W, A, S and D move the main camera.
    /// </summary>
    [RequireComponent(typeof(WorldView))]
    public sealed class Digger : MonoBehaviour
    {
        [Tooltip("In cells")]
        [Range(0, 16)]
        public int radius = 3;
        [Tooltip("What the right button pours. If it is empty, the first liquid of the world.")]
        public string liquid = "";
        [Tooltip("In cells a second")]
        public float cameraSpeed = 80;

        WorldView view;

        void Start()
        {
            view = GetComponent<WorldView>();
            if (view.World == null)
            {
                Debug.LogError("Set the World View's Data to the exported .cenote.bytes file.", this);
                enabled = false;
                return;
            }
            Camera.main.orthographic = true;
            Camera.main.orthographicSize = 40;
            Camera.main.transform.position = view.Home + new Vector3(0, 0, -10);
        }

        void Update()
        {
            Camera.main.transform.position += (Vector3)(Steering * (cameraSpeed * Time.deltaTime));
            if (!IsDigging && !IsPouring) return;
            Vector2Int middle = view.CellAt(Camera.main.ScreenToWorldPoint(Pointer));
            foreach (Place offset in new Box(0, 0, 1, 1).Grow(radius).Places())
            {
                if (offset.X * offset.X + offset.Y * offset.Y > radius * radius) continue;
                if (IsDigging) Dig(view.World, middle.x + offset.X, middle.y + offset.Y);
                else Pour(view.World, middle.x + offset.X, middle.y + offset.Y);
            }
        }

        static void Dig(World world, int x, int y)
        {
            world.SetBlock(x, y, 0);
            if (world.MaterialAt(x, y)?.IsGround == true) world.SetLiquid(x, y, 0);
        }

        void Pour(World world, int x, int y)
        {
            int first = System.Array.Find(world.Tables.Liquids, kind => kind != null)?.Id ?? 0;
            if (world.LiquidAt(x, y) == 0) world.SetLiquid(x, y, liquid == "" ? first : world.LiquidId(liquid));
        }

#if !ENABLE_LEGACY_INPUT_MANAGER && ENABLE_INPUT_SYSTEM
        static bool IsDigging => Mouse.current.leftButton.isPressed;
        static bool IsPouring => Mouse.current.rightButton.isPressed;
        static Vector3 Pointer => Mouse.current.position.ReadValue();
        static Vector2 Steering => new Vector2(
            Keyboard.current.dKey.ReadValue() - Keyboard.current.aKey.ReadValue(),
            Keyboard.current.wKey.ReadValue() - Keyboard.current.sKey.ReadValue());
#else
        static bool IsDigging => Input.GetMouseButton(0);
        static bool IsPouring => Input.GetMouseButton(1);
        static Vector3 Pointer => Input.mousePosition;
        static Vector2 Steering => new Vector2(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));
#endif
    }
}
