// Just as much of Unity's API as the exports use, with Unity's names and signatures. It records what it is told,
// in `internal` members that Unity lacks.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        internal static readonly HashSet<Object> alive = new HashSet<Object>();
        public string name { get; set; }
        public Object() { alive.Add(this); }

        // A destroyed object equals null.
        public static bool operator ==(Object x, Object y) { return ReferenceEquals(Living(x), Living(y)); }
        public static bool operator !=(Object x, Object y) { return !(x == y); }
        public override bool Equals(object other) { return ReferenceEquals(this, other); }
        public override int GetHashCode() { return base.GetHashCode(); }
        static Object Living(Object thing) { return (object)thing != null && alive.Contains(thing) ? thing : null; }

        public static void Destroy(Object obj) { if (obj != null) obj.Die(); }
        internal virtual void Die() { alive.Remove(this); }

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent)
            where T : Object
        {
            var copy = new GameObject(original.name + "(Clone)");
            copy.transform.SetParent(parent, false);
            copy.transform.position = position;
            return copy as T;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform { get { return gameObject.transform; } }
        public T GetComponent<T>() { return gameObject.GetComponent<T>(); }

        public T GetComponentInParent<T>() where T : class
        {
            return GetComponent<T>() ?? transform.parent?.GetComponentInParent<T>();
        }

        // Calls Awake, Update or the like, as Unity does.
        internal void Send(string message)
        {
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
        }

        internal override void Die() { Send("OnDestroy"); gameObject.components.Remove(this); base.Die(); }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }
        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;
        public void SetActive(bool value) { activeSelf = value; }
        public T GetComponent<T>() { return components.OfType<T>().FirstOrDefault(); }

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            return component;
        }

        internal override void Die()
        {
            foreach (Component component in components.ToArray()) component.Die();
            foreach (Transform child in transform.children.ToArray()) child.gameObject.Die();
            transform.parent?.children.Remove(transform);
            base.Die();
        }
    }

    // It moves and scales, but only notes how it is turned.
    public class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public void SetParent(Transform parent, bool worldPositionStays) { (this.parent = parent).children.Add(this); }

        public Vector3 position
        {
            get { return parent?.TransformPoint(localPosition) ?? localPosition; }
            set { localPosition = parent?.InverseTransformPoint(value) ?? value; }
        }

        public Vector3 TransformPoint(Vector3 position)
        {
            Vector3 at = localPosition, by = localScale;
            var outer = new Vector3(at.x + position.x * by.x, at.y + position.y * by.y, at.z + position.z * by.z);
            return parent?.TransformPoint(outer) ?? outer;
        }

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            Vector3 outer = parent?.InverseTransformPoint(position) ?? position, at = localPosition, by = localScale;
            return new Vector3((outer.x - at.x) / by.x, (outer.y - at.y) / by.y, (outer.z - at.z) / by.z);
        }
    }

    public class Behaviour : Component { public bool enabled { get; set; } = true; }
    public class MonoBehaviour : Behaviour { }
    public sealed class Grid : Behaviour { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class TextAsset : Object { public byte[] bytes { get; internal set; } }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject { return Activator.CreateInstance<T>(); }
    }

    public class Time
    {
        public static float time { get; internal set; }
        public static float deltaTime { get; } = 0.02f;
        public static float fixedDeltaTime { get; set; } = 0.02f;
    }

    public class Debug
    {
        internal static readonly List<object> errors = new List<object>();
        public static void LogError(object message, Object context) { errors.Add(message); }
    }

    // Input

    public class Input
    {
        internal static int held = -1;
        internal static Vector2 steering;
        public static float GetAxisRaw(string axisName) { return axisName == "Horizontal" ? steering.x : steering.y; }
        public static Vector3 mousePosition { get; internal set; }
        public static bool GetMouseButton(int button) { return button == held; }
    }

    // A pixel is one unit, and pixel (0, 0) shows the camera's own position.
    public sealed class Camera : Behaviour
    {
        public static Camera main { get; internal set; }
        public bool orthographic { get; set; }
        public float aspect { get; set; } = 2;
        public float orthographicSize { get; set; }
        public Vector3 ScreenToWorldPoint(Vector3 position) { return transform.TransformPoint(position); }
    }

    // Physics

    public class Physics2D { public static Vector2 gravity { get; set; } = new Vector2(0, -9.81f); }
    public enum ForceMode2D { Force, Impulse }

    public class Collider2D : Behaviour
    {
        public Vector2 offset { get; set; }
        public bool usedByEffector { get; set; }

        // Whatever its shape, it is taken to be two units wide and high.
        public Bounds bounds
        {
            get
            {
                Vector3 middle = transform.position;
                return new Bounds { min = middle + new Vector3(-1, -1, 0), max = middle + new Vector3(1, 1, 0) };
            }
        }
    }

    public sealed class CircleCollider2D : Collider2D { }
    public sealed class BoxCollider2D : Collider2D { public Vector2 size { get; set; } }

    public sealed class PlatformEffector2D : Behaviour { public float surfaceArc { get; set; } = 180; }

    public sealed class PolygonCollider2D : Collider2D
    {
        // A new one comes with a path.
        internal Vector2[][] paths = { new Vector2[5] };
        public int pathCount { get { return paths.Length; } set { Array.Resize(ref paths, value); } }
        public void SetPath(int index, Vector2[] points) { paths[index] = points; }
    }

    public sealed class Rigidbody2D : Component
    {
        internal Vector2 moving;
        public float mass { get; set; } = 1;
        public float gravityScale { get; set; } = 1;
        public Vector2 worldCenterOfMass { get { return transform.position; } }
        public Vector2 GetPointVelocity(Vector2 point) { return moving; }

        public void AddForce(Vector2 force, ForceMode2D mode)
        {
            moving += force * ((mode == ForceMode2D.Force ? Time.fixedDeltaTime : 1) / mass);
        }

        // One physics step, without collisions.
        internal void Simulate()
        {
            moving += Physics2D.gravity * (gravityScale * Time.fixedDeltaTime);
            transform.position += (Vector3)(moving * Time.fixedDeltaTime);
        }
    }

    // Pictures

    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum TextureFormat { RGBA32 = 4 }
    public enum SpriteMeshType { FullRect, Tight }
    public enum SpriteDrawMode { Simple, Sliced, Tiled }

    public sealed class SpriteRenderer : Renderer
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
        public SpriteDrawMode drawMode { get; set; }
        public Vector2 size { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public int sortingOrder { get; set; }
        public string sortingLayerName { get; set; } = "Default";
    }

    public sealed class Texture2D : Object
    {
        internal Color32[] pixels, shown;
        internal byte[] image;
        internal int uploads;
        public int width { get; internal set; }
        public int height { get; internal set; }
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public TextureWrapMode wrapMode { get; set; }
        public void Apply() { shown = (Color32[])pixels.Clone(); uploads++; }

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            this.width = width; this.height = height;
        }

        public void SetPixels32(Color32[] colors)
        {
            if (colors.Length != width * height) throw new ArgumentException("the pixels do not fill the texture");
            pixels = (Color32[])colors.Clone();
        }
    }

    public static class ImageConversion
    {
        // Reads no more of a PNG than its size.
        public static bool LoadImage(this Texture2D tex, byte[] data)
        {
            tex.image = data;
            tex.width = data[18] << 8 | data[19];
            tex.height = data[22] << 8 | data[23];
            return data[1] == 'P';
        }
    }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; private set; }
        public Rect rect { get; private set; }
        public Vector2 pivot { get; private set; }
        public float pixelsPerUnit { get; private set; }

        public static Sprite Create(
            Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType)
        {
            if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > texture.width || rect.y + rect.height > texture.height)
                throw new ArgumentException("the sprite is outside its texture");
            var inPixels = new Vector2(pivot.x * rect.width, pivot.y * rect.height);
            return new Sprite { texture = texture, rect = rect, pivot = inPixels, pixelsPerUnit = pixelsPerUnit };
        }
    }

    // Values

    public struct Quaternion
    {
        internal float degrees;
        public static Quaternion identity { get { return new Quaternion(); } }
        public static Quaternion Euler(float x, float y, float z) { return new Quaternion { degrees = z }; }
    }

    public struct Mathf { public static int FloorToInt(float f) { return (int)Math.Floor(f); } }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Vector2Int { public int x, y; public Vector2Int(int x, int y) { this.x = x; this.y = y; } }
    public struct Bounds { public Vector3 min { get; set; } public Vector3 max { get; set; } }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 operator +(Vector2 a, Vector2 b) { return new Vector2(a.x + b.x, a.y + b.y); }
        public static Vector2 operator -(Vector2 a, Vector2 b) { return new Vector2(a.x - b.x, a.y - b.y); }
        public static Vector2 operator *(Vector2 a, float d) { return new Vector2(a.x * d, a.y * d); }
        public static implicit operator Vector2(Vector3 v) { return new Vector2(v.x, v.y); }
        public static implicit operator Vector3(Vector2 v) { return new Vector3(v.x, v.y, 0); }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) { return new Vector3(a.x + b.x, a.y + b.y, a.z + b.z); }
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct Rect
    {
        public float x, y, width, height;
        public Rect(float x, float y, float width, float height)
        {
            this.x = x; this.y = y; this.width = width; this.height = height;
        }
    }

    public struct BoundsInt
    {
        public Vector3Int position, size;
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ)
        {
            position = new Vector3Int { x = xMin, y = yMin, z = zMin };
            size = new Vector3Int { x = sizeX, y = sizeY, z = sizeZ };
        }
    }
}

