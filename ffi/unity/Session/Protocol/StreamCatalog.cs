using System;
using System.Collections.Generic;
using System.Linq;
using Fuda.Interop;
using Newtonsoft.Json.Linq;

namespace Fuda.Protocol
{
    /// <summary>
    /// What a stream's keys stand for. Beside its host, a client gives out the host's own zones and faces; elsewhere
    /// it makes rules with no pack from its first message. The words are the stream's either way.
    /// </summary>
    internal sealed class StreamCatalog
    {
        private static readonly string[] Suits = { "spades", "hearts", "diamonds", "clubs" };

        private readonly JToken source;
        private readonly string[] faceNames;
        private readonly Fact[][] attributes;
        private readonly Value[] options;
        private readonly Value wrongKind, repeated, notOffered;
        private readonly Dictionary<(Face, string), Effect> effects = new();

        public StreamCatalog(JToken catalog, Rules hostsRules)
        {
            (source, Rules, Language) = (catalog, hostsRules ?? ListRules(catalog), catalog.String("language"));
            faceNames = catalog.Each("faces", face => face.String("name"));
            Nothing = Decoder.Plain(ValueKind.None, 0, Phrase("value.nothing"));
            Zero = Decoder.Plain(ValueKind.Int, 0, "0");
            False = Decoder.Plain(ValueKind.Bool, 0, Phrase("value.no"));
            Value Refusing(string key) => Decoder.Plain(ValueKind.Text, 0, Phrase($"refusal.{key}"));
            (wrongKind, repeated, notOffered) = (Refusing("wrong_kind"), Refusing("repeated"), Refusing("not_offered"));
            var decoder = new Decoder(this, null);
            attributes = catalog.Each("faces", face => face.Each("attributes", fact => decoder.Fact(fact, Rules.Attributes)));
            options = catalog.Each("options", option => decoder.Value(option.Required("value")));
            Modules = catalog.Each("modules", module => Rules.Modules[module.String("key")]);
            if (hostsRules == null)
                foreach (var face in Rules.Faces) face.Facts = attributes[face.Id];
        }

        public Rules Rules { get; }
        public string Language { get; }
        public Named[] Modules { get; }
        /// <summary>The values that messages leave out.</summary>
        public Value Nothing { get; }
        public Value Zero { get; }
        public Value False { get; }

        public bool Is(JToken catalog) => JToken.DeepEquals(source, catalog);
        public string NameOf(Face face) => face == null ? "??" : faceNames[face.Id];
        public Fact[] AttributesOf(Face face) => attributes[Named.IdOf(face, Rules)];
        public Value Option(string key) => options[Rules.Options[key].Id];

        public Refusal Word(Refusal refusal)
        {
            refusal.Text = refusal.Reason switch { Reason.WrongKind => wrongKind, Reason.Repeated => repeated, _ => notOffered };
            return refusal;
        }

        /// <summary>The catalog lists no effects, and several faces may each have one with this key.</summary>
        public Effect Effect(Face face, string key, string name)
        {
            if (key == null) return null;
            if (effects.TryGetValue((face, key), out var known)) return known;
            return effects[(face, key)] = Rules.HasPack
                ? face?.GetEffects().Find(effect => effect.Key == key) ?? Rules.Effects[key]
                : new Effect(Rules, effects.Count, (key, name ?? key, ""));
        }

        private string Phrase(string key) => (string)source.Required("phrases")[key] ?? "";

        private static Rules ListRules(JToken catalog)
        {
            var rules = new Rules();
            Catalog<T> List<T>(FudaKind kind, string key, Func<int, JToken, T> make) where T : Named
            {
                var items = catalog.Each(key, item => item);
                return new Catalog<T>(kind, items.Length, id => make(id, items[id]));
            }
            Catalog<Named> Plain(FudaKind kind, string key) => List(kind, key, (id, item) => new Named(rules, id, Label(item)));

            var language = catalog.String("language");
            rules.Game = new Named(rules, 0, Label(catalog.Required("game")));
            rules.Languages = new(FudaKind.Language, 1, id => new Named(rules, id, (language, language, "")));
            rules.Zones = List(FudaKind.Zone, "zones", (id, zone) => new Zone(rules, id, Label(zone), ZoneInfo(zone)));
            rules.Faces = List(FudaKind.Face, "faces", (id, face) => new Face(rules, id, Label(face), FaceInfo(face)));
            rules.Entries = List(FudaKind.Entry, "entries", (id, entry) => new Entry(rules, id, Label(entry)));
            rules.Options = List(FudaKind.Option, "options", (id, option) => new Option(rules, id, Label(option)));
            rules.Attributes = Plain(FudaKind.Attribute, "attributes");
            rules.Modules = Plain(FudaKind.Module, "modules");
            rules.Bots = Plain(FudaKind.Bot, "bots");
            rules.RuleSets = new(FudaKind.RuleSet, 0, null);
            rules.Messages = new(FudaKind.Message, 0, null);
            rules.Functions = new(FudaKind.Function, 0, null);
            rules.Effects = new(FudaKind.Effect, 0, null);
            return rules;
        }

        private static (string, string, string) Label(JToken item) => (item.String("key"), item.String("name"), (string)item["help"] ?? "");

        private static FudaZoneInfo ZoneInfo(JToken zone) => new()
        {
            layout = (FudaLayout)zone.Member<Layout>("layout"),
            per_seat = Marshalling.Bit(zone.Flag("per_seat")),
            face_up = Marshalling.Bit(zone.Flag("face_up")),
            owner_sees = Marshalling.Bit(zone.Flag("owner_sees")),
            capacity = (int?)zone["capacity"] ?? 0,
        };

        private static FudaFaceInfo FaceInfo(JToken face) => new()
        {
            playing_card = (string)face["suit"] switch
            {
                null => Marshalling.None,
                var suit when Suits.Contains(suit) => (face.Int("rank") - 1) * Suits.Length + Array.IndexOf(Suits, suit),
                _ => Poker.Joker,
            },
            has_number = Marshalling.Bit(face.Optional("number") != null),
            number = (int?)face["number"] ?? 0,
            color = (string)face["color"] is string color ? Convert.ToInt32(color.TrimStart('#'), 16) : Marshalling.None,
        };
    }
}
