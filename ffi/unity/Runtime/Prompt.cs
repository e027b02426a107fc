using System;
using System.Collections.Generic;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>A question to one seat, with all that it offers. It is yours to keep.</summary>
    public struct Prompt
    {
        internal List<Card> Cards;
        internal List<Choice> Choices;

        /// <summary>The view of the seat that is asked.</summary>
        public View View { get; internal set; }
        /// <summary>A message, or none if the game does not word it.</summary>
        public Value Question { get; internal set; }
        /// <summary>Its form.</summary>
        public PromptKind Kind { get; internal set; }
        /// <summary>Who is asked.</summary>
        public int Seat { get; internal set; }
        /// <summary>The fewest cards, or the lowest number.</summary>
        public int Min { get; internal set; }
        /// <summary>The most cards, or the highest number.</summary>
        public int Max { get; internal set; }
        /// <summary>
        /// Whether its only answer is a pass or the like, and the seat is asked only so that the others cannot tell.
        /// Give <c>Nth(0)</c> for it, unless another person could tell.
        /// </summary>
        public bool IsFormality { get; internal set; }
        /// <summary>From a session with a time limit: how long the seat had left when this was sent.</summary>
        public TimeSpan? TimeLeft { get; internal set; }

        /// <summary>The cards to pick from or to put in order. Other kinds of prompt have none.</summary>
        public readonly List<Card> GetCards(List<Card> into = null) => Fill(Reuse(into), Cards);

        /// <summary>The choices or combinations on offer, in the order in which to list them. Other kinds of prompt have none.</summary>
        public readonly List<Choice> GetChoices(List<Choice> into = null) => Fill(Reuse(into), Choices);

        /// <summary>How many legal answers there are, or <see cref="ulong.MaxValue"/> if more.</summary>
        public readonly ulong Count() => LegalAnswers.Count(this);

        /// <summary>The legal answer at an index below <see cref="Count"/>.</summary>
        public readonly Answer Nth(ulong index) =>
            index < Count() ? LegalAnswers.Nth(this, index) : throw new FudaException(Status.OutOfRange, $"the prompt has no answer {index}");

        /// <summary>
        /// Judges an answer without giving it, as for a button that may be greyed out. A <see cref="Game"/> judges by
        /// what the seat is asked now, and in the rules' own words; a session sends those only once it has refused.
        /// </summary>
        public readonly bool Check(Answer answer, out Refusal refusal)
        {
            var found = View.Source.Check(this, answer);
            refusal = found.GetValueOrDefault();
            return found == null;
        }

        /// <summary>For a game's open prompt: a random legal answer.</summary>
        public readonly Answer Sample(Rng rng) => View.Source.Engine("give Nth a random index").Sample(rng);

        /// <summary>For a game's open prompt: the answer that takes what this one names in <see cref="Game.AllSeeingView"/>, even in a hidden hand.</summary>
        public readonly Answer FromAllSeeing(Answer answer) => View.Source.Engine("use the seat's own handles").Translate(answer, false);

        /// <summary>The reverse of <see cref="FromAllSeeing"/>. It shows what a blind pick takes, so keep it from the players.</summary>
        public readonly Answer ToAllSeeing(Answer answer) => View.Source.Engine("use the seat's own handles").Translate(answer, true);
    }

    /// <summary>One thing that a prompt offers.</summary>
    public struct Choice
    {
        /// <summary>What it is: a message, with its key and arguments.</summary>
        public Value Text { get; internal set; }
        /// <summary>Its position among the choices, by which an answer names it.</summary>
        public int Index { get; internal set; }
        /// <summary>Whether a number from <see cref="Min"/> to <see cref="Max"/> goes with it, as with a raise.</summary>
        public bool HasNumber { get; internal set; }
        /// <summary>The lowest number that can go with it.</summary>
        public int Min { get; internal set; }
        /// <summary>The highest number that can go with it.</summary>
        public int Max { get; internal set; }
    }
}
