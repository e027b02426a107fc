using System;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>A shared zone, or one seat's part of a zone that each seat has.</summary>
    public readonly struct Place : IEquatable<Place>
    {
        internal Place(Zone zone, int? seat) => (Zone, Seat) = (zone, seat);
        internal Place(Rules rules, int zone, int seat) : this(rules.Zones.OrNull(zone), Optional(seat)) { }

        /// <summary>Null if this is no place, as in an event that has none.</summary>
        public Zone Zone { get; }
        /// <summary>Whose part it is, or null for a shared zone.</summary>
        public int? Seat { get; }

        internal int Owner => Seat ?? None;
        internal int ZoneIn(Rules rules) => (Zone ?? throw new ArgumentException("That is no place.")).IdIn(rules);

        /// <summary>A shared zone.</summary>
        public static implicit operator Place(Zone shared) => new(shared, null);
        /// <summary>Whether the zone and the seat are the same.</summary>
        public static bool operator ==(Place a, Place b) => a.Equals(b);
        /// <summary>Whether the zone or the seat differs.</summary>
        public static bool operator !=(Place a, Place b) => !a.Equals(b);
        /// <inheritdoc/>
        public bool Equals(Place other) => Zone == other.Zone && Seat == other.Seat;
        /// <inheritdoc/>
        public override bool Equals(object other) => other is Place place && Equals(place);
        /// <inheritdoc/>
        public override int GetHashCode() => (Zone?.Id ?? None) * 32 + Owner;
        /// <summary>As in a record: <c>deck</c>, <c>hand[0]</c>.</summary>
        public override string ToString() => Seat == null ? $"{Zone}" : $"{Zone}[{Seat}]";
    }

    /// <summary>A card as a view showed it when it was read. Two are equal if they have the same handle.</summary>
    public readonly struct Card : IEquatable<Card>
    {
        /// <summary>Its entries, if it came in a message.</summary>
        internal readonly Fact[] Facts;

        internal Card(int handle, Place place, bool isFaceUp, Face face, Face remembered, Fact[] facts = null) =>
            (Handle, Place, IsFaceUp, Face, Remembered, Facts) = (handle, place, isFaceUp, face, remembered, facts);

        internal Card(Rules rules, in FudaCard raw)
            : this(raw.handle, new Place(rules, raw.zone, raw.seat), raw.face_up != 0,
                rules.Faces.OrNull(raw.face), rules.Faces.OrNull(raw.remembered)) { }

        /// <summary>
        /// What its view calls it, for as long as that can follow it: see <see cref="GameEvent.OldHandle"/>. The cards
        /// of a hidden hand are backs, whose handles only count them.
        /// </summary>
        public int Handle { get; }
        /// <summary>False if this is no card, as in an event that has none.</summary>
        public bool Exists => Handle != 0;
        /// <summary>Where it lies.</summary>
        public Place Place { get; }
        /// <summary>Whether it lies face up.</summary>
        public bool IsFaceUp { get; }
        /// <summary>What to draw, or null if the view cannot see it now.</summary>
        public Face Face { get; }
        /// <summary>Its face, if that has been seen and a perfect memory could have followed it since. A back has none.</summary>
        public Face Remembered { get; }

        /// <summary>Whether they have the same handle.</summary>
        public static bool operator ==(Card a, Card b) => a.Equals(b);
        /// <summary>Whether their handles differ.</summary>
        public static bool operator !=(Card a, Card b) => !a.Equals(b);
        /// <inheritdoc/>
        public bool Equals(Card other) => Handle == other.Handle;
        /// <inheritdoc/>
        public override bool Equals(object other) => other is Card card && Equals(card);
        /// <inheritdoc/>
        public override int GetHashCode() => Handle;
        /// <summary>Its face's key, or <c>??</c>.</summary>
        public override string ToString() => Face?.Key ?? "??";
    }

    /// <summary>A set of seats.</summary>
    public readonly struct Seats
    {
        /// <summary>The set with a bit for each seat.</summary>
        public Seats(int bits) => Bits = bits;

        /// <summary>A bit for each seat.</summary>
        public int Bits { get; }
        /// <summary>Whether it has no seat.</summary>
        public bool IsEmpty => Bits == 0;

        /// <summary>One seat.</summary>
        public static Seats Of(int seat) => default(Seats).With(seat);

        /// <summary>This set and one seat more.</summary>
        public Seats With(int seat) =>
            IsSeat(seat) ? new Seats(Bits | 1 << seat) : throw new ArgumentOutOfRangeException(nameof(seat));

        /// <summary>Whether a seat is in it.</summary>
        public bool Contains(int seat) => IsSeat(seat) && (Bits >> seat & 1) != 0;

        private static bool IsSeat(int seat) => (uint)seat < Native.FUDA_MAX_SEATS;
    }
}
