using System;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Fuda.Protocol
{
    /// <summary>
    /// Reads keys from Json.NET's tree, which needs no reflection and so suits IL2CPP. As the protocol says, a key that
    /// would be false or empty may be missing.
    /// </summary>
    internal static class Json
    {
        /// <summary>Each level of a value takes up to three, and the engine's values have at most 20.</summary>
        private const int MostDepth = 128;

        /// <summary>Parses a line and decodes it. Whatever is wrong with it becomes one kind of error.</summary>
        public static T Read<T>(string line, Func<JToken, T> decode)
        {
            try
            {
                // A name that looks like a date is still a name.
                using var reader = new JsonTextReader(new StringReader(line)) { DateParseHandling = DateParseHandling.None, MaxDepth = MostDepth };
                var message = JObject.Load(reader, new JsonLoadSettings { LineInfoHandling = LineInfoHandling.Ignore });
                return reader.Read() ? throw new JsonException("more follows it on its line") : decode(message);
            }
            catch (Exception cause) when (cause is JsonException or ArgumentException or InvalidOperationException or InvalidCastException
                or FormatException or OverflowException or FudaException { Status: Status.NotFound })
            {
                throw new FudaException(Status.Json, "the line is not a message of a session", cause);
            }
        }

        public static JToken Optional(this JToken parent, string key) => parent[key] is { Type: not JTokenType.Null } found ? found : null;
        public static JToken Required(this JToken parent, string key) => parent.Optional(key) ?? throw new JsonException($"`{key}` is missing");

        public static string String(this JToken parent, string key) => (string)parent.Required(key);
        public static int Int(this JToken parent, string key) => (int)parent.Required(key);
        public static bool Flag(this JToken parent, string key) => (bool?)parent[key] ?? false;

        public static T[] Each<T>(this JToken parent, string key, Func<JToken, T> decode) =>
            parent.Optional(key) is JToken list ? ((JArray)list).Select(decode).ToArray() : Array.Empty<T>();

        public static string[] Strings(this JToken parent, string key) => parent.Each(key, item => (string)item);
        public static Seats Seats(this JToken parent, string key) =>
            parent.Each(key, seat => (int)seat).Aggregate(default(Seats), (set, seat) => set.With(seat));

        /// <summary>The member that a word such as <c>timed_out</c> names. One from a later release is the enum's zero.</summary>
        public static T Member<T>(this JToken parent, string key) where T : struct, Enum =>
            Enum.TryParse<T>(((string)parent[key])?.Replace("_", ""), true, out var member) ? member : default;
    }
}
