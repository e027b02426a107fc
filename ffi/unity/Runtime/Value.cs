using System;
using System.Collections.Generic;
using System.Text;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>An entry, an attribute, a message or a part of one. It owns its data, and never changes.</summary>
    public unsafe struct Value
    {
        internal int Number;
        internal Card Card;
        internal Face Face;
        internal Place Place;
        internal Value[] Items;
        /// <summary>Its text in each of <see cref="Languages"/>, as UTF-8 with a zero byte between.</summary>
        internal byte[] Words;
        /// <summary>Null if it came in a message, which has one language.</summary>
        internal Catalog<Named> Languages;

        /// <summary>Its type.</summary>
        public ValueKind Kind { get; internal set; }
        /// <summary>Whether it is nothing, or a card that has been destroyed.</summary>
        public readonly bool IsNone => Kind == ValueKind.None;
        /// <summary>The key of a message, a rule card or an enum's member; else empty.</summary>
        public string Key { get; internal set; }
        /// <summary>Its name, if it is a record's field; else empty. Arguments go by their positions.</summary>
        public string Field { get; internal set; }
        /// <summary>How many items it has: cards, fields, arguments, or a map's keys and values in turn.</summary>
        public readonly int Count => Items?.Length ?? 0;

        /// <summary>A number, a seat, or the position of an enum's member.</summary>
        public readonly int AsInt() => Kind is ValueKind.Seat or ValueKind.Enum ? Number : As(ValueKind.Int, Number);
        /// <summary>A Boolean. Each <c>As</c> method throws for a value of another kind.</summary>
        public readonly bool AsBool() => As(ValueKind.Bool, Number != 0);
        /// <summary>A set of seats.</summary>
        public readonly Seats AsSeats() => As(ValueKind.Seats, new Seats(Number));
        /// <summary>A face.</summary>
        public readonly Face AsFace() => As(ValueKind.Face, Face);
        /// <summary>A place.</summary>
        public readonly Place AsPlace() => As(ValueKind.Place, Place);
        /// <summary>A card.</summary>
        public readonly Card AsCard() => As(ValueKind.Card, Card);

        /// <summary>One of its <see cref="Count"/> items.</summary>
        public readonly Value this[int index] =>
            index >= 0 && index < Count ? Items[index] : throw new FudaException(Status.OutOfRange, $"the value has no item {index}");

        /// <summary>A record's field.</summary>
        public readonly Value this[string field]
        {
            get
            {
                for (var i = 0; i < Count; i++)
                    if (Items[i].Field == field) return Items[i];
                throw new FudaException(Status.NotFound, $"the value has no field `{field}`");
            }
        }

        /// <summary>The cards of a set, in zone order.</summary>
        public readonly List<Card> GetCards(List<Card> into = null)
        {
            var count = As(ValueKind.Cards, Count);
            into = Reuse(into);
            for (var i = 0; i < count; i++) into.Add(Items[i].Card);
            return into;
        }

        /// <summary>Writes it as people read it, with no garbage. False if it does not fit.</summary>
        public readonly bool TryFormat(Span<char> destination, out int written, string language = null)
        {
            var (start, length) = Find(language);
            written = 0;
            if (length == 0) return true;
            if (Encoding.UTF8.GetCharCount(Words, start, length) > destination.Length) return false;
            fixed (byte* bytes = &Words[start])
            fixed (char* chars = destination)
                written = Encoding.UTF8.GetChars(bytes, length, chars, destination.Length);
            return true;
        }

        /// <summary>
        /// As people read it, in a language such as <c>"ja"</c>, or else in the pack's first. A value from a
        /// session has only its stream's language.
        /// </summary>
        public readonly string ToString(string language)
        {
            var (start, length) = Find(language);
            return length == 0 ? "" : Encoding.UTF8.GetString(Words, start, length);
        }

        /// <summary>As people read it, in the pack's first language or its stream's.</summary>
        public override readonly string ToString() => ToString(null);

        private readonly (int Start, int Length) Find(string language)
        {
            if (Languages == null) return (0, Words?.Length ?? 0);
            var start = 0;
            for (var skip = Rules.LanguageId(Languages, language); skip > 0; skip--) start = Array.IndexOf(Words, (byte)0, start) + 1;
            return (start, Array.IndexOf(Words, (byte)0, start) - start);
        }

        private readonly T As<T>(ValueKind wanted, T content) =>
            Kind == wanted ? content : throw new InvalidCastException($"The value is {Kind}, not {wanted}.");
    }

    /// <summary>An entry or an attribute with its value, as a message gives it.</summary>
    public struct Fact
    {
        /// <summary>Which it is.</summary>
        public Named Name { get; internal set; }
        /// <summary>Whose it is, if each seat has one.</summary>
        public int? Seat { get; internal set; }
        /// <summary>Its value.</summary>
        public Value Value { get; internal set; }

        internal bool IsShown;

        internal static Value? Find(Fact[] facts, Named name, int? seat)
        {
            for (var i = 0; i < facts?.Length; i++)
                if (facts[i].Name == name && facts[i].Seat == seat) return facts[i].Value;
            return null;
        }
    }
}
