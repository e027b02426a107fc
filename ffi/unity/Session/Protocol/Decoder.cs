using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Fuda.Interop;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Fuda.Protocol
{
    /// <summary>Turns the parts of one stream's messages into the types that a <see cref="Game"/> also gives. docs/protocol.md names the keys.</summary>
    internal sealed unsafe class Decoder
    {
        public const int Version = 1;

        private readonly Rules rules;
        private readonly int? seat;

        public Decoder(StreamCatalog catalog, int? seat) => (Catalog, rules, this.seat) = (catalog, catalog.Rules, seat);

        public StreamCatalog Catalog { get; }

        /// <summary>The view that a message has.</summary>
        public Snapshot View(JToken message)
        {
            var view = message.Required("view");
            var shown = view.Each("places", it =>
                new ShownPlace { Place = Place(it), Name = (string)it["name"], Drawing = it.Member<Drawing>("drawing") });
            return WithChain(view, new Snapshot
            {
                Rules = rules,
                Seat = seat,
                Catalog = Catalog,
                Places = view.Each("places", Contents),
                Shown = view.Each("order", at => shown.ElementAt((int)at)),
                Facts = view.Each("facts", fact => Fact(fact, rules.Entries)),
                Scores = Scores(view),
                Waiting = view.Seats("waiting"),
                Resigned = view.Seats("resigned"),
            });
        }

        /// <summary>The table just after an event, which holds that event. Null if it is of a kind from a later release.</summary>
        public Snapshot Event(JToken json, Snapshot before)
        {
            var happened = EventAlone(json, before);
            if (happened.Kind == EventKind.None) return null;
            return WithChain(json, before.After(happened, json.Each("relisted", Contents), Changed(json, happened.Kind)));
        }

        public Snapshot Trace(JToken message, Snapshot before)
        {
            var rule = message.Strings("running").FirstOrDefault() ?? "";
            var started = new GameEvent { Kind = EventKind.Started, Value = Plain(ValueKind.Rule, 0, rule, rule) };
            return before.After(started, Array.Empty<Contents>(), default);
        }

        /// <summary>The prompt of an <c>ask</c>, still without its view.</summary>
        public Prompt Prompt(JToken message, Snapshot table)
        {
            var prompt = message.Required("prompt");
            var kind = prompt.Member<PromptKind>("kind");
            var cards = prompt.Each("cards", card => table.Find(card.Int("handle")));
            var choices = prompt.Each("choices", Choice);
            return new Prompt
            {
                Kind = kind,
                Seat = message.Int("seat"),
                Question = prompt.Optional("question") is JToken question ? Text(question) : Catalog.Nothing,
                Min = (int?)prompt["min"] ?? cards.Length,
                Max = (int?)prompt["max"] ?? cards.Length,
                IsFormality = prompt.Flag("formality"),
                TimeLeft = (long?)message["time_left"] is long milliseconds ? TimeSpan.FromMilliseconds(milliseconds) : null,
                Cards = cards.ToList(),
                Choices = (prompt.Optional("order") == null ? choices : prompt.Each("order", at => choices.ElementAt((int)at))).ToList(),
            };
        }

        public ReplayStep Step(JToken message)
        {
            var table = View(message);
            return new ReplayStep
            {
                Number = message.Int("step"),
                Last = message.Int("steps"),
                By = (int?)message["by"],
                Answer = (string)message["answer"],
                Events = message.Each("events", json => EventAlone(json, table)).Where(happened => happened.Kind != EventKind.None).ToArray(),
                View = new View(table),
                Outcome = message.Optional("outcome") is JToken outcome ? Outcome(outcome) : null,
            };
        }

        public static Outcome Outcome(JToken json)
        {
            var scores = Scores(json);
            var raw = new FudaOutcome { winners = json.Seats("winners").Bits, seats = scores.Length };
            for (var i = 0; i < scores.Length; i++) raw.scores[i] = scores[i];
            return new Outcome(raw, json.String("text"));
        }

        public static Hint Hint(JToken message)
        {
            var json = message.Required("answer");
            var answer = json.Optional("choice") != null ? Answer.Choose(json.Int("choice"), (int?)json["number"] ?? 0)
                : json.Optional("cards") != null ? Answer.Pick(json.Each("cards", handle => new Card((int)handle, default, false, null, null)))
                : Answer.OfNumber(json.Int("number"));
            return new Hint { Answer = answer, Text = message.String("text"), IsUnsearched = message.Flag("unsearched") };
        }

        public Fact Fact<T>(JToken json, Catalog<T> names) where T : Named =>
            new() { Name = names[json.String("key")], Seat = (int?)json["seat"], Value = Value(json), IsShown = json.Flag("shown") };

        public Value Value(JToken json)
        {
            var value = Plain(json.Member<ValueKind>("kind"), 0, json.String("text"));
            var data = value.IsNone ? null : json.Required("value");
            switch (value.Kind)
            {
                case ValueKind.Int or ValueKind.Seat: value.Number = (int)data; break;
                case ValueKind.Bool: value.Number = Marshalling.Bit((bool)data); break;
                case ValueKind.Seats: value.Number = json.Seats("value").Bits; break;
                case ValueKind.Card: value.Card = Card(data, Place(data.Required("place"))); break;
                case ValueKind.Cards: value.Items = json.Each("value", CardValue); break;
                case ValueKind.Face: value.Number = (value.Face = Face(data)).Id; break;
                case ValueKind.Place: value.Number = (value.Place = Place(data)).Zone.Id; break;
                case ValueKind.Rule: value.Key = (string)data; break;
                case ValueKind.Enum: (value.Number, value.Key) = (data.Int("index"), data.String("key")); break;
                case ValueKind.Record: value.Items = json.Each("value", Field); break;
                case ValueKind.List: value.Items = json.Each("value", Value); break;
                case ValueKind.Map: value.Items = data.SelectMany(pair => pair).Select(Value).ToArray(); break;
                case ValueKind.Text: return Text(data);
            }
            return value;
        }

        public static Value Plain(ValueKind kind, int number, string text, string key = "") =>
            new() { Kind = kind, Number = number, Words = Encoding.UTF8.GetBytes(text), Key = key, Field = "" };

        private static int[] Scores(JToken json)
        {
            var scores = json.Each("scores", score => (int)score);
            return scores.Length <= (int)Native.FUDA_MAX_SEATS ? scores : throw new JsonException("it has more scores than a game has seats");
        }

        private Value Text(JToken json)
        {
            var text = Plain(ValueKind.Text, 0, json.String("text"), json.String("key"));
            text.Items = json.Each("values", Value);
            return text;
        }

        private Value Field(JToken json)
        {
            var value = Value(json.Required("value"));
            value.Field = json.String("key");
            return value;
        }

        private Value CardValue(JToken json)
        {
            var card = Card(json, Place(json.Required("place")));
            var value = Plain(ValueKind.Card, 0, Catalog.NameOf(card.Face ?? card.Remembered));
            value.Card = card;
            return value;
        }

        private Face Face(JToken key) => (string)key is string name ? rules.Faces[name] : null;
        private Place Place(JToken json) => json == null ? default : new Place(rules.Zones[json.String("zone")], (int?)json["seat"]);

        private Contents Contents(JToken json)
        {
            var place = Place(json);
            return new Contents(place, json.Each("cards", card => Card(card, place)), json.Each("somewhere", Face));
        }

        private Card Card(JToken json, Place place)
        {
            var facts = json.Each("facts", fact => Fact(fact, rules.Entries));
            if (json.Optional("entries") is JObject entries)
            {
                // `facts` leaves out those that are none, false or 0.
                var rest = entries.Properties().Where(entry => facts.All(fact => fact.Name.Key != entry.Name)).Select(entry => new Fact
                {
                    Name = rules.Entries[entry.Name],
                    Value = entry.Value.Type switch { JTokenType.Null => Catalog.Nothing, JTokenType.Boolean => Catalog.False, _ => Catalog.Zero },
                });
                facts = facts.Concat(rest).ToArray();
            }
            return new Card(json.Int("handle"), place, json.Flag("face_up"), Face(json["face"]), Face(json["remembered"]), facts);
        }

        private Choice Choice(JToken json) => new()
        {
            Text = Text(json),
            Index = json.Int("index"),
            HasNumber = json.Optional("min") != null,
            Min = (int?)json["min"] ?? 0,
            Max = (int?)json["max"] ?? 0,
        };

        private Fact Changed(JToken json, EventKind kind) => kind == EventKind.Entry ? Fact(json.Required("entry"), rules.Entries) : default;

        private GameEvent EventAlone(JToken json, Snapshot table)
        {
            var kind = json.Member<EventKind>("kind");
            if (kind == EventKind.None) return default;
            var (fact, lapse) = (Changed(json, kind), json.Optional("lapse"));
            return new GameEvent
            {
                Kind = kind,
                Card = json.Optional("card") is JToken card ? Card(card, Place(json.Required("place"))) : table.Find((int?)json["handle"]),
                Place = Place(json.Optional(kind == EventKind.Shuffled ? "place" : "from")),
                Value = kind switch
                {
                    EventKind.Said => Text(json.Required("message")),
                    EventKind.Entry => fact.Value,
                    EventKind.Score => Plain(ValueKind.Int, json.Int("score"), json.String("score")),
                    _ => json.Optional("cause_value") is JToken cause ? Value(cause) : Catalog.Nothing,
                },
                OldHandle = lapse?.Int("old") ?? 0,
                NewHandle = lapse?.Int("new") ?? 0,
                OldPosition = (int?)json["old_position"],
                NewPosition = (int?)json["position"],
                Entry = (Entry)fact.Name,
                Seat = fact.Seat ?? (int?)json["seat"],
                News = (string)json["news"],
                RelistedPlaces = json.Each("relisted", Place),
            };
        }

        /// <summary>Gives a new table the chain that its view or its event has, if that has one.</summary>
        private Snapshot WithChain(JToken json, Snapshot table)
        {
            if (json.Optional("chain") is not JToken chain) return table;
            Link[] Links(string key) => chain.Each(key, link => link).Select((link, position) => Link(link, position, table)).ToArray();
            (table.Links, table.Triggers, table.Lasting) = (Links("links"), Links("triggers"), Links("lasting"));
            table.Happenings = chain.Each("happenings", happening => Happening(happening, table));
            return table;
        }

        private Link Link(JToken json, int position, Snapshot table) => new()
        {
            Position = position,
            Effect = Catalog.Effect(Face(json["face"]), (string)json["effect"], (string)json["text"]),
            Happening = json.Optional("happening") is JToken happening ? Happening(happening, table) : null,
            Card = table.Find((int?)json["card"]),
            Face = Face(json["face"]),
            HasLeft = json.Flag("has_left"),
            Seat = json.Int("seat"),
            Speed = json.Int("speed"),
            Until = (int?)json["until"],
            Value = json.Int("value"),
            Kind = json.Int("kind"),
            IsTargeted = json.Flag("targeted"),
            Targets = new List<Card>(json.Each("targets", handle => table.Find((int)handle))),
            Negated = json.Member<Negation>("negation"),
            IsResolving = json.Flag("resolving"),
            HasMissed = json.Flag("missed"),
        };

        private Happening Happening(JToken json, Snapshot table) => new()
        {
            Cause = Value(json.Required("cause")),
            MomentsAgo = json.Int("moments_ago"),
            Card = table.Find((int?)json["card"]),
            By = table.Find((int?)json["by"]),
            Face = Face(json["face"]),
            WasFaceUp = json.Flag("was_face_up"),
            From = Place(json.Optional("from")),
            To = Place(json.Optional("to")),
            Seat = (int?)json["seat"],
            Amount = json.Int("amount"),
        };
    }
}
