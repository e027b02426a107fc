using System;
using System.Collections.Generic;

namespace Fuda
{
    /// <summary>Something that happened, as far as a view may know. It is yours to keep. Pass over kinds that you do not know.</summary>
    public struct GameEvent
    {
        internal Place[] RelistedPlaces;

        /// <summary>What happened, which says what the other properties hold.</summary>
        public EventKind Kind { get; internal set; }
        /// <summary>The card just afterwards, with its face if the view could see that just before or after.</summary>
        public Card Card { get; internal set; }
        /// <summary>
        /// A handle that has lapsed, or 0. A card that goes into a hidden hand becomes its last back, and the last
        /// back becomes any card that comes out. <see cref="Card"/> has whichever handle is not a back's.
        /// </summary>
        public int OldHandle { get; internal set; }
        /// <summary>What the view now calls that card, or 0.</summary>
        public int NewHandle { get; internal set; }
        /// <summary>Where the card was among its place's cards, from 0, if the view may know.</summary>
        public int? OldPosition { get; internal set; }
        /// <summary>Where it is now, likewise. With none, it goes after the last back.</summary>
        public int? NewPosition { get; internal set; }
        /// <summary>Where a card moved from, or what was shuffled.</summary>
        public Place Place { get; internal set; }
        /// <summary>The message that was said, the cause of a move, the rule card that started, or the new value or score.</summary>
        public Value Value { get; internal set; }

        /// <summary>From a session: the entry that has changed. It is a seat's, a card's or the game's.</summary>
        public Entry Entry { get; internal set; }
        /// <summary>From a session: whose entry or score has changed, or who has resigned or timed out.</summary>
        public int? Seat { get; internal set; }
        /// <summary>From a session: its line in a log, or null if it needs none.</summary>
        public string News { get; internal set; }
        /// <summary>From a session: the places whose other cards have changed their order or their handles.</summary>
        public readonly IReadOnlyList<Place> Relisted => RelistedPlaces ?? Array.Empty<Place>();
    }
}
