using System;
using System.Collections.Generic;
using Fuda.Interop;

namespace Fuda
{
    /// <summary>
    /// Where a <see cref="View"/> reads: the engine, for a game as it is now, or a session's message, for one
    /// moment. Both give the same plain types, which own their data. Lists arrive empty.
    /// </summary>
    internal abstract class ViewSource
    {
        public Rules Rules;
        public int? Seat;
        /// <summary>Rises when the source is given to another body, which shows up the views that were kept.</summary>
        public long Use;

        public abstract FudaSeats ReadSeats();
        public abstract GameEvent ReadEvent();
        public abstract Prompt? ReadPrompt();
        /// <summary>Null for a place that the game does not have.</summary>
        public abstract int? CountCards(Place place);
        public abstract List<Card> ReadCards(Place place, int count, List<Card> into);
        public abstract List<Face> ReadSomewhereIn(Place place, int count, List<Face> into);
        public abstract Card? ReadCard(int handle);
        public abstract Value ReadEntry(string key, int owner);
        public abstract Value ReadAttribute(Face face, string key);
        public abstract Value ReadOption(string key);
        public abstract List<Named> ReadModules(List<Named> into);
        public abstract List<Happening> ReadHappenings(List<Happening> into);
        public abstract List<Link> ReadChain(FudaChainPart part, List<Link> into);
        public abstract List<Card> ReadTargets(in Link link, List<Card> into);
        /// <summary>Null if the answer is legal.</summary>
        public abstract Refusal? Check(in Prompt prompt, Answer answer);

        /// <summary>This, for what only the engine can work out.</summary>
        public EngineView Engine(string otherwise) =>
            this as EngineView ?? throw new NotSupportedException($"This came in a message, which has no engine behind it: {otherwise}.");
    }
}
