using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Fuda.Interop
{
    /// <summary>
    /// Copies the engine's values, which last only until their game changes, into ones that own their data.
    ///
    /// A host reads the same values frame after frame. So each array is first built in a buffer, and is
    /// allocated only if no equal one has been made lately. Arrays never change, and threads may share them.
    /// </summary>
    internal sealed unsafe class ValueReader
    {
        private const int MostShared = 8192;

        [ThreadStatic] private static byte[] text;
        /// <summary>A stack of the items read so far, at each depth of the value in hand.</summary>
        [ThreadStatic] private static List<Value> items;

        private readonly Rules rules;
        private readonly ConcurrentDictionary<long, string> keys = new();
        /// <summary>Arrays by the hashes of their contents.</summary>
        private readonly ConcurrentDictionary<long, Array> shared = new();
        private int added;

        public ValueReader(Rules rules) => this.rules = rules;

        public Value Read(FudaValue* raw) => new()
        {
            Kind = (ValueKind)raw->kind,
            Key = Key(raw->key),
            Field = Key(raw->field),
            Number = raw->number,
            Card = new Card(rules, raw->card),
            Face = raw->kind == FudaValueKind.Face ? rules.Faces[raw->number] : null,
            Place = raw->kind == FudaValueKind.Place ? new Place(rules, raw->number, raw->seat) : default,
            Items = raw->count == 0 ? null : Items(raw),
            Words = Words(raw),
            Languages = rules.Languages,
        };

        /// <summary>A string of the pack, which is decoded only once.</summary>
        private string Key(byte* key)
        {
            if (key == null || *key == 0) return "";
            return keys.TryGetValue((long)key, out var known) ? known : keys[(long)key] = Marshalling.Decode(key);
        }

        private byte[] Words(FudaValue* raw)
        {
            text ??= new byte[256];
            var length = 0;
            for (var language = 0; language < Math.Max(rules.Languages.Count, 1);)
            {
                nuint size;
                FudaStatus status;
                // The buffer always keeps a byte to spare, as no room at all would only measure.
                fixed (byte* room = &text[length]) status = Native.fuda_value_text(raw, language, room, (nuint)(text.Length - length), &size);
                if (status != FudaStatus.FudaErrorShortBuffer) status.Check();
                var end = length + (int)size + 1;
                if (end < text.Length) (length, language) = (end, language + 1);
                else Array.Resize(ref text, 2 * end);
            }

            long hash = 0;
            for (var i = 0; i < length; i++) hash = Mix(hash, text[i]);
            var known = Recall<byte>(hash, length);
            for (var i = 0; known != null && i < length; i++)
                if (known[i] != text[i]) known = null;
            return known ?? Remember(hash, new Span<byte>(text, 0, length).ToArray());
        }

        private Value[] Items(FudaValue* raw)
        {
            var start = (items ??= new List<Value>()).Count;
            try
            {
                long hash = 0;
                for (var i = 0; i < raw->count; i++)
                {
                    FudaValue item;
                    Native.fuda_value_item(raw, i, &item).Check();
                    var value = Read(&item);
                    items.Add(value);
                    hash = Mix(Mix(Mix(hash, value.Key.GetHashCode()), value.Field.GetHashCode()), (int)value.Kind);
                    hash = Mix(Mix(Mix(hash, value.Number), RuntimeHelpers.GetHashCode(value.Items)), RuntimeHelpers.GetHashCode(value.Words));
                    hash = Mix(Mix(Mix(hash, item.card.handle), item.card.face), value.Card.Place.GetHashCode());
                }
                var known = Recall<Value>(hash, raw->count);
                for (var i = 0; known != null && i < raw->count; i++)
                    if (!AreAlike(known[i], items[start + i])) known = null;
                return known ?? Remember(hash, items.GetRange(start, raw->count).ToArray());
            }
            finally
            {
                items.RemoveRange(start, items.Count - start);
            }
        }

        /// <summary>Their own arrays have been shared already, so equal ones are the same object.</summary>
        private static bool AreAlike(in Value a, in Value b) =>
            (a.Kind, a.Key, a.Field, a.Number, a.Place, a.Items, a.Words) == (b.Kind, b.Key, b.Field, b.Number, b.Place, b.Items, b.Words)
            && AreAlike(a.Card, b.Card);

        private static bool AreAlike(in Card a, in Card b) =>
            (a.Handle, a.Place, a.IsFaceUp, a.Face, a.Remembered) == (b.Handle, b.Place, b.IsFaceUp, b.Face, b.Remembered);

        /// <summary>A step of FNV-1a.</summary>
        private static long Mix(long hash, int next) => unchecked((hash ^ (next + 1L)) * 0x100000001b3);

        private T[] Recall<T>(long hash, int length) =>
            shared.TryGetValue(hash, out var found) && found is T[] array && array.Length == length ? array : null;

        private T[] Remember<T>(long hash, T[] array)
        {
            if (++added % MostShared == 0) shared.Clear();
            shared[hash] = array;
            return array;
        }
    }
}
