using System;
using System.Collections.Generic;
using System.Linq;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class SessionTests
    {
        private static Session Open(string path, SessionOptions options = null, int? seats = null)
        {
            using var setup = new Setup(Load(path)).SetSeed(5);
            setup.SeatCount = seats ?? setup.SeatCount;
            return new Session(setup, options);
        }

        /// <summary>Plays until a person is asked or the game is over, and has the clients take their messages.</summary>
        private static void Rest(Session session, params Client[] clients)
        {
            while (session.Run() == SessionState.Busy) { }
            foreach (var client in clients) client.Run();
        }

        private static Prompt PromptOf(Client client) => client.View.TryGetPrompt(out var prompt) ? prompt : throw new Exception("it is not asked");

        public static void OneSaveResumesUndoesAndReplays()
        {
            var views = new List<View>();
            byte[] save;
            using (var session = Open("games/hearts", new SessionOptions { Players = { "random" }, Names = { "Ann", "Bo" } }))
            {
                var ann = session.Connect(0);
                for (Rest(session, ann); views.Count < 3; Rest(session, ann))
                {
                    views.Add(ann.View);
                    ann.Answer(PromptOf(ann).Nth(0));
                }
                views.Add(ann.View);
                save = session.Save();
            }

            using var resumed = Session.Resume(save);
            var me = resumed.Connect(0, "ja");
            var (steps, undone) = (new List<ReplayStep>(), new List<string>());
            me.Stepped += steps.Add;
            me.Undone += undone.Add;
            me.AskStep(0);
            me.Run();
            Equal(("Ann, Bo", "human, random, random, random", "ja"), (Joined(me.Names.Take(2)), Joined(me.Players), me.Language));
            for (var step = steps[0].Last; step > 0; step--) me.AskStep(step);
            me.Run();
            Described.Same(Described.Table(views[0]), Described.Table(steps[0].View));
            Described.Same(Described.Table(views[3]), Described.Table(steps[1].View));
            Equal(3, steps.Count(step => step.By == 0 && step.Answer != null));
            Expect(steps[0].Events.Count(it => it.Kind == EventKind.Moved) >= 52, "step 0 has the deal");

            var bo = resumed.Connect(1);
            bo.Stepped += steps.Add;
            bo.AskStep(0);
            bo.Run();
            int Seen(int seat) => steps[^1].View.GetCards(resumed.Rules.Zones["hand"][seat]).Count(card => card.Face != null);
            Equal((0, 13), (Seen(0), Seen(1)));

            for (var back = 3; back >= 0; back--)
            {
                Described.Same(Described.Table(views[back]), Described.Table(me.View));
                me.Undo();
                Rest(resumed, me);
            }
            Equal(3, undone.Count);
            Equal(Status.Save, Throws<FudaException>(() => Session.Resume(new byte[] { 1, 2, 3 })).Status);
        }

        public static void AHintIsLegalAndARefusalSaysWhy()
        {
            using var session = Open("games/concentration", new SessionOptions { Language = "ja" });
            var me = session.Connect(0);
            var (log, asks) = (new List<string>(), 0);
            me.Asked += _ => asks++;
            me.Refused += log.Add;
            me.Explained += (card, reason) => log.Add($"{card.IsFaceUp} {reason}");
            me.Hinted += hint => me.Answer(hint.Answer);
            Rest(session, me);
            me.AskHint();
            Rest(session, me);
            Expect(!me.View.TryGetPrompt(out _), "an answer closes the prompt");
            Rest(session, me);

            var cards = me.View.GetCards(session.Rules.Zones["table"]);
            var turned = cards.Single(card => card.IsFaceUp);
            Equal(session.AllSeeingView.GetCards(turned.Place).Single(card => card.IsFaceUp).Face, turned.Face);
            me.AskWhy(turned);
            me.Answer(Answer.Pick(turned));
            Rest(session, me);
            Equal(("True それは今めくったカードです。, それは今めくったカードです。", 3), (Joined(log), asks));

            // The second click of two is not taken for the answer to the next prompt.
            var hidden = cards.FindAll(card => !card.IsFaceUp);
            me.Answer(Answer.Pick(hidden[0]));
            Rest(session);
            me.Answer(Answer.Pick(hidden[1]));
            Rest(session, me);
            Equal((3, 1, "pick_first"), (log.Count, me.View.GetEntry("turns").AsInt(), PromptOf(me).Question.Key));
        }

        public static void TimeRunsOutAndAResignationEndsTheGame()
        {
            var options = new SessionOptions { Players = { "human", "human" }, Names = { "Ann", "Bo" }, TimeLimit = TimeSpan.FromSeconds(1) };
            using var session = Open("games/concentration", options, seats: 2);
            Client ann = session.Connect(0), watcher = session.Connect(null);
            var (events, ends) = (new List<GameEvent>(), 0);
            watcher.Happened += events.Add;
            watcher.Ended += _ => ends++;
            Rest(session, ann, watcher);
            Equal(TimeSpan.FromSeconds(1), PromptOf(ann).TimeLeft);
            var frames = 0;
            // Frames of half a millisecond still add up.
            for (; events[^1].Kind != EventKind.Turned && frames < 3000; frames++)
            {
                session.Run(0.0005);
                watcher.Run();
            }
            Expect(frames is >= 2000 and < 2010, $"{frames} frames make a second");
            ann.Resign();
            Rest(session, ann, watcher);
            watcher.AskStep(0);
            watcher.Run();
            Equal("TimedOut 0, Resigned 0", Joined(events.Where(it => it.Kind >= EventKind.Resigned).Select(it => $"{it.Kind} {it.Seat}")));
            Equal((1, "Game over: Bo wins.", 1), (ends, watcher.Outcome.Value.Text, watcher.View.GetResigned().Bits));
            Equal(SessionState.Over, session.Run());
            Throws<ArgumentOutOfRangeException>(() => Open("games/hearts", new SessionOptions { TimeLimit = TimeSpan.Zero }));
            Throws<FudaException>(() => Open("games/hearts", new SessionOptions { Players = { "genius" } }), "genius");
            Throws<FudaException>(() => session.Connect(2), "seat 2");
        }

        public static void SeatsAskedAtOnceAreEachAskedOnce()
        {
            using var session = Open("games/hearts", new SessionOptions { Players = { "human", "human", "human", "human" } });
            var clients = Enumerable.Range(0, 4).Select(seat => session.Connect(seat)).ToArray();
            var asks = 0;
            clients[0].Asked += _ => asks++;
            Rest(session, clients);
            clients[1].Answer(PromptOf(clients[1]).Nth(0));
            clients[2].Resign();
            Rest(session, clients);
            Equal((1, 3), (asks, PromptOf(clients[0]).Min));

            // A wrong answer is asked for again, even while another's has the game running.
            clients[3].Answer(PromptOf(clients[3]).Nth(0));
            clients[0].Answer(Answer.OfNumber(1));
            Rest(session, clients);
            Equal((2, 3), (asks, PromptOf(clients[0]).Min));
        }

        public static void RuleCardsInCSharpRunAndTheirFaultsStayWithTheHost()
        {
            using var game = Lab(table =>
            {
                if (table.TryGetAnswer(out _, out _)) throw new DivideByZeroException("a secret");
                table.Ask(Question.Number(0, 1, 2));
            });
            var session = new Session(game, new SessionOptions { Trace = true });
            var me = session.Connect(0);
            var (started, faults) = (new List<string>(), 0);
            me.Happened += happened => started.AddRange(happened.Kind == EventKind.Started ? new[] { happened.Value.Key } : new string[0]);
            me.Faulted += () => faults++;
            Rest(session, me);
            Equal((42, 3, "start, visit"), (me.View.GetEntry("rolled").AsInt(), me.View.GetEntry("plan")["size"].AsInt(), Joined(started)));
            Equal(Status.Hidden, Throws<FudaException>(() => me.View.GetEntry("hoard")).Status);
            me.Answer(Answer.OfNumber(1));
            Expect(Throws<FaultException>(() => session.Run(), "a secret").InnerException is DivideByZeroException);
            me.Run();
            Equal(1, faults);

            session.Dispose();
            Throws<ObjectDisposedException>(() => session.Run());
            Throws<ObjectDisposedException>(() => session.AllSeeingView.GetScore(0));
            Expect(!me.Advance() && me.View.GetEntry("gold", 1).AsInt() == 10);
        }
    }
}
