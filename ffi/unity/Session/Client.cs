using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using Fuda.Protocol;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Fuda
{
    /// <summary>
    /// One seat's side of a <see cref="Session"/>, on the same machine or another. It knows only its own messages,
    /// and needs no pack and no native library.
    ///
    /// Messages wait in a queue. <see cref="Advance"/> takes the next, brings <see cref="View"/> up to it and raises
    /// its C# event, so the screen can lag behind the game for as long as an animation takes. All that a client hands
    /// out is yours to keep. Each request is sent at once; its reply, or <see cref="Refused"/>, comes as a message.
    /// </summary>
    public sealed class Client
    {
        private readonly Action<string> send;
        private readonly Func<string> poll;
        private readonly Rules hostsRules;
        private readonly ConcurrentQueue<string> inbox = new();
        private Decoder decoder;
        private Snapshot table;
        /// <summary>The number of the last ask that was raised. Answers carry it, so that a late one is refused.</summary>
        private int ask;
        /// <summary>A session sends an open ask again after others' events. That is news only after a refusal or a jump.</summary>
        private bool wantsAskAgain, hasAnswered;

        /// <summary>A client of a session elsewhere.</summary>
        /// <param name="send">Carries one line of JSON to that session's <see cref="Session.Request"/>.</param>
        public Client(Action<string> send) => this.send = send ?? throw new ArgumentNullException(nameof(send));

        internal Client(Action<string> send, Rules rules, Func<string> poll) : this(send) => (hostsRules, this.poll) = (rules, poll);

        /// <summary>The stream has opened, or has started again. Forget all handles, and draw this view.</summary>
        public event Action<View> Started;
        /// <summary>Something to animate.</summary>
        public event Action<GameEvent> Happened;
        /// <summary>The game has come to rest. Draw this view, as rules can also change the table with no event.</summary>
        public event Action<View> Settled;
        /// <summary>Raised once for each prompt, and again after a wrong answer. Answer at once or in a later frame.</summary>
        public event Action<Prompt> Asked;
        /// <summary>The game is over.</summary>
        public event Action<Outcome> Ended;
        /// <summary>A request changed nothing, for this reason.</summary>
        public event Action<string> Refused;
        /// <summary>Answers were taken back, as these words say. Forget all handles: <see cref="Settled"/> follows.</summary>
        public event Action<string> Undone;
        /// <summary>The reply to <see cref="AskHint"/>: an answer, and that in words.</summary>
        public event Action<Hint> Hinted;
        /// <summary>The reply to <see cref="AskWhy"/>: the card, and why it cannot be used now, or null if it can.</summary>
        public event Action<Card, string> Explained;
        /// <summary>The reply to <see cref="AskStep"/>.</summary>
        public event Action<ReplayStep> Stepped;
        /// <summary>The rules went wrong, and the game has stopped. Only the host learns how.</summary>
        public event Action Faulted;

        /// <summary>Whether it has taken its first message. Until then it has no view or names.</summary>
        public bool HasStarted => table != null;
        /// <summary>The table just after the last message that was taken.</summary>
        public View View => new(table ?? throw NotStarted());
        /// <summary>What each seat is called.</summary>
        public IReadOnlyList<string> Names { get; private set; } = Array.Empty<string>();
        /// <summary>For each seat, <c>human</c> or the name of its bot.</summary>
        public IReadOnlyList<string> Players { get; private set; } = Array.Empty<string>();
        /// <summary>The tag of the stream's language, to pass to <see cref="Named.GetName"/>.</summary>
        public string Language => decoder?.Catalog.Language;
        /// <summary>How the game ended, or null until it has.</summary>
        public Outcome? Outcome { get; private set; }

        /// <summary>Queues a line from <see cref="Session.TryPoll"/>, or from any host. Unlike the rest, any thread may call this.</summary>
        public void Receive(string line) => inbox.Enqueue(line ?? throw new ArgumentNullException(nameof(line)));

        /// <summary>
        /// Takes the next message, and raises its event. False if there is none. A line that is no message throws
        /// <see cref="Status.Json"/> and changes nothing; <see cref="CatchUp"/> then makes good what it may have held.
        /// </summary>
        public bool Advance()
        {
            if (!inbox.TryDequeue(out var line) && (line = poll?.Invoke()) == null) return false;
            Json.Read(line, Read)?.Invoke();
            return true;
        }

        /// <summary>Takes all the messages that have come. The replies to what its handlers send wait for the next call.</summary>
        public void Run()
        {
            while (poll?.Invoke() is string line) inbox.Enqueue(line);
            for (var left = inbox.Count; left > 0 && Advance(); left--) { }
        }

        /// <summary>Answers the last prompt that was raised.</summary>
        public void Answer(Answer answer)
        {
            var request = answer.Kind switch
            {
                AnswerKind.Cards => new JObject { ["cards"] = new JArray(Enumerable.Range(0, answer.CardCount).Select(answer.GetHandle)) },
                AnswerKind.Choice => new JObject { ["choice"] = answer.Choice, ["number"] = answer.Number },
                AnswerKind.Number => new JObject { ["number"] = answer.Number },
                _ => throw new ArgumentException("That is no answer.", nameof(answer)),
            };
            request["ask"] = ask;
            var asked = (ask, table);
            Send(request);
            // `send` may itself have brought the reply in.
            if (asked == (ask, table)) (hasAnswered, table) = (true, table?.WithPrompt(null));
        }

        /// <summary>Asks what a bot would answer: the one named, or else the usual one.</summary>
        public void AskHint(string bot = null) => Send(new JObject { ["hint"] = true, ["bot"] = bot });
        /// <summary>Asks why a card cannot be used now.</summary>
        public void AskWhy(Card card) => Send(new JObject { ["why"] = card.Handle });
        /// <summary>Asks what this seat saw after so many answers; step 0 is the deal. The game stays where it is.</summary>
        public void AskStep(int step) => Send(new JObject { ["step"] = step });
        /// <summary>Takes back the last answer that the <see cref="UndoPolicy"/> allows, and all that followed.</summary>
        public void Undo() => Send(new JObject { ["undo"] = true });
        /// <summary>Gives the game up.</summary>
        public void Resign() => Send(new JObject { ["resign"] = true });
        /// <summary>Has the stream start again from the game as it stands, as after a lost connection.</summary>
        public void CatchUp() => Send(new JObject { ["catch_up"] = true });
        /// <summary>Ends the stream. The seat stays in the game.</summary>
        public void Quit() => Send(new JObject { ["quit"] = true });

        private void Send(JObject request) => send(request.ToString(Formatting.None));

        private static InvalidOperationException NotStarted() => new("The client has not taken its first message: call Run, or wait for Started.");

        /// <summary>Decodes a message, and gives what to do about it. Nothing changes until all of it has been read.</summary>
        private Action Read(JToken message)
        {
            var type = message.String("type");
            if (type == "start") return ReadStart(message);
            // A client that comes in late sees the end of a stream that is about to start again.
            if (decoder == null) return null;
            return type switch
            {
                "event" => Happen(decoder.Event(message.Required("event"), table)),
                "trace" => Happen(decoder.Trace(message, table)),
                "view" => Settle(decoder.View(message), null),
                "over" => Settle(decoder.View(message), Decoder.Outcome(message)),
                "ask" => ReadAsk(message),
                "refused" => Interrupt(Refused, message.String("message")),
                "undone" => Interrupt(Undone, message.String("text")),
                "hint" => Raise(Hinted, Decoder.Hint(message)),
                "why" => Explain(table.Find(message.Int("card")), (string)message["reason"]),
                "step" => Raise(Stepped, decoder.Step(message)),
                "fault" => Faulted,
                _ => null,
            };
        }

        private Action ReadStart(JToken message)
        {
            var version = message.Int("protocol");
            if (version > Decoder.Version)
                throw new FudaException(Status.Unsupported, $"the host speaks version {version} of the protocol, and this package {Decoder.Version}");
            // The same catalog keeps its zones and faces, on which the screen may have hung its art.
            var listed = message.Required("catalog");
            var catalog = decoder?.Catalog.Is(listed) == true ? decoder.Catalog : new StreamCatalog(listed, hostsRules);
            var fresh = new Decoder(catalog, (int?)message["seat"]);
            var view = fresh.View(message);
            var (names, players) = (message.Strings("names"), message.Strings("players"));
            return () =>
            {
                (decoder, table, Names, Players, Outcome, wantsAskAgain) = (fresh, view, names, players, null, true);
                Started?.Invoke(View);
            };
        }

        private Action ReadAsk(JToken message)
        {
            var (view, number) = (decoder.View(message), message.Int("ask"));
            var asking = view.WithPrompt(decoder.Prompt(message, view));
            return () =>
            {
                var isNews = number != ask || wantsAskAgain;
                (ask, wantsAskAgain, hasAnswered) = (number, false, hasAnswered && !isNews);
                Settle(hasAnswered ? view : asking, null)();
                if (isNews && !hasAnswered) Asked?.Invoke(asking.ReadPrompt().Value);
            };
        }

        private static Action Raise<T>(Action<T> handler, T argument) => () => handler?.Invoke(argument);

        private Action Explain(Card card, string reason) => () => Explained?.Invoke(card, reason);

        private Action Interrupt(Action<string> handler, string text) => () =>
        {
            wantsAskAgain = true;
            handler?.Invoke(text);
        };

        private Action Happen(Snapshot after) => after == null ? null : () =>
        {
            table = after;
            Happened?.Invoke(after.Event);
        };

        private Action Settle(Snapshot view, Outcome? outcome) => () =>
        {
            var isNews = Outcome == null;
            (table, Outcome) = (view, outcome);
            Settled?.Invoke(View);
            if (outcome != null && isNews) Ended?.Invoke(outcome.Value);
        };
    }

    /// <summary>What a bot would answer.</summary>
    public struct Hint
    {
        /// <summary>The answer, which is yours to give.</summary>
        public Answer Answer { get; internal set; }
        /// <summary>That in words.</summary>
        public string Text { get; internal set; }
        /// <summary>Whether a search found no game to imagine, so that this is only a guess.</summary>
        public bool IsUnsearched { get; internal set; }
    }

    /// <summary>One answer of a game and what followed from it, as a seat saw them.</summary>
    public sealed class ReplayStep
    {
        internal ReplayStep() { }

        /// <summary>How many answers had been given.</summary>
        public int Number { get; internal set; }
        /// <summary>The number of the last step.</summary>
        public int Last { get; internal set; }
        /// <summary>Who answered. Null at step 0, the deal.</summary>
        public int? By { get; internal set; }
        /// <summary>The answer in words, if it was this seat's own.</summary>
        public string Answer { get; internal set; }
        /// <summary>What followed.</summary>
        public IReadOnlyList<GameEvent> Events { get; internal set; }
        /// <summary>The table after those events.</summary>
        public View View { get; internal set; }
        /// <summary>How the game ended, if it did at this step.</summary>
        public Outcome? Outcome { get; internal set; }
    }
}
