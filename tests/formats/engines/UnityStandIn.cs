// Just as much of Unity's API as the loader uses, with Unity's signatures. It records what it is told.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public string name; }
    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform { get { return gameObject.transform; } }
    }
    public class Behaviour : Component { public bool enabled = true; }
    public class MonoBehaviour : Behaviour { }
    public class Grid : Behaviour { }
    public class BoxCollider2D : Behaviour { public Vector2 size, offset; }
    public class Renderer : Component { public bool enabled = true; public int sortingOrder; }
    public class TextAsset : Object { public byte[] bytes; }
    public class Texture2D : Object { public int width, height; public FilterMode filterMode = FilterMode.Bilinear; }
    public enum FilterMode { Point, Bilinear }
    public enum SpriteMeshType { FullRect, Tight }
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject { return Activator.CreateInstance<T>(); }
    }

    public class Transform : Component
    {
        public Vector3 localPosition;
        internal readonly List<Transform> children = new List<Transform>();
        public void SetParent(Transform parent, bool worldPositionStays) { parent.children.Add(this); }
    }

    public class GameObject : Object
    {
        public readonly Transform transform;
        internal readonly List<Component> components = new List<Component>();
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }

        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            return component;
        }
    }

    public class Sprite : Object
    {
        public Rect rect;

        public static Sprite Create(
            Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType)
        {
            if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > texture.width || rect.y + rect.height > texture.height)
                throw new ArgumentException("the sprite is outside its texture");
            if (rect.width != pixelsPerUnit || pivot.x != 0.5f || pivot.y != 0.5f)
                throw new ArgumentException("the sprite would not fill its cell");
            return new Sprite { rect = rect };
        }
    }

    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector3Int { public int x, y, z; }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }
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

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }
    public class TilemapRenderer : Renderer { }

    public class Tile : TileBase
    {
        public enum ColliderType { None, Sprite, Grid }
        public Sprite sprite;
        public ColliderType colliderType;
    }

    public class Tilemap : Behaviour
    {
        public Color color;
        internal int calls;
        internal readonly List<KeyValuePair<Vector3Int, TileBase>> cells = new List<KeyValuePair<Vector3Int, TileBase>>();

        public void SetTilesBlock(BoundsInt position, TileBase[] tileArray)
        {
            Vector3Int start = position.position, size = position.size;
            if (size.x * size.y * size.z != tileArray.Length) throw new ArgumentException("the tiles do not fill the bounds");
            calls++;
            for (int place = 0; place < tileArray.Length; place++)
            {
                var cell = new Vector3Int { x = start.x + place % size.x, y = start.y + place / size.x };
                if (tileArray[place] != null) cells.Add(new KeyValuePair<Vector3Int, TileBase>(cell, tileArray[place]));
            }
        }
    }
}
