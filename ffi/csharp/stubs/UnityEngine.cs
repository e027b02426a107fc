// Stand-ins for the little of UnityEngine that the package uses, with just enough behaviour to drive it.

using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public string name { get; set; } = ""; }
    public class MonoBehaviour : Object { }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }
    public class Texture : Object { public int width => 64; public int height => 64; }
    public sealed class Texture2D : Texture { }

    public class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;
        public string text { get; }
    }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; } = new();
        public Rect textureRect => new(0, 0, 32, 64);
    }

    public readonly struct Rect
    {
        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);
        public float x { get; }
        public float y { get; }
        public float width { get; }
        public float height { get; }
    }

    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class PreferBinarySerialization : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public static class Screen { public static int width => 800; public static int height => 600; }
    public static class Time { public static float time => Stub.Now; public static float deltaTime => 1 / 60f; }
    public static class Debug { public static void Log(object message) => Console.WriteLine(message); }

    public static class GUI
    {
        public static void Label(Rect position, string text) => Stub.Label = text;
        public static void DrawTextureWithTexCoords(Rect position, Texture image, Rect texCoords) => Stub.Drawn.Add(image);

        public static bool Button(Rect position, string text)
        {
            Stub.Buttons.Add(text);
            return Stub.Buttons.Count - 1 == Stub.Clicked;
        }
    }

    /// <summary>Not Unity's: how the tests work the stand-ins.</summary>
    public static class Stub
    {
        public static float Now;
        public static int Clicked;
        public static string Label;
        public static readonly List<string> Buttons = new();
        public static readonly List<Texture> Drawn = new();
    }
}
