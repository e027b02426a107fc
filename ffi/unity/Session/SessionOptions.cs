using System;
using System.Collections.Generic;
using Fuda.Interop;

namespace Fuda
{
    /// <summary>Who plays, and by what customs. The default suits people who each have their own screen.</summary>
    public sealed class SessionOptions
    {
        /// <summary>
        /// Who sits where: <c>human</c>, or a bot's name such as <c>default</c> or <c>search:100</c>. A list that is short of the
        /// seats and has no <c>human</c> names the opponents of a person in seat 0. With none, a game with hidden hands
        /// seats one person against its usual bot, and any other game only people.
        /// </summary>
        public List<string> Players { get; } = new();
        /// <summary>What to call each seat, in order. One with no name is "Player 2".</summary>
        public List<string> Names { get; } = new();
        /// <summary>The language of the streams, such as <c>"ja"</c>. Null is English, if the game has it.</summary>
        public string Language { get; set; }
        /// <summary>Whose answers a person may take back.</summary>
        public UndoPolicy Undo { get; set; }
        /// <summary>How long people have for each ask. The usual bot then answers for them.</summary>
        public TimeSpan? TimeLimit { get; set; }
        /// <summary>How long a bot may think before it gives its best answer so far.</summary>
        public TimeSpan? ThinkLimit { get; set; }
        /// <summary>Whether there is a <see cref="EventKind.Started"/> event for each rule card, which may give secrets away.</summary>
        public bool Trace { get; set; }

        internal unsafe FudaSessionOptions ToNative(CStrings strings) => new()
        {
            players = strings.Of(Players),
            player_count = (nuint)Players.Count,
            names = strings.Of(Names),
            name_count = (nuint)Names.Count,
            language = strings.Of(Language),
            undo = (int)Undo,
            time_limit = Milliseconds(TimeLimit, nameof(TimeLimit)),
            think_limit = Milliseconds(ThinkLimit, nameof(ThinkLimit)),
            trace = Marshalling.Bit(Trace),
        };

        /// <summary>To the library, 0 is no limit.</summary>
        private static uint Milliseconds(TimeSpan? limit, string name) => limit?.TotalMilliseconds switch
        {
            null => 0,
            > 0 and <= uint.MaxValue and var milliseconds => (uint)Math.Ceiling(milliseconds),
            _ => throw new ArgumentOutOfRangeException(name, "A limit must be above zero and below 49 days; null is none."),
        };
    }

    /// <summary>
    /// Whose answers a person may take back. Whatever the policy, a resignation and a time-out stand, and so between
    /// people does an answer after which anyone may have learnt something.
    /// </summary>
    public enum UndoPolicy
    {
        /// <summary>Their own last one, until another person has answered.</summary>
        Own = 0,
        /// <summary>The last one of any person: for people at one screen.</summary>
        Anyones = 1,
        /// <summary>None.</summary>
        Never = 2,
    }
}