namespace UnityEngine.InputSystem
{
    public class Vector2Control { public Vector2 ReadValue() { return Input.mousePosition; } }

    public class ButtonControl
    {
        internal Func<bool> read;
        public bool isPressed { get { return read(); } }
        public float ReadValue() { return isPressed ? 1 : 0; }
    }

    public class Keyboard
    {
        public static Keyboard current { get; } = new Keyboard();
        public ButtonControl aKey { get; } = new ButtonControl { read = () => Input.steering.x < 0 };
        public ButtonControl dKey { get; } = new ButtonControl { read = () => Input.steering.x > 0 };
        public ButtonControl sKey { get; } = new ButtonControl { read = () => Input.steering.y < 0 };
        public ButtonControl wKey { get; } = new ButtonControl { read = () => Input.steering.y > 0 };
    }

    public class Mouse
    {
        public static Mouse current { get; } = new Mouse();
        public Vector2Control position { get; } = new Vector2Control();
        public ButtonControl leftButton { get; } = new ButtonControl { read = () => Input.held == 0 };
        public ButtonControl rightButton { get; } = new ButtonControl { read = () => Input.held == 1 };
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }
    public sealed class TilemapRenderer : Renderer { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }
        public Sprite sprite { get; set; }
        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    public sealed class Tilemap : Behaviour
    {
        internal int calls;
        internal readonly Dictionary<Vector3Int, TileBase> cells = new Dictionary<Vector3Int, TileBase>(new ByPlace());
        // A cell shows the sprite that its tile had when it was put there, or last refreshed.
        internal readonly Dictionary<Vector3Int, Sprite> shown = new Dictionary<Vector3Int, Sprite>(new ByPlace());
        public Color color { get; set; }
        public void RefreshTile(Vector3Int position) { shown[position] = ((Tile)cells[position]).sprite; }

        public void SetTilesBlock(BoundsInt position, TileBase[] tileArray)
        {
            Vector3Int start = position.position, size = position.size;
            if (size.x * size.y * size.z != tileArray.Length) throw new ArgumentException("the tiles do not fill the bounds");
            calls++;
            for (int place = 0; place < tileArray.Length; place++)
            {
                var cell = new Vector3Int { x = start.x + place % size.x, y = start.y + place / size.x };
                if (tileArray[place] == null) cells.Remove(cell);
                else if (!cells.ContainsKey(cell) || cells[cell] != tileArray[place])
                {
                    cells[cell] = Checked(tileArray[place]);
                    RefreshTile(cell);
                }
            }
        }

        static TileBase Checked(TileBase tile)
        {
            Sprite sprite = ((Tile)tile).sprite;
            float side = sprite.pixelsPerUnit;
            if (sprite.rect.width != side || sprite.pivot.x != side / 2 || sprite.pivot.y != side / 2)
                throw new ArgumentException("the sprite would not fill its cell");
            return tile;
        }

        class ByPlace : IEqualityComparer<Vector3Int>
        {
            public bool Equals(Vector3Int a, Vector3Int b) { return a.x == b.x && a.y == b.y; }
            public int GetHashCode(Vector3Int cell) { return cell.x << 16 ^ cell.y; }
        }
    }
}
