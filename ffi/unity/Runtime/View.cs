using System;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A game as one seat may see it. It always shows the game as it is now, and can be kept for as long
    /// as the game lives. A method that takes a list <c>into</c> empties and fills it, and then makes no garbage.
    /// </summary>
    public readonly unsafe partial struct View
    {
        internal readonly FudaView Raw;
        private readonly Block game;
        private readonly Table table;

        internal View(Rules rules, in FudaView raw, Block game, Table table)
        {
            Raw = raw;
            (Rules, this.game, this.table) = (rules, game, table);
        }

        /// <summary>The rules of its game.</summary>
        public Rules Rules { get; }
        /// <summary>Whose view it is. Null for a spectator's and for the all-seeing one.</summary>
        public int? Seat => Raw.seat < 0 ? null : Raw.seat;
        /// <summary>The number of seats.</summary>
        public int SeatCount => ReadSeats().count;
        /// <summary>The seats that have been asked and have not answered.</summary>
        public Seats Waiting => new(ReadSeats().waiting);

        /// <summary>A seat's score so far.</summary>
        public int GetScore(int seat)
        {
            var seats = ReadSeats();
            return seat >= 0 && seat < seats.count ? seats.scores[seat] : throw new ArgumentOutOfRangeException(nameof(seat));
        }

        /// <summary>The event of the last step, until the game next advances.</summary>
        public GameEvent Event
        {
            get
            {
                using var lease = Lease();
                var self = Raw;
                FudaEvent raw;
                Native.fuda_view_event(&self, &raw).Check();
                return new GameEvent(this, raw);
            }
        }

        /// <summary>What this view's seat is being asked, if anything.</summary>
        public bool TryGetPrompt(out Prompt prompt)
        {
            using var lease = Lease();
            var self = Raw;
            FudaPrompt raw;
            var isAsked = Gave(Native.fuda_view_prompt(&self, &raw), FudaStatus.FudaErrorOutOfTurn);
            prompt = isAsked ? new Prompt(this, raw) : default;
            return isAsked;
        }

        /// <summary>A zone's cards from the bottom up, or sorted if the zone says so. A hidden hand gives its backs first.</summary>
        public List<Card> GetCards(Place place, List<Card> into = null)
        {
            using var lease = Lease();
            var self = Raw;
            var count = (nuint)CountCards(place);
            var cards = stackalloc FudaCard[(int)count];
            Native.fuda_view_cards(&self, place.Zone.Id, place.Owner, cards, count, &count).Check();
            return Card.List(Rules, cards, count, into);
        }

        /// <summary>How many cards lie in a place.</summary>
        public int CountCards(Place place)
        {
            using var lease = Lease();
            var self = Raw;
            nuint count;
            var status = Native.fuda_view_cards(&self, place.ZoneIn(Rules), place.Owner, null, 0, &count);
            if (status == FudaStatus.FudaErrorOutOfRange)
                throw new FudaException(Status.OutOfRange,
                    $"the game has no place `{place}`: the zone is {(place.Zone.IsPerSeat ? "per seat" : "shared")}");
            status.Check();
            return (int)count;
        }

        /// <summary>
        /// The faces that this view remembers among the backs of a hidden hand. It keeps them through a shuffle of
        /// the hand, and loses them all when a card leaves it unseen.
        /// </summary>
        public List<Face> GetSomewhereIn(Place place, List<Face> into = null)
        {
            using var lease = Lease();
            var (self, count) = (Raw, (nuint)CountCards(place));
            var ids = stackalloc int[(int)count];
            Native.fuda_view_somewhere_in(&self, place.Zone.Id, place.Owner, ids, count, &count).Check();
            return Rules.Faces.Pick(ids, count, into);
        }

        /// <summary>A card as it is now. False if the handle lapsed before the current event, or was never this view's.</summary>
        public bool TryGetCard(int handle, out Card card)
        {
            using var lease = Lease();
            var self = Raw;
            FudaCard raw;
            var exists = Gave(Native.fuda_view_card(&self, handle, &raw), FudaStatus.FudaErrorStale);
            card = exists ? new Card(Rules, raw) : default;
            return exists;
        }

        /// <summary>An entry of the dictionary. One that this view may not read throws.</summary>
        public Value GetEntry(string key) => ReadEntry(key, None);
        /// <summary>An entry that each seat has.</summary>
        public Value GetEntry(string key, int seat) => ReadEntry(key, seat);
        /// <summary>An entry that each card has. For a card that this view has lost track of, it throws.</summary>
        public Value GetEntry(string key, Card card) => ReadEntry(key, card.Handle);

        /// <summary>An attribute of a face.</summary>
        public Value GetAttribute(Face face, string key)
        {
            using var lease = Lease();
            var (self, name) = (Raw, new CKey(key));
            FudaValue value;
            Native.fuda_view_attribute(&self, IdOf(face, Rules), name.Bytes, &value).Check(key);
            return new Value(this, value);
        }

        /// <summary>An option's value in this game.</summary>
        public Value GetOption(string key)
        {
            using var lease = Lease();
            var (self, name) = (Raw, new CKey(key));
            FudaValue value;
            Native.fuda_view_option(&self, name.Bytes, &value).Check(key);
            return new Value(this, value);
        }

        /// <summary>The modules that are on, in order of priority.</summary>
        public List<Named> GetModules(List<Named> into = null)
        {
            using var lease = Lease();
            var (self, count) = (Raw, (nuint)Rules.Modules.Count);
            var ids = stackalloc int[(int)count];
            Native.fuda_view_modules(&self, ids, count, &count).Check();
            return Rules.Modules.Pick(ids, count, into);
        }

        internal Lease Lease()
        {
            if (game != null) return game.Lease();
            if (Rules == null) throw new InvalidOperationException("This does not come from a game.");
            table.RequireOpen();
            return default;
        }

        internal static int IdOf(Named named, Rules rules) => (named ?? throw new ArgumentNullException(nameof(named))).IdIn(rules);

        private static bool Gave(FudaStatus status, FudaStatus nothing)
        {
            if (status != nothing) status.Check();
            return status != nothing;
        }

        private Value ReadEntry(string key, int owner)
        {
            using var lease = Lease();
            var (self, name) = (Raw, new CKey(key));
            FudaValue value;
            Native.fuda_view_entry(&self, name.Bytes, owner, &value).Check(key);
            return new Value(this, value);
        }

        private FudaSeats ReadSeats()
        {
            using var lease = Lease();
            var self = Raw;
            FudaSeats seats;
            Native.fuda_view_seats(&self, &seats).Check();
            return seats;
        }
    }

    /// <summary>Something that happened, as far as a view may know. Pass over kinds that you do not know.</summary>
    public readonly struct GameEvent
    {
        internal GameEvent(in View view, in FudaEvent raw)
        {
            (Kind, Card) = ((EventKind)raw.kind, new Card(view.Rules, raw.card));
            (Place, Value) = (new Place(view.Rules, raw.zone, raw.seat), new Value(view, raw.value));
            (OldHandle, NewHandle) = (raw.old_handle, raw.new_handle);
        }

        /// <summary>What happened, which says what the other properties hold.</summary>
        public EventKind Kind { get; }
        /// <summary>The card just afterwards, with its face if the view could see that just before or after.</summary>
        public Card Card { get; }
        /// <summary>
        /// A handle that has lapsed, or 0. A card that goes into a hidden hand becomes its last back, and the last
        /// back becomes any card that comes out. <see cref="Card"/> has whichever handle is not a back's.
        /// </summary>
        public int OldHandle { get; }
        /// <summary>What the view now calls that card, or 0.</summary>
        public int NewHandle { get; }
        /// <summary>Where a card moved from, or what was shuffled.</summary>
        public Place Place { get; }
        /// <summary>The message that was said, the cause of a move, or the rule card that started.</summary>
        public Value Value { get; }
    }
}
