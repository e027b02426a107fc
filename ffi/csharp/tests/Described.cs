using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    /// <summary>All that the API tells of a thing, as text, so that two sources of it can be compared.</summary>
    internal static class Described
    {
        public static string Card(Card card) => $"#{card.Handle} {card.Face} {card.Remembered} {card.IsFaceUp} {card.Place}";

        public static string Value(Value value) => $"{value.Field}:{value.Kind} {value.Key} '{Words(value)}' " + value.Kind switch
        {
            ValueKind.Int or ValueKind.Seat or ValueKind.Enum => $"{value.AsInt()}",
            ValueKind.Bool => $"{value.AsBool()}",
            ValueKind.Seats => $"{value.AsSeats().Bits}",
            ValueKind.Card => Card(value.AsCard()),
            ValueKind.Cards => Joined(value.GetCards().Select(Card)),
            ValueKind.Face => $"{value.AsFace()}",
            ValueKind.Place => $"{value.AsPlace()}",
            _ => $"({Joined(Enumerable.Range(0, value.Count).Select(index => Value(value[index])))})",
        };

        public static string Event(GameEvent it) =>
            $"{it.Kind} {Card(it.Card)} {it.Place} {it.OldHandle}>{it.NewHandle} {it.OldPosition}>{it.NewPosition} {it.Entry} {it.Seat} {Value(it.Value)}";

        public static string Prompt(Prompt it) =>
            $"{it.Kind} {it.Seat} {it.Min}..{it.Max} {it.IsFormality} {it.Count()} {Value(it.Question)} {Joined(it.GetCards().Select(Card))} " +
            Joined(it.GetChoices().OrderBy(choice => choice.Index).Select(choice => $"{choice.Index} {choice.HasNumber} {choice.Min}..{choice.Max} {Value(choice.Text)}"));

        public static string Answer(Answer it) => $"{it.Kind} {it.Choice} {it.Number} {Joined(Enumerable.Range(0, it.CardCount).Select(it.GetHandle))}";

        public static IEnumerable<Place> Places(View view) => view.Rules.Zones.SelectMany(zone =>
            zone.IsPerSeat ? Enumerable.Range(0, view.SeatCount).Select(seat => zone[seat]) : new Place[] { zone });

        /// <summary>What events keep up to date.</summary>
        public static IEnumerable<string> Table(View view) =>
            Places(view).Select(place => $"{place}: {Joined(view.GetCards(place).Select(card => $"#{card.Handle} {card.Face} {card.IsFaceUp}"))}")
                .Append(Joined(Enumerable.Range(0, view.SeatCount).Select(view.GetScore)));

        /// <summary>Entries go by the host's list, which says what owns each.</summary>
        public static IEnumerable<string> Entries(View view, Rules hosts) => hosts.Entries.SelectMany(entry => entry.Scope switch
        {
            Scope.Global => new[] { Read(entry, () => view.GetEntry(entry.Key)) },
            Scope.Seat => Enumerable.Range(0, view.SeatCount).Select(seat => Read(entry, () => view.GetEntry(entry.Key, seat))),
            _ => Places(view).SelectMany(place => view.GetCards(place)).Where(card => card.Face != null).Select(card => Read(entry, () => view.GetEntry(entry.Key, card))),
        });

        public static IEnumerable<string> View(View view) =>
            Places(view).Select(place => $"{place}: {Joined(view.GetCards(place).Select(Card))} / {Joined(view.GetSomewhereIn(place))}")
                .Append($"{view.Seat} {view.Waiting.Bits} {Joined(Enumerable.Range(0, view.SeatCount).Select(view.GetScore))}")
                .Concat(new[] { view.GetLinks(), view.GetTriggers(), view.GetLasting() }.Select(links => Joined(links.Select(link => Link(view, link)))))
                .Concat(view.GetHappenings().Select(Happening));

        public static IEnumerable<string> Catalog(View view) =>
            view.Rules.Zones.Select(it => $"{it} {it.GetName()} {it.Layout} {it.IsPerSeat} {it.IsFaceUp} {it.OwnerSees} {it.Capacity}")
                .Concat(view.Rules.Faces.Select(it => $"{it} {it.GetName()} {it.GetHelp()} {it.PlayingCard} {it.Number} {it.Color} " +
                    Joined(view.Rules.Attributes.Select(attribute => Attribute(view, it, attribute.Key)))))
                .Concat(view.Rules.Options.Select(it => $"{it} {Value(view.GetOption(it.Key))}"))
                .Append($"{view.Rules.Game.GetName()} {Joined(view.GetModules())} {Joined(view.Rules.Bots)}");

        public static void Same(IEnumerable<string> expected, IEnumerable<string> actual)
        {
            foreach (var (a, b) in expected.Append("the end").Zip(actual.Append("the end"), (a, b) => (a, b))) Equal(a, b);
        }

        /// <summary>A session also says where a hidden card lies, and the engine alone does not.</summary>
        private static string Words(Value value) => Regex.Replace(value.ToString(), @"\?\? \(.*?\)", "??");

        private static string Attribute(View view, Face face, string key) =>
            Value(view.GetAttribute(face, key)) + (view.GetAttribute(face, key).Kind == ValueKind.Rule ? null : face.GetAttribute(key));

        private static string Read(Entry entry, Func<Value> read)
        {
            try { return $"{entry} {Value(read())}"; }
            catch (FudaException failure) { return $"{entry} {failure.Status}"; }
        }

        private static string Link(View view, Link it) =>
            $"{it.Position} {it.Effect} {Card(it.Card)} {it.Face} {it.HasLeft} {it.Seat} {it.Speed} {it.Until} {it.Value} {it.Kind} {it.IsTargeted} {it.Negated} " +
            $"{it.IsResolving} {it.HasMissed} {Joined(view.GetTargets(it).Select(Card))} {(it.Happening is Happening answered ? Happening(answered) : "")}";

        private static string Happening(Happening it) =>
            $"{Value(it.Cause)} {it.MomentsAgo} {Card(it.Card)} {Card(it.By)} {it.Face} {it.WasFaceUp} {it.From} {it.To} {it.Seat} {it.Amount}";
    }
}
