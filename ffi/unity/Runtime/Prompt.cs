using System;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>A question to one seat. Its methods work until it has been answered.</summary>
    public readonly unsafe struct Prompt
    {
        internal Prompt(in View view, in FudaPrompt raw) =>
            (View, Question, Kind, Seat, Min, Max, IsFormality) =
                (view, new Value(view, raw.question), (PromptKind)raw.kind, raw.seat, raw.min, raw.max, raw.is_formality != 0);

        /// <summary>The view of the seat that is asked.</summary>
        public View View { get; }
        /// <summary>A message, or none if the game does not word it.</summary>
        public Value Question { get; }
        /// <summary>Its form.</summary>
        public PromptKind Kind { get; }
        /// <summary>Who is asked.</summary>
        public int Seat { get; }
        /// <summary>The fewest cards, or the lowest number.</summary>
        public int Min { get; }
        /// <summary>The most cards, or the highest number.</summary>
        public int Max { get; }
        /// <summary>
        /// Whether its only answer is a pass or the like, and the seat is asked only so that the others cannot tell.
        /// Give <c>Nth(0)</c> for it, unless another person could tell.
        /// </summary>
        public bool IsFormality { get; }

        /// <summary>The cards to pick from or to put in order. Other kinds of prompt have none.</summary>
        public List<Card> GetCards(List<Card> into = null)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            nuint count;
            Native.fuda_prompt_cards(&view, null, 0, &count).Check();
            var cards = stackalloc FudaCard[(int)count];
            Native.fuda_prompt_cards(&view, cards, count, &count).Check();
            return Card.List(View.Rules, cards, count, into);
        }

        /// <summary>The choices or combinations on offer. Other kinds of prompt have none.</summary>
        public List<Choice> GetChoices(List<Choice> into = null)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            FudaError error;
            nuint count;
            Native.fuda_prompt_choices(&view, 0, null, 0, &count, &error).Check(&error);
            using var scratch = new Scratch(count, sizeof(FudaChoice));
            var choices = (FudaChoice*)scratch.Memory;
            Native.fuda_prompt_choices(&view, 0, choices, count, &count, &error).Check(&error);
            into = Reuse(into);
            for (nuint i = 0; i < count; i++) into.Add(new Choice(View, choices[i]));
            return into;
        }

        /// <summary>How many legal answers there are, or <see cref="ulong.MaxValue"/> if more.</summary>
        public ulong Count()
        {
            using var lease = View.Lease();
            var view = View.Raw;
            FudaError error;
            ulong count;
            Native.fuda_prompt_count(&view, &count, &error).Check(&error);
            return count;
        }

        /// <summary>The legal answer at an index below <see cref="Count"/>.</summary>
        public Answer Nth(ulong index)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            FudaError error;
            Answer answer;
            Native.fuda_prompt_nth(&view, index, &answer.Raw, &error).Check(&error);
            return answer;
        }

        /// <summary>A random legal answer.</summary>
        public Answer Sample(Rng rng)
        {
            using Lease lease = View.Lease(), generator = rng.Block.Lease();
            var view = View.Raw;
            FudaError error;
            Answer answer;
            Native.fuda_prompt_sample(&view, generator.Rng, &answer.Raw, &error).Check(&error);
            return answer;
        }

        /// <summary>Judges an answer without giving it, as for a button that may be greyed out.</summary>
        public bool Check(Answer answer, out Refusal refusal)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            FudaRefusal raw;
            return Refusal.Judge(Native.fuda_prompt_check(&view, &answer.Raw, &raw), View, &raw, out refusal);
        }

        /// <summary>The answer by which the seat takes what this one names in <see cref="Game.AllSeeingView"/>, even in a hidden hand.</summary>
        public Answer FromAllSeeing(Answer answer)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            Answer translated;
            Native.fuda_prompt_from_all_seeing(&view, &answer.Raw, &translated.Raw).Check();
            return translated;
        }

        /// <summary>The reverse of <see cref="FromAllSeeing"/>. It shows what a blind pick takes, so keep it from the players.</summary>
        public Answer ToAllSeeing(Answer answer)
        {
            using var lease = View.Lease();
            var view = View.Raw;
            Answer translated;
            Native.fuda_prompt_to_all_seeing(&view, &answer.Raw, &translated.Raw).Check();
            return translated;
        }
    }

    /// <summary>One thing that a prompt offers.</summary>
    public readonly struct Choice
    {
        internal Choice(in View view, in FudaChoice raw) =>
            (Text, Index, HasNumber, Min, Max) = (new Value(view, raw.text), raw.index, raw.has_number != 0, raw.min, raw.max);

        /// <summary>What it is: a message, with its key and arguments.</summary>
        public Value Text { get; }
        /// <summary>Its position among the choices, by which an answer names it.</summary>
        public int Index { get; }
        /// <summary>Whether a number from <see cref="Min"/> to <see cref="Max"/> goes with it, as with a raise.</summary>
        public bool HasNumber { get; }
        /// <summary>The lowest number that can go with it.</summary>
        public int Min { get; }
        /// <summary>The highest number that can go with it.</summary>
        public int Max { get; }
    }

    /// <summary>What a seat says to a prompt.</summary>
    public unsafe struct Answer
    {
        internal FudaAnswer Raw;

        /// <summary>Its form.</summary>
        public readonly AnswerKind Kind => (AnswerKind)Raw.kind;
        /// <summary>The index of the choice.</summary>
        public readonly int Choice => Raw.choice;
        /// <summary>The number, alone or with a choice.</summary>
        public readonly int Number => Raw.number;
        /// <summary>How many cards it names.</summary>
        public readonly int CardCount => Raw.count;

        /// <summary>The handle of one of the cards that it names.</summary>
        public readonly int GetHandle(int index) =>
            index >= 0 && index < Raw.count ? Raw.cards[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>One card.</summary>
        public static Answer Pick(Card card)
        {
            var answer = Of(AnswerKind.Cards, count: 1);
            answer.Raw.cards[0] = card.Handle;
            return answer;
        }

        /// <summary>Several cards, an order or a combination.</summary>
        public static Answer Pick(IReadOnlyList<Card> cards)
        {
            if ((nuint)cards.Count > Native.FUDA_MAX_ANSWER_CARDS)
                throw new ArgumentException($"An answer can name {Native.FUDA_MAX_ANSWER_CARDS} cards at most.", nameof(cards));
            var answer = Of(AnswerKind.Cards, count: cards.Count);
            for (var i = 0; i < answer.Raw.count; i++) answer.Raw.cards[i] = cards[i].Handle;
            return answer;
        }

        /// <summary>A choice, with its lowest number unless another is given.</summary>
        public static Answer Choose(in Choice choice, int? number = null) =>
            Choose(choice.Index, number ?? (choice.HasNumber ? choice.Min : 0));

        /// <summary>The choice at an index, with its number if it takes one.</summary>
        public static Answer Choose(int index, int number = 0) => Of(AnswerKind.Choice, index, number);
        /// <summary>A number.</summary>
        public static Answer OfNumber(int number) => Of(AnswerKind.Number, number: number);

        private static Answer Of(AnswerKind kind, int choice = 0, int number = 0, int count = 0) =>
            new() { Raw = new FudaAnswer { kind = (int)kind, choice = choice, number = number, count = count } };
    }

    /// <summary>Why an answer was refused.</summary>
    public readonly struct Refusal
    {
        internal Refusal(in View view, in FudaRefusal raw) =>
            (Text, Reason, Min, Max) = (new Value(view, raw.text), (Reason)raw.reason, raw.min, raw.max);

        /// <summary>What to tell the player. If the words are the engine's and not the game's, its key is empty.</summary>
        public Value Text { get; }
        /// <summary>What is wrong.</summary>
        public Reason Reason { get; }
        /// <summary>With <see cref="Max"/>, the range of a count or a number that was wrong.</summary>
        public int Min { get; }
        /// <summary>The end of that range.</summary>
        public int Max { get; }

        internal static unsafe bool Judge(FudaStatus status, in View view, FudaRefusal* raw, out Refusal refusal)
        {
            var isRefused = status is FudaStatus.FudaErrorRefused or FudaStatus.FudaErrorOutOfTurn;
            if (!isRefused) status.Check();
            refusal = isRefused ? new Refusal(view, *raw) : default;
            return !isRefused;
        }
    }
}
