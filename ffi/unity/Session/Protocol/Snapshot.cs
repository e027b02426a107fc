using System;
using System.Collections.Generic;
using System.Linq;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda.Protocol
{
    /// <summary>A place and what lies there.</summary>
    internal sealed class Contents
    {
        public readonly Place Place;
        public readonly Card[] Cards;
        public readonly Face[] Somewhere;

        public Contents(Place place, Card[] cards, Face[] somewhere) => (Place, Cards, Somewhere) = (place, cards, somewhere);
    }

    /// <summary>
    /// One moment of a table, from a message. It never changes once it has been handed out: an event makes another,
    /// which shares all that it leaves alone. Reading one makes no garbage.
    /// </summary>
    internal sealed class Snapshot : ViewSource
    {
        public StreamCatalog Catalog;
        public Contents[] Places;
        public ShownPlace[] Shown;
        /// <summary>The game's entries and the seats'. Each card has its own.</summary>
        public Fact[] Facts;
        public int[] Scores;
        public Seats Waiting, Resigned;
        public Link[] Links, Triggers, Lasting;
        public Happening[] Happenings;
        public GameEvent Event;
        private Prompt? prompt;

        /// <summary>The same table, with the seat asked this or nothing.</summary>
        public Snapshot WithPrompt(Prompt? asked)
        {
            var next = (Snapshot)MemberwiseClone();
            next.prompt = null;
            if (asked is not Prompt open) return next;
            open.View = new View(next);
            next.prompt = open;
            return next;
        }

        /// <summary>The table just after an event, as docs/protocol.md tells. Who is asked waits for the next view.</summary>
        public Snapshot After(GameEvent happened, Contents[] relisted, Fact entry)
        {
            var next = WithPrompt(null);
            next.Event = happened;
            if (happened.Kind == EventKind.Score)
                next.Scores = Scores.Select((score, seat) => seat == happened.Seat ? happened.Value.Number : score).ToArray();
            if (happened.Kind == EventKind.Resigned) next.Resigned = Resigned.With(happened.Seat ?? None);
            if (happened.Kind == EventKind.Entry && !happened.Card.Exists) next.Facts = With(Facts, entry);
            next.Places = Array.ConvertAll(Places, contents =>
                At(relisted, contents.Place) ?? (Touches(happened, contents.Place) ? Follow(contents, happened, entry) : contents));
            return next;
        }

        /// <summary>The card with this handle, or else one that does not exist.</summary>
        public Card Find(int? handle)
        {
            for (var i = 0; handle != null && i < Places.Length; i++)
                foreach (var card in Places[i].Cards)
                    if (card.Handle == handle) return card;
            return default;
        }

        public override unsafe FudaSeats ReadSeats()
        {
            var seats = new FudaSeats { count = Scores.Length, waiting = Waiting.Bits };
            for (var i = 0; i < Scores.Length; i++) seats.scores[i] = Scores[i];
            return seats;
        }

        public override GameEvent ReadEvent() => Event;
        public override Prompt? ReadPrompt() => prompt;
        public override int? CountCards(Place place) => At(Places, new Place(Rules, place.ZoneIn(Rules), place.Owner))?.Cards.Length;
        public override List<Card> ReadCards(Place place, int count, List<Card> into) => Fill(into, At(Places, place).Cards);
        public override List<Face> ReadSomewhereIn(Place place, int count, List<Face> into) => Fill(into, At(Places, place).Somewhere);
        public override Value ReadAttribute(Face face, string key) =>
            Fact.Find(Catalog.AttributesOf(face), Rules.Attributes[key], null) ?? Catalog.Nothing;
        public override Value ReadOption(string key) => Catalog.Option(key);
        public override List<Named> ReadModules(List<Named> into) => Fill(into, Catalog.Modules);
        public override List<Happening> ReadHappenings(List<Happening> into) => Fill(into, Happenings);
        public override List<Card> ReadTargets(in Link link, List<Card> into) => Fill(into, link.Targets);

        public override List<Link> ReadChain(FudaChainPart part, List<Link> into) =>
            Fill(into, part switch { FudaChainPart.Links => Links, FudaChainPart.Triggers => Triggers, _ => Lasting });

        public override Card? ReadCard(int handle)
        {
            var card = Find(handle);
            if (!card.Exists && handle == Event.OldHandle) card = Find(Event.NewHandle);
            return card.Exists ? card : null;
        }

        public override Value ReadEntry(string key, int owner)
        {
            var entry = Rules.Entries[key];
            return Fact.Find(Facts, entry, Optional(owner)) ?? Fact.Find(Find(owner).Facts, entry, null)
                ?? throw new FudaException(Status.Hidden, $"`{key}`: it is hidden from this view, or has another kind of owner");
        }

        public override Refusal? Check(in Prompt prompt, Answer answer) =>
            LegalAnswers.Check(prompt, answer) is Refusal refusal ? Catalog.Word(refusal) : null;

        private static Contents At(Contents[] places, Place place)
        {
            foreach (var contents in places)
                if (contents.Place == place) return contents;
            return null;
        }

        private static bool Touches(in GameEvent happened, Place place) =>
            happened.Card.Exists && (place == happened.Card.Place || place == happened.Place);

        private static Fact[] With(Fact[] facts, Fact changed)
        {
            var all = facts.ToList();
            var at = all.FindIndex(fact => fact.Name == changed.Name && fact.Seat == changed.Seat);
            if (at < 0) all.Add(changed);
            else all[at] = changed;
            return all.ToArray();
        }

        /// <summary>Takes an event's card out of a place, and puts it in again if that is where it now lies.</summary>
        private Contents Follow(Contents contents, GameEvent happened, Fact entry)
        {
            var card = happened.Card;
            var cards = contents.Cards.ToList();
            var old = cards.FindIndex(it => it.Handle == (happened.OldHandle != 0 ? happened.OldHandle : card.Handle));
            if (old >= 0) cards.RemoveAt(old);
            if (happened.Kind == EventKind.Entry)
                cards.Insert(old, new Card(card.Handle, card.Place, card.IsFaceUp, card.Face, card.Remembered, With(card.Facts, entry)));
            else if (happened.Kind != EventKind.Destroyed && contents.Place == card.Place)
                cards.Insert(Math.Min(happened.NewPosition ?? cards.TakeWhile(it => it.Face == null).Count(), cards.Count), Landed(happened));
            return new Contents(contents.Place, cards.ToArray(), contents.Somewhere);
        }

        /// <summary>An event's card keeps a face that showed just before. On the table it has only what shows now.</summary>
        private Card Landed(GameEvent happened)
        {
            var card = happened.Card;
            if (happened.NewHandle != 0 && happened.NewHandle != card.Handle)
                return new Card(happened.NewHandle, card.Place, false, null, null, Array.Empty<Fact>());
            var isSeen = card.IsFaceUp || card.Place.Zone.OwnerSees && Seat != null && card.Place.Seat == Seat;
            return isSeen || happened.Kind is not (EventKind.Moved or EventKind.Turned)
                ? card
                : new Card(card.Handle, card.Place, false, null, card.Remembered, card.Facts);
        }
    }
}
