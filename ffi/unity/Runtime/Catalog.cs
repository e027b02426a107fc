using System;
using System.Collections;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>The things of one kind that a pack declares, by ID or by key.</summary>
    public sealed class Catalog<T> : IReadOnlyList<T> where T : Named
    {
        private readonly FudaKind kind;
        private readonly T[] items;
        private readonly Dictionary<string, T> byKey = new();

        internal Catalog(FudaKind kind, int count, Func<int, T> make)
        {
            (this.kind, items) = (kind, new T[count]);
            for (var id = 0; id < count; id++)
            {
                items[id] = make(id);
                byKey.TryAdd(items[id].Key, items[id]);
            }
        }

        /// <summary>How many there are.</summary>
        public int Count => items.Length;
        /// <summary>The one with this ID.</summary>
        public T this[int id] => items[id];
        /// <summary>The one with this key. It throws if there is none.</summary>
        public T this[string key] =>
            Find(key) ?? throw new FudaException(Status.NotFound, $"the game has no {kind.ToString().ToLowerInvariant()} `{key}`");

        /// <summary>The one with this key, or null.</summary>
        public T Find(string key) => byKey.TryGetValue(key, out var found) ? found : null;

        internal T OrNull(int id) => id == None ? null : items[id];

        internal unsafe List<T> Pick(int* ids, nuint count, List<T> into)
        {
            into = Reuse(into);
            for (nuint i = 0; i < count; i++) into.Add(items[ids[i]]);
            return into;
        }

        /// <inheritdoc/>
        public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)items).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    /// <summary>Something that a pack declares. There is one object for each, so they compare with <c>==</c>.</summary>
    public unsafe class Named
    {
        private readonly FudaKind kind;
        /// <summary>Its words, if it came in a message.</summary>
        private readonly string name, help;

        internal Named(Rules rules, int id, (string Key, string Name, string Help) label) =>
            (Rules, Id, Key, name, help) = (rules, id, label.Key, label.Name, label.Help);

        internal Named(Rules rules, FudaKind kind, int id)
        {
            (Rules, this.kind, Id) = (rules, kind, id);
            using var lease = rules.Block.Lease();
            var raw = lease.Rules;
            Key = Text((buffer, capacity, size, _) => Native.fuda_rules_key(raw, (int)kind, id, buffer, capacity, size));
        }

        /// <summary>The rules that declare it.</summary>
        public Rules Rules { get; }
        /// <summary>Its number, which holds only for this pack.</summary>
        public int Id { get; }
        /// <summary>Its stable key. Hang art on this, and keep this in saved settings.</summary>
        public string Key { get; }

        /// <summary>What people call it, in a language such as <c>"ja"</c>, or else in the pack's first. A remote client has only its own.</summary>
        public string GetName(string language = null) => name ?? Describe(language, false);

        /// <summary>Its longer description, such as a card's rules text. It is often empty.</summary>
        public string GetHelp(string language = null) => help ?? Describe(language, true);

        /// <summary>Its key.</summary>
        public override string ToString() => Key;

        internal int IdIn(Rules rules) =>
            rules == Rules ? Id : throw new ArgumentException($"`{Key}` belongs to another Rules object.");

        internal static int IdOf(Named named, Rules rules) => (named ?? throw new ArgumentNullException(nameof(named))).IdIn(rules);

        private string Describe(string language, bool isHelp)
        {
            using var lease = Rules.Block.Lease();
            var raw = lease.Rules;
            var id = Rules.LanguageId(Rules.Languages, language);
            return Text((buffer, capacity, size, _) => isHelp
                ? Native.fuda_rules_help(raw, (int)kind, Id, id, buffer, capacity, size)
                : Native.fuda_rules_name(raw, (int)kind, Id, id, buffer, capacity, size));
        }
    }

    /// <summary>A choice made before the game starts.</summary>
    public sealed unsafe class Option : Named
    {
        private readonly FudaOptionInfo info;
        private readonly Named[] variants;

        internal Option(Rules rules, int id, (string, string, string) label) : base(rules, id, label) { }

        internal Option(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Option, id)
        {
            fixed (FudaOptionInfo* into = &info) Native.fuda_rules_option(raw, id, into).Check();
            variants = new Named[info.first_variant == None ? 0 : Max + 1];
            for (var i = 0; i < variants.Length; i++) variants[i] = new Named(rules, FudaKind.Variant, info.first_variant + i);
        }

        /// <summary>The lowest value.</summary>
        public int Min => Rules.FromPack(info).min;
        /// <summary>The highest value.</summary>
        public int Max => Rules.FromPack(info).max;
        /// <summary>The value unless a setup or a rule set says otherwise.</summary>
        public int Default => Rules.FromPack(info).default_value;
        /// <summary>Whether it is a switch: 0 or 1.</summary>
        public bool IsBool => Rules.FromPack(info).is_bool != 0;
        /// <summary>The names of its values, from 0, if they have names.</summary>
        public IReadOnlyList<Named> Variants => Rules.FromPack(variants);
    }

    /// <summary>An ordered place for cards. A shared one serves as its own <see cref="Place"/>.</summary>
    public sealed unsafe class Zone : Named
    {
        private readonly FudaZoneInfo info;

        internal Zone(Rules rules, int id, (string, string, string) label, FudaZoneInfo info) : base(rules, id, label) => this.info = info;

        internal Zone(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Zone, id)
        {
            fixed (FudaZoneInfo* into = &info) Native.fuda_rules_zone(raw, id, into).Check();
        }

        /// <summary>How to draw it.</summary>
        public Layout Layout => (Layout)info.layout;
        /// <summary>Whether each seat has its own.</summary>
        public bool IsPerSeat => info.per_seat != 0;
        /// <summary>Whether cards arrive face up.</summary>
        public bool IsFaceUp => info.face_up != 0;
        /// <summary>Whether the seat that has it sees its face-down cards.</summary>
        public bool OwnerSees => info.owner_sees != 0;
        /// <summary>Whether a setup may fill it from a deck list.</summary>
        public bool TakesList => Rules.FromPack(info).takes_list != 0;
        /// <summary>The most cards that it holds, if it has a limit of its own.</summary>
        public int? Capacity => info.capacity == 0 ? null : info.capacity;

        /// <summary>One seat's part of a zone that each seat has.</summary>
        public Place this[int seat] => new(this, seat);
    }

    /// <summary>An entry of the dictionary.</summary>
    public sealed unsafe class Entry : Named
    {
        private readonly FudaEntryInfo info;

        internal Entry(Rules rules, int id, (string, string, string) label) : base(rules, id, label) { }

        internal Entry(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Entry, id)
        {
            fixed (FudaEntryInfo* into = &info) Native.fuda_rules_entry(raw, id, into).Check();
        }

        /// <summary>How many values it has.</summary>
        public Scope Scope => (Scope)Rules.FromPack(info).scope;
        /// <summary>Who may read it.</summary>
        public Visibility Visibility => (Visibility)Rules.FromPack(info).visibility;
        /// <summary>Whether it is worked out when read, and so cannot be set.</summary>
        public bool IsComputed => Rules.FromPack(info).is_computed != 0;
        /// <summary>Whether the game gives it a name, which means that an interface should show it.</summary>
        public bool HasName => Rules.FromPack(info).has_name != 0;
    }

    /// <summary>A kind of card, with a key such as <c>As</c>, <c>Jk</c>, <c>tile:7</c> or <c>Fire Imp</c>.</summary>
    public sealed unsafe class Face : Named
    {
        /// <summary>Its attributes that are not none, if it came in a message.</summary>
        internal Fact[] Facts;
        private readonly FudaFaceInfo info;
        private readonly int[] effects;

        internal Face(Rules rules, int id, (string, string, string) label, FudaFaceInfo info) : base(rules, id, label) => this.info = info;

        internal Face(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Face, id)
        {
            fixed (FudaFaceInfo* into = &info) Native.fuda_rules_face(raw, id, into).Check();
            nuint count;
            Native.fuda_rules_effects(raw, id, null, 0, &count).Check();
            fixed (int* ids = effects = new int[count]) Native.fuda_rules_effects(raw, id, ids, count, &count).Check();
        }

        /// <summary>Its number for <see cref="Poker"/>, if it is a playing card.</summary>
        public int? PlayingCard => Optional(info.playing_card);
        /// <summary>The number that it shows, if it is of a numbered family.</summary>
        public int? Number => info.has_number != 0 ? info.number : null;
        /// <summary>A colour to draw it in, as 0xRRGGBB.</summary>
        public int? Color => Optional(info.color);

        /// <summary>An attribute as a number, or null if it is none for this face, as a joker's suit is.</summary>
        public int? GetAttribute(string key)
        {
            var attribute = Rules.Attributes[key];
            var received = Fact.Find(Facts, attribute, null);
            // Only the pack numbers its functions.
            if (!Rules.HasPack && received?.Kind != ValueKind.Rule) return received?.Number;
            using var lease = Rules.Block.Lease();
            var name = new CKey(key);
            int number;
            var status = Native.fuda_rules_face_attribute(lease.Rules, Id, name.Bytes, &number);
            if (status == FudaStatus.FudaErrorNotFound) return null;
            status.Check(key);
            return number;
        }

        /// <summary>What it can do through the chain.</summary>
        public List<Effect> GetEffects(List<Effect> into = null)
        {
            fixed (int* ids = Rules.FromPack(effects)) return Rules.Effects.Pick(ids, (nuint)effects.Length, into);
        }
    }

    /// <summary>A rule card or a function.</summary>
    public sealed unsafe class Function : Named
    {
        private readonly FudaFunctionInfo info;

        internal Function(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Function, id)
        {
            fixed (FudaFunctionInfo* into = &info) Native.fuda_rules_function(raw, id, into).Check();
        }

        /// <summary>Whether it is a rule card.</summary>
        public bool IsRule => info.is_rule != 0;
        /// <summary>Whether it changes nothing.</summary>
        public bool IsPure => info.is_pure != 0;
        /// <summary>Whether <see cref="Fuda.Rules.Bind"/> has to supply its body.</summary>
        public bool IsHost => info.is_host != 0;
    }

    /// <summary>Something that a face can do through the chain.</summary>
    public sealed unsafe class Effect : Named
    {
        private readonly FudaEffectInfo info;

        internal Effect(Rules rules, int id, (string, string, string) label) : base(rules, id, label) { }

        internal Effect(Rules rules, FudaRules* raw, int id) : base(rules, FudaKind.Effect, id)
        {
            fixed (FudaEffectInfo* into = &info) Native.fuda_rules_effect(raw, id, into).Check();
        }

        /// <summary>How it comes to be a link.</summary>
        public Timing Timing => (Timing)Rules.FromPack(info).timing;
        /// <summary>The speed of its links.</summary>
        public int Speed => Rules.FromPack(info).speed;
    }
}
