using System;
using System.Text;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A pack that has been checked. Once its bodies are bound, any number of games and threads can
    /// share it. Games that were started before it was disposed can still be played.
    ///
    /// A remote client's rules have no pack. They list the zones, faces, entries, options, attributes, bots and modules
    /// that its stream has told of, in that stream's language, and throw for whatever only a pack can tell.
    /// </summary>
    public sealed unsafe class Rules : IDisposable
    {
        internal readonly ValueReader Values;
        private readonly Block block;
        private readonly FudaRulesInfo info;

        /// <summary>Checks a pack, whatever its origin, and keeps a copy of it.</summary>
        public Rules(ReadOnlySpan<byte> pack)
        {
            // A body takes at least as many bytes in the pack as its binding does.
            var length = (nuint)pack.Length;
            var room = Native.FUDA_RULES_BYTES + length;
            block = new Block(nameof(Rules), room + length);
            var copy = (byte*)Block.Memory + room;
            pack.CopyTo(new Span<byte>(copy, pack.Length));
            FudaRules* made;
            FudaError error;
            Block.Made(Native.fuda_rules_load(copy, length, Block.Memory, room, &made, &error), (void**)&made, &error);

            var raw = (FudaRules*)Block.Object;
            int Count(FudaKind kind)
            {
                int count;
                Native.fuda_rules_count(raw, (int)kind, &count).Check();
                return count;
            }
            Catalog<T> List<T>(FudaKind kind, Func<int, T> make) where T : Named => new(kind, Count(kind), make);
            Catalog<Named> Plain(FudaKind kind) => List(kind, id => new Named(this, kind, id));
            Game = new Named(this, FudaKind.Game, 0);
            Languages = Plain(FudaKind.Language);
            Modules = Plain(FudaKind.Module);
            RuleSets = Plain(FudaKind.RuleSet);
            Attributes = Plain(FudaKind.Attribute);
            Messages = Plain(FudaKind.Message);
            Bots = Plain(FudaKind.Bot);
            Options = List(FudaKind.Option, id => new Option(this, raw, id));
            Zones = List(FudaKind.Zone, id => new Zone(this, raw, id));
            Entries = List(FudaKind.Entry, id => new Entry(this, raw, id));
            Faces = List(FudaKind.Face, id => new Face(this, raw, id));
            Functions = List(FudaKind.Function, id => new Function(this, raw, id));
            Effects = List(FudaKind.Effect, id => new Effect(this, raw, id));

            fixed (FudaRulesInfo* into = &info) Native.fuda_rules_info(raw, into).Check();
            Values = new ValueReader(this);
        }

        /// <summary>Rules with no pack, whose lists are still to be filled.</summary>
        internal Rules() { }

        /// <summary>The rules inside a save that was made with its pack.</summary>
        public static Rules FromSave(ReadOnlySpan<byte> save)
        {
            if (Fuda.Game.RecordIn(save) is string record) return FromRecord(record);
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
        public Named Game { get; internal set; }
        /// <summary>The hash by which saves and records name the pack.</summary>
        public ulong Hash => FromPack(info).hash;
        /// <summary>The fewest seats.</summary>
        public int MinSeats => FromPack(info).min_seats;
        /// <summary>The most seats.</summary>
        public int MaxSeats => FromPack(info).max_seats;
        /// <summary>How many cards can exist at once.</summary>
        public int CardCapacity => FromPack(info).card_capacity;
        /// <summary>Whether its games keep their history for <c>search</c>, as they do unless it says <c>bot search { redeal }</c>.</summary>
        public bool KeepsHistory => FromPack(info).keeps_history != 0;
        /// <summary>The rule set of a setup that does not say, or null.</summary>
        public Named DefaultRuleSet => RuleSets.OrNull(FromPack(info).default_rule_set);

        /// <summary>The languages, whose keys are tags such as <c>en</c>.</summary>
        public Catalog<Named> Languages { get; internal set; }
        /// <summary>The options. That of a module has the key <c>module.option</c>.</summary>
        public Catalog<Option> Options { get; internal set; }
        /// <summary>What a setup can switch on to change the game.</summary>
        public Catalog<Named> Modules { get; internal set; }
        /// <summary>Named lists of modules.</summary>
        public Catalog<Named> RuleSets { get; internal set; }
        /// <summary>The zones.</summary>
        public Catalog<Zone> Zones { get; internal set; }
        /// <summary>The entries of the dictionary.</summary>
        public Catalog<Entry> Entries { get; internal set; }
        /// <summary>The kinds of card.</summary>
        public Catalog<Face> Faces { get; internal set; }
        /// <summary>What every face has, such as a rank.</summary>
        public Catalog<Named> Attributes { get; internal set; }
        /// <summary>The messages. The name of each is its text, with <c>{0}</c> for the first argument.</summary>
        public Catalog<Named> Messages { get; internal set; }
        /// <summary>The rule cards and functions.</summary>
        public Catalog<Function> Functions { get; internal set; }
        /// <summary>What faces can do through the chain.</summary>
        public Catalog<Effect> Effects { get; internal set; }
        /// <summary>The computer players, whose keys <see cref="Bot"/> takes.</summary>
        public Catalog<Named> Bots { get; internal set; }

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
        public void Dispose() => block?.Dispose();

        internal bool HasPack => block != null;
        internal Block Block => FromPack(block);

        /// <summary>Passes on something that only a pack can tell.</summary>
        internal T FromPack<T>(T fact) =>
            HasPack ? fact : throw new NotSupportedException("This needs the game's pack, and a remote client has only its messages.");

        internal static int LanguageId(Catalog<Named> languages, string tag) => tag == null ? 0 : languages.Find(tag)?.Id ?? 0;
    }
}
