using System;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A game as a rule card in C# sees it: all of it, and open to change. It is good only until the body
    /// returns. Arguments and results are words: a number, a seat, an enum's position, a face's ID, 0 or 1 for a
    /// Boolean, or what <see cref="WordOf(Card)"/> gives. fuda.h tells how wider values are laid out.
    /// </summary>
    public readonly unsafe partial struct Table
    {
        private readonly BodyContext context;
        private readonly long use;

        internal Table(BodyContext context) => (this.context, use) = (context, context.View.Use);

        /// <summary>The rules of its game.</summary>
        public Rules Rules => RequireOpen().View.Rules;
        private FudaTable* Raw => RequireOpen().Table;

        /// <summary>The all-seeing view. The game's own views cannot be read while a body runs.</summary>
        public View View => new(RequireOpen().View);

        /// <summary>One of the body's arguments, by its position.</summary>
        public Value GetArgument(int index)
        {
            FudaValue value;
            Native.fuda_table_argument(Raw, index, &value).Check();
            return Rules.Values.Read(&value);
        }

        /// <summary>Sets a function's result, which replaces the arguments. A function that ends without its result faults.</summary>
        public void SetResult(int word) => Native.fuda_table_set_result(Raw, &word, 1).Check();

        /// <summary>Sets a result that is wider than a word.</summary>
        public void SetResult(ReadOnlySpan<int> words)
        {
            fixed (int* raw = &words.Start()) Native.fuda_table_set_result(Raw, raw, (nuint)words.Length).Check();
        }

        /// <summary>Asks once the body has returned. A body cannot wait, so it is called again when the answer is in.</summary>
        public void Ask(Question question)
        {
            using var strings = new CStrings();
            var handles = Handles(question.Offered);
            fixed (int* cards = handles)
            {
                var raw = new FudaQuestion
                {
                    cards = cards,
                    choices = question.Messages == null ? null : strings.Of(question.Messages),
                    saying = strings.Of(question.Saying),
                    refusing = strings.Of(question.Refusing),
                    reason = strings.Of(question.Reason),
                    count = (nuint)(question.Messages?.Count ?? handles.Length),
                    kind = (int)question.Kind,
                    seat = question.Seat,
                    min = question.Min,
                    max = question.Max,
                    tag = (uint)question.Tag,
                };
                Native.fuda_table_ask(Raw, &raw).Check();
            }
        }

        /// <summary>The answer to the body's question, and that question's tag. False on the body's first call.</summary>
        public bool TryGetAnswer(out Answer answer, out int tag)
        {
            Answer given;
            uint raw;
            Native.fuda_table_answer(Raw, &raw, &given.Raw).Check();
            (answer, tag) = (given, (int)raw);
            return given.Kind != AnswerKind.None;
        }

        /// <summary>In a body that is a question's <see cref="Question.Reason"/>: refuses the answer with this message.</summary>
        public void Refuse(string message)
        {
            var key = new CKey(message);
            Native.fuda_table_refuse(Raw, key.Bytes).Check(message);
        }

        /// <summary>A stored entry of one word.</summary>
        public int Get(string key, Owner owner = default)
        {
            var name = new CKey(key);
            int word;
            Native.fuda_table_get(Raw, name.Bytes, owner.Number, &word).Check(key);
            return word;
        }

        /// <summary>Sets a global stored entry of one word.</summary>
        public void Set(string key, int word) => Set(key, default, word);

        /// <summary>Sets a seat's or a card's stored entry of one word.</summary>
        public void Set(string key, Owner owner, int word)
        {
            var name = new CKey(key);
            Native.fuda_table_set(Raw, name.Bytes, owner.Number, word).Check(key);
        }

        /// <summary>A stored entry of any type.</summary>
        public int[] GetWords(string key, Owner owner = default)
        {
            var name = new CKey(key);
            nuint count;
            Native.fuda_table_words(Raw, name.Bytes, owner.Number, null, 0, &count).Check(key);
            var words = new int[count];
            fixed (int* raw = words) Native.fuda_table_words(Raw, name.Bytes, owner.Number, raw, count, &count).Check(key);
            return words;
        }

        /// <summary>Sets all the words of a stored entry of any type.</summary>
        public void SetWords(string key, Owner owner, ReadOnlySpan<int> words)
        {
            var name = new CKey(key);
            fixed (int* raw = &words.Start()) Native.fuda_table_set_words(Raw, name.Bytes, owner.Number, raw, (nuint)words.Length).Check(key);
        }

        /// <summary>The word that stands for a card. It stays good when a shuffle changes the card's handle.</summary>
        public int WordOf(Card card)
        {
            int word;
            Native.fuda_table_card_word(Raw, card.Handle, &word).Check();
            return word;
        }

        /// <summary>The word that stands for a place.</summary>
        public int WordOf(Place place)
        {
            int word;
            Native.fuda_table_place_word(Raw, place.ZoneIn(Rules), place.Owner, &word).Check();
            return word;
        }

        /// <summary>The words that stand for a set of cards.</summary>
        public int[] WordsOf(IReadOnlyList<Card> cards)
        {
            var handles = Handles(cards);
            var words = stackalloc int[16];
            nuint count;
            fixed (int* raw = handles) Native.fuda_table_cards_words(Raw, raw, (nuint)handles.Length, words, 16, &count).Check();
            return new Span<int>(words, (int)count).ToArray();
        }

        /// <summary>The card with this handle, such as one that an answer names.</summary>
        public Card GetCard(int handle) =>
            View.TryGetCard(handle, out var card) ? card : throw Failure(FudaStatus.FudaErrorStale, null);

        /// <summary>Makes a card on top of a zone.</summary>
        public Card AddCard(Place place, Face face)
        {
            int handle;
            Native.fuda_table_add_card(Raw, place.ZoneIn(Rules), place.Owner, Named.IdOf(face, Rules), &handle).Check();
            return GetCard(handle);
        }

        /// <summary>Moves a card. A cause is the position of a member of the game's <c>cause</c> enum.</summary>
        public void Move(Card card, Place to, int? cause = null, bool bottom = false, bool? faceUp = null)
        {
            var facing = faceUp switch { true => 1, false => -1, null => 0 };
            var how = new FudaMove { has_cause = Bit(cause != null), cause = cause ?? 0, bottom = Bit(bottom), facing = facing };
            Native.fuda_table_move(Raw, card.Handle, to.ZoneIn(Rules), to.Owner, &how).Check();
        }

        /// <summary>Moves the top card of one zone to another, if there is one.</summary>
        public Card? Draw(Place from, Place to)
        {
            int handle;
            Native.fuda_table_draw(Raw, from.ZoneIn(Rules), from.Owner, to.ZoneIn(Rules), to.Owner, &handle).Check();
            return handle == 0 ? null : GetCard(handle);
        }

        /// <summary>Takes a card out of the game.</summary>
        public void Destroy(Card card) => Native.fuda_table_destroy(Raw, card.Handle).Check();
        /// <summary>Turns a card face up or face down.</summary>
        public void Turn(Card card, bool faceUp) => Native.fuda_table_turn(Raw, card.Handle, Bit(faceUp)).Check();
        /// <summary>Lets some seats see a card until it moves.</summary>
        public void Show(Card card, Seats seats) => Native.fuda_table_show(Raw, card.Handle, seats.Bits).Check();
        /// <summary>Gives a card another face.</summary>
        public void SetFace(Card card, Face face) => Native.fuda_table_set_face(Raw, card.Handle, Named.IdOf(face, Rules)).Check();
        /// <summary>Shuffles a zone, which gives its cards new handles.</summary>
        public void Shuffle(Place place) => Native.fuda_table_shuffle(Raw, place.ZoneIn(Rules), place.Owner).Check();

        /// <summary>A number from 0 to <paramref name="bound"/> - 1, from the game's generator.</summary>
        public int Random(int bound)
        {
            int number;
            Native.fuda_table_random(Raw, bound, &number).Check();
            return number;
        }

        /// <summary>Says a message to all, with its arguments as words.</summary>
        public void Say(string message, params int[] words) => SayTo(new Seats(None), message, words);

        /// <summary>Says a message that only some seats hear.</summary>
        public void SayTo(Seats seats, string message, params int[] words)
        {
            var key = new CKey(message);
            fixed (int* raw = words) Native.fuda_table_say(Raw, key.Bytes, raw, (nuint)words.Length, seats.Bits).Check(message);
        }

        /// <summary>Pushes a rule card. It runs after this one ends; the last one pushed runs first.</summary>
        public void Push(string rule, params int[] words)
        {
            var key = new CKey(rule);
            fixed (int* raw = words) Native.fuda_table_push(Raw, key.Bytes, raw, (nuint)words.Length).Check(rule);
        }

        /// <summary>Sets a seat's score.</summary>
        public void SetScore(int seat, int score) => Native.fuda_table_set_score(Raw, seat, score).Check();

        /// <summary>Ends the game. If no winners are named, the highest scores win.</summary>
        public void Finish(Seats? winners = null) => Native.fuda_table_finish(Raw, winners?.Bits ?? None).Check();

        private BodyContext RequireOpen() =>
            context?.View.Use == use ? context : throw new InvalidOperationException("A table cannot be used once its body has returned.");
    }

    /// <summary>Whose value of an entry is meant: pass a seat or a card. The default is the game's.</summary>
    public readonly struct Owner
    {
        private readonly int? number;

        private Owner(int number) => this.number = number;

        internal int Number => number ?? None;

        /// <summary>A seat, for an entry that each seat has.</summary>
        public static implicit operator Owner(int seat) => new(seat);
        /// <summary>A card, for an entry that each card has.</summary>
        public static implicit operator Owner(Card card) => new(card.Handle);
    }

    /// <summary>What a rule card in C# asks. Its messages are keys, and take no arguments.</summary>
    public sealed class Question
    {
        internal PromptKind Kind;
        internal int Seat, Min, Max;
        internal IReadOnlyList<Card> Offered;
        internal IReadOnlyList<string> Messages;

        private Question() { }

        /// <summary>The message that words it.</summary>
        public string Saying { get; set; }
        /// <summary>The message that refuses a wrong card or number.</summary>
        public string Refusing { get; set; }
        /// <summary>A pure function of the seat and the wrong card or number, which may refuse it with another message.</summary>
        public string Reason { get; set; }
        /// <summary>It comes back with the answer, to say where the body had got to.</summary>
        public int Tag { get; set; }

        /// <summary>From <paramref name="min"/> to <paramref name="max"/> of some cards.</summary>
        public static Question Pick(int seat, IReadOnlyList<Card> cards, int min = 1, int max = 1, string saying = null) =>
            new() { Kind = PromptKind.Cards, Seat = seat, Offered = cards, Min = min, Max = max, Saying = saying };

        /// <summary>An order of up to 23 cards.</summary>
        public static Question Order(int seat, IReadOnlyList<Card> cards, string saying = null) =>
            new() { Kind = PromptKind.Order, Seat = seat, Offered = cards, Saying = saying };

        /// <summary>A number in a range.</summary>
        public static Question Number(int seat, int min, int max, string saying = null) =>
            new() { Kind = PromptKind.Number, Seat = seat, Min = min, Max = max, Saying = saying };

        /// <summary>One of up to 24 messages.</summary>
        public static Question Choose(int seat, IReadOnlyList<string> messages, string saying = null) =>
            new() { Kind = PromptKind.Choice, Seat = seat, Messages = messages, Saying = saying };
    }
}
