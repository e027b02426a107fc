using System;
using System.Collections.Concurrent;
using System.Text;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A pack that has been checked. Once its bodies are bound, any number of games and threads can
    /// share it. Games that were started before it was disposed can still be played.
    /// </summary>
    public sealed unsafe class Rules : IDisposable
    {
        internal readonly Block Block;
        private readonly ConcurrentDictionary<long, string> strings = new();

        /// <summary>Checks a pack, whatever its origin, and keeps a copy of it.</summary>
        public Rules(ReadOnlySpan<byte> pack)
        {
            // A body takes at least as many bytes in the pack as its binding does.
            var length = (nuint)pack.Length;
            var room = Native.FUDA_RULES_BYTES + length;
            Block = new Block(nameof(Rules), room + length);
            var copy = (byte*)Block.Memory + room;
            pack.CopyTo(new Span<byte>(copy, pack.Length));
            FudaRules* made;
            FudaError error;
            Block.Made(Native.fuda_rules_load(copy, length, Block.Memory, room, &made, &error), (void**)&made, &error);

            var raw = (FudaRules*)Block.Object;
            Catalog<Named> Plain(FudaKind kind) => new(this, kind, id => new Named(this, kind, id));
            Game = new Named(this, FudaKind.Game, 0);
            Languages = Plain(FudaKind.Language);
            Modules = Plain(FudaKind.Module);
            RuleSets = Plain(FudaKind.RuleSet);
            Attributes = Plain(FudaKind.Attribute);
            Messages = Plain(FudaKind.Message);
            Bots = Plain(FudaKind.Bot);
            Options = new(this, FudaKind.Option, id => new Option(this, raw, id));
            Zones = new(this, FudaKind.Zone, id => new Zone(this, raw, id));
            Entries = new(this, FudaKind.Entry, id => new Entry(this, raw, id));
            Faces = new(this, FudaKind.Face, id => new Face(this, raw, id));
            Functions = new(this, FudaKind.Function, id => new Function(this, raw, id));
            Effects = new(this, FudaKind.Effect, id => new Effect(this, raw, id));

            FudaRulesInfo info;
            Native.fuda_rules_info(raw, &info).Check();
            (Hash, MinSeats, MaxSeats, CardCapacity) = (info.hash, info.min_seats, info.max_seats, info.card_capacity);
            (DefaultRuleSet, KeepsHistory) = (RuleSets.OrNull(info.default_rule_set), info.keeps_history != 0);
        }

        /// <summary>The rules inside a save that was made with its pack.</summary>
        public static Rules FromSave(ReadOnlySpan<byte> save)
        {
            var info = Fuda.Game.Inspect(save);
            if (info.pack_size == 0) throw new FudaException(Status.Save, "the save does not hold its pack");
            return new Rules(save.Slice((int)info.pack_offset, (int)info.pack_size));
        }

        /// <summary>The rules inside a record that was made with its pack.</summary>
        public static Rules FromRecord(string record)
        {
            Library.Require();
            var bytes = Encoding.UTF8.GetBytes(record);
            return new Rules(Bytes((buffer, capacity, size, error) =>
            {
                fixed (byte* text = bytes) return Native.fuda_record_pack(text, (nuint)bytes.Length, buffer, capacity, size, error);
            }));
        }

        /// <summary>The game's key, title and help.</summary>
        public Named Game { get; }
        /// <summary>The hash by which saves and records name the pack.</summary>
        public ulong Hash { get; }
        /// <summary>The fewest seats.</summary>
        public int MinSeats { get; }
        /// <summary>The most seats.</summary>
        public int MaxSeats { get; }
        /// <summary>How many cards can exist at once.</summary>
        public int CardCapacity { get; }
        /// <summary>Whether its games keep their history for <c>search</c>, as they do unless it says <c>bot search { redeal }</c>.</summary>
        public bool KeepsHistory { get; }
        /// <summary>The rule set of a setup that does not say, or null.</summary>
        public Named DefaultRuleSet { get; }

        /// <summary>The languages, whose keys are tags such as <c>en</c>.</summary>
        public Catalog<Named> Languages { get; }
        /// <summary>The options. That of a module has the key <c>module.option</c>.</summary>
        public Catalog<Option> Options { get; }
        /// <summary>What a setup can switch on to change the game.</summary>
        public Catalog<Named> Modules { get; }
        /// <summary>Named lists of modules.</summary>
        public Catalog<Named> RuleSets { get; }
        /// <summary>The zones.</summary>
        public Catalog<Zone> Zones { get; }
        /// <summary>The entries of the dictionary.</summary>
        public Catalog<Entry> Entries { get; }
        /// <summary>The kinds of card.</summary>
        public Catalog<Face> Faces { get; }
        /// <summary>What every face has, such as a rank.</summary>
        public Catalog<Named> Attributes { get; }
        /// <summary>The messages. The name of each is its text, with <c>{0}</c> for the first argument.</summary>
        public Catalog<Named> Messages { get; }
        /// <summary>The rule cards and functions.</summary>
        public Catalog<Function> Functions { get; }
        /// <summary>What faces can do through the chain.</summary>
        public Catalog<Effect> Effects { get; }
        /// <summary>The computer players, whose keys <see cref="Bot"/> takes.</summary>
        public Catalog<Named> Bots { get; }

        /// <summary>
        /// Supplies the body of a <c>host rule</c> or a <c>host fn</c>. It has to keep its state and draw its
        /// randomness through the table, or saves, records and bots will go wrong. If it throws, the game faults.
        /// </summary>
        public void Bind(string key, Action<Table> body)
        {
            var binding = new Binding { Rules = this, Body = body ?? throw new ArgumentNullException(nameof(body)) };
            using var lease = Block.Lease();
            var name = new CKey(key);
            FudaError error;
            Native.fuda_rules_bind(lease.Rules, name.Bytes, Callbacks.Bound, Block.Keep(binding), &error).Check(&error);
        }

        /// <summary>Frees the memory, once its setups, games and bots have gone too.</summary>
        public void Dispose() => Block.Dispose();

        internal int LanguageId(string tag) => tag == null ? 0 : Languages.Find(tag)?.Id ?? 0;

        /// <summary>A string of the pack, which is decoded only once.</summary>
        internal string Intern(byte* text)
        {
            if (text == null || *text == 0) return "";
            return strings.TryGetValue((long)text, out var known) ? known : strings[(long)text] = Decode(text);
        }
    }
}
