using System;
using System.Collections.Generic;

namespace Fuda
{
    /// <summary>
    /// Counts, numbers and checks a prompt's legal answers from what it offers, so that this needs no engine. Picks go by
    /// size, and picks and orders then by the positions of their cards. Counts stop at <see cref="ulong.MaxValue"/>.
    /// </summary>
    internal static class LegalAnswers
    {
        public static ulong Count(in Prompt prompt)
        {
            if (prompt.Kind == PromptKind.Number) return Width(prompt.Min, prompt.Max);
            if (prompt.Kind == PromptKind.Order) return Factorial(prompt.Cards.Count);
            decimal count = 0;
            if (prompt.Kind == PromptKind.Cards)
                for (var size = prompt.Min; size <= Math.Min(prompt.Max, prompt.Cards.Count); size++) count += Binomial(prompt.Cards.Count, size);
            for (var i = 0; i < prompt.Choices?.Count; i++) count += Width(prompt.Choices[i].Min, prompt.Choices[i].Max);
            return Saturate(count);
        }

        /// <summary>For an index below the count.</summary>
        public static Answer Nth(in Prompt prompt, ulong index)
        {
            // Whether the answer lies beyond so many more, which are then counted off.
            bool Passes(ulong ways)
            {
                if (index < ways) return false;
                index -= ways;
                return true;
            }

            if (prompt.Kind == PromptKind.Number) return Answer.OfNumber((int)(prompt.Min + (long)index));
            foreach (var choice in prompt.Choices)
                if (!Passes(Width(choice.Min, choice.Max))) return Answer.Choose(choice.Index, (int)(choice.Min + (long)index));
            var (left, taken) = (new List<Card>(prompt.Cards), new List<Card>());
            var (size, isOrder) = (prompt.Min, prompt.Kind == PromptKind.Order);
            while (!isOrder && Passes(Binomial(left.Count, size))) size++;
            while (taken.Count < size)
            {
                var at = 0;
                while (Passes(isOrder ? Factorial(left.Count - 1) : Binomial(left.Count - at - 1, size - taken.Count - 1))) at++;
                taken.Add(left[at]);
                if (isOrder) left.RemoveAt(at);
                else left.RemoveRange(0, at + 1);
            }
            return Answer.Pick(taken);
        }

        /// <summary>What is wrong with an answer, still without words, or null.</summary>
        public static Refusal? Check(in Prompt prompt, in Answer answer)
        {
            for (var i = 0; i < answer.CardCount; i++)
                if (PositionIn(answer, answer.GetHandle(i)) < i) return new Refusal { Reason = Reason.Repeated };
            switch (prompt.Kind, answer.Kind)
            {
                case (PromptKind.Number, AnswerKind.Number):
                    return Within(Reason.OutOfRange, answer.Number, prompt.Min, prompt.Max);
                case (PromptKind.Cards or PromptKind.Order, AnswerKind.Cards):
                    var offered = 0;
                    foreach (var card in prompt.Cards) offered += PositionIn(answer, card.Handle) < 0 ? 0 : 1;
                    if (offered == answer.CardCount) return Within(Reason.WrongCount, offered, prompt.Min, prompt.Max);
                    break;
                case (PromptKind.Choice or PromptKind.Combination, AnswerKind.Choice):
                    foreach (var choice in prompt.Choices)
                        if (choice.Index == answer.Choice)
                            return choice.HasNumber ? Within(Reason.OutOfRange, answer.Number, choice.Min, choice.Max) : null;
                    break;
                case (PromptKind.Combination, AnswerKind.Cards):
                    foreach (var choice in prompt.Choices)
                        if (choice.Text.Count > 0 && Names(answer, choice.Text[0], prompt.View)) return null;
                    break;
                default:
                    return new Refusal { Reason = Reason.WrongKind };
            }
            return new Refusal { Reason = Reason.NotOffered };
        }

        private static Refusal? Within(Reason otherwise, int number, int min, int max) =>
            number >= min && number <= max ? null : new Refusal { Reason = otherwise, Min = min, Max = max };

        private static int PositionIn(in Answer answer, int handle)
        {
            for (var i = 0; i < answer.CardCount; i++)
                if (answer.GetHandle(i) == handle) return i;
            return -1;
        }

        /// <summary>Whether an answer has the cards of a set, or cards just like them: a game need not offer both of two equal cards.</summary>
        private static bool Names(in Answer answer, in Value set, in View view)
        {
            if (set.Kind != ValueKind.Cards || set.Count != answer.CardCount) return false;
            for (var i = 0; i < set.Count; i++)
            {
                view.TryGetCard(set.Items[i].Card.Handle, out var card);
                var surplus = 0;
                for (var j = 0; j < set.Count; j++)
                {
                    if (view.TryGetCard(set.Items[j].Card.Handle, out var offered) && AreAlike(card, offered)) surplus++;
                    if (view.TryGetCard(answer.GetHandle(j), out var named) && AreAlike(card, named)) surplus--;
                }
                if (surplus != 0) return false;
            }
            return true;
        }

        private static bool AreAlike(in Card a, in Card b)
        {
            if (a == b) return true;
            if ((a.Place, a.Face, a.IsFaceUp) != (b.Place, b.Face, b.IsFaceUp)) return false;
            // Of the cards that a seat does not see, only a hand's backs cannot be told apart.
            if (a.Face == null) return a.Place.Zone.Layout == Layout.Hand;
            foreach (var fact in a.Facts)
                if (Fact.Find(b.Facts, fact.Name, null) is not Value other || !AreAlike(fact.Value, other)) return false;
            return true;
        }

        private static bool AreAlike(in Value a, in Value b)
        {
            var isSame = (a.Kind, a.Key, a.Number, a.Card, a.Place, a.Count) == (b.Kind, b.Key, b.Number, b.Card, b.Place, b.Count);
            for (var i = 0; isSame && i < a.Count; i++) isSame = AreAlike(a.Items[i], b.Items[i]);
            return isSame;
        }

        private static ulong Width(int min, int max) => (ulong)Math.Max((long)max - min + 1, 0);
        private static ulong Saturate(decimal count) => (ulong)Math.Min(count, ulong.MaxValue);

        private static ulong Factorial(int n)
        {
            ulong product = 1;
            for (var i = 2; i <= n; i++) product = Saturate((decimal)product * i);
            return product;
        }

        private static ulong Binomial(int n, int k)
        {
            var ways = k >= 0 && k <= n ? 1ul : 0;
            for (var i = 0; i < Math.Min(k, n - k) && ways < ulong.MaxValue; i++) ways = Saturate((decimal)ways * (n - i) / (i + 1));
            return ways;
        }
    }
}
