using System;
using System.Collections.Generic;
using Fuda.Interop;

namespace Fuda
{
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
    public struct Refusal
    {
        /// <summary>What to tell the player. If the words are the engine's and not the game's, its key is empty.</summary>
        public Value Text { get; internal set; }
        /// <summary>What is wrong.</summary>
        public Reason Reason { get; internal set; }
        /// <summary>With <see cref="Max"/>, the range of a count or a number that was wrong.</summary>
        public int Min { get; internal set; }
        /// <summary>The end of that range.</summary>
        public int Max { get; internal set; }
    }
}
