using System;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A game as one seat may see it. One from a session's client shows one moment, and is yours to keep. One from
    /// a <see cref="Game"/> always shows that as it is now, for as long as it lives. What you read from either never
    /// changes. A method that takes a list <c>into</c> empties and fills it, and then makes no garbage.
    /// </summary>
    public readonly struct View
    {
        private readonly ViewSource source;
        private readonly long use;

        internal View(ViewSource source) => (this.source, use, Rules) = (source, source.Use, source.Rules);

        /// <summary>The rules of its game, which list its zones and faces.</summary>
        public Rules Rules { get; }
        /// <summary>Whose view it is. Null for a spectator's and for the all-seeing one.</summary>
        public int? Seat => source?.Seat;
        /// <summary>The number of seats.</summary>
        public int SeatCount => Source.ReadSeats().count;
        /// <summary>The seats that have been asked and have not answered.</summary>
        public Seats Waiting => new(Source.ReadSeats().waiting);
        /// <summary>The event that it has just seen, if any.</summary>
        public GameEvent Event => Source.ReadEvent();
        /// <summary>For a game's view: whether the link that started to resolve last is part of an endless mandatory loop.</summary>
        public bool IsLooping => Source.Engine("ask the host").IsLooping();

        internal ViewSource Source => source?.Use == use ? source : throw new InvalidOperationException(
            source == null ? "This does not come from a game." : "A table cannot be used once its body has returned.");

        /// <summary>A seat's score so far.</summary>
        public unsafe int GetScore(int seat)
        {
            var seats = Source.ReadSeats();
            return seat >= 0 && seat < seats.count ? seats.scores[seat] : throw new ArgumentOutOfRangeException(nameof(seat));
        }

        /// <summary>What this view's seat is being asked, if anything.</summary>
        public bool TryGetPrompt(out Prompt prompt) => Has(Source.ReadPrompt(), out prompt);

        /// <summary>A zone's cards from the bottom up, or sorted if the zone says so. A hidden hand gives its backs first.</summary>
        public List<Card> GetCards(Place place, List<Card> into = null) => Source.ReadCards(place, CountCards(place), Reuse(into));

        /// <summary>How many cards lie in a place.</summary>
        public int CountCards(Place place) => Source.CountCards(place) ?? throw new FudaException(Status.OutOfRange,
            $"the game has no place `{place}`: the zone is {(place.Zone.IsPerSeat ? "per seat" : "shared")}");

        /// <summary>
        /// The faces that this view remembers among the backs of a hidden hand. It keeps them through a shuffle of
        /// the hand, and loses them all when a card leaves it unseen.
        /// </summary>
        public List<Face> GetSomewhereIn(Place place, List<Face> into = null) => Source.ReadSomewhereIn(place, CountCards(place), Reuse(into));

        /// <summary>A card as it lies. False if the handle lapsed before the current event, or was never this view's.</summary>
        public bool TryGetCard(int handle, out Card card) => Has(Source.ReadCard(handle), out card);

        /// <summary>An entry of the dictionary. One that this view may not read throws.</summary>
        public Value GetEntry(string key) => Source.ReadEntry(key, None);
        /// <summary>An entry that each seat has.</summary>
        public Value GetEntry(string key, int seat) => Source.ReadEntry(key, seat);
        /// <summary>An entry that each card has. For a card that this view has lost track of, it throws.</summary>
        public Value GetEntry(string key, Card card) => Source.ReadEntry(key, card.Handle);
        /// <summary>An attribute of a face.</summary>
        public Value GetAttribute(Face face, string key) => Source.ReadAttribute(face, key);
        /// <summary>An option's value in this game.</summary>
        public Value GetOption(string key) => Source.ReadOption(key);
        /// <summary>The modules that are on, in order of priority.</summary>
        public List<Named> GetModules(List<Named> into = null) => Source.ReadModules(Reuse(into));

        /// <summary>What has happened lately, oldest first. In a game with no chain, this and the next three are empty.</summary>
        public List<Happening> GetHappenings(List<Happening> into = null) => Source.ReadHappenings(Reuse(into));
        /// <summary>The links, from the first, which resolves last.</summary>
        public List<Link> GetLinks(List<Link> into = null) => Source.ReadChain(FudaChainPart.Links, Reuse(into));
        /// <summary>The triggers that wait and those that have missed the timing, of cards that this view knows.</summary>
        public List<Link> GetTriggers(List<Link> into = null) => Source.ReadChain(FudaChainPart.Triggers, Reuse(into));
        /// <summary>The lasting effects that are in force.</summary>
        public List<Link> GetLasting(List<Link> into = null) => Source.ReadChain(FudaChainPart.Lasting, Reuse(into));
        /// <summary>The targets that have not left their zones, of a link that was read since the chain last changed.</summary>
        public List<Card> GetTargets(in Link link, List<Card> into = null) => Source.ReadTargets(link, Reuse(into));

        /// <summary>For a game's view: why its seat cannot use a card now. Null if it can, or if the game does not say.</summary>
        public Refusal? Why(Card card) => Source.Engine("use Client.AskWhy").Why(card);

        private static bool Has<T>(T? found, out T value) where T : struct
        {
            value = found.GetValueOrDefault();
            return found != null;
        }
    }
}
