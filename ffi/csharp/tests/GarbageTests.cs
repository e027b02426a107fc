using System;
using System.Collections.Generic;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    /// <summary>A frame in which nothing happens allocates nothing, though it reads and formats all that a screen would.</summary>
    internal static class GarbageTests
    {
        private const int Decisions = 40, IdleFrames = 3;

        private static readonly (string Name, string Entry)[] Games = { ("concentration", "turns"), ("hearts", null), ("holdem", null), ("duel", null) };
        private static readonly List<Card> cards = new(128);
        private static readonly List<Choice> choices = new(256);
        private static readonly List<Link> links = new(64);
        private static readonly List<Happening> happenings = new(256);
        private static readonly List<ShownPlace> places = new(64);
        private static readonly List<Fact> facts = new(256);
        private static readonly char[] text = new char[400];
        private static long read;

        public static void TheMeterSeesOneObject() => Expect(Measure(() => GC.KeepAlive(new object())) > 0);

        public static void AnIdleFrameOfAGameMakesNoGarbage()
        {
            void Play(Game game, string entry)
            {
                using var rng = new Rng(1);
                game.Viewer = 0;
                game.Happened += happened => Format(happened.Value);
                game.Asked += prompt => Format(prompt.Question);
                Report($"a game of {game.Rules.Game}", () => game.Run().Kind == StepKind.Ask,
                    frame: () => Draw(game.GetView(game.Run().Seat), entry),
                    answer: () => game.Answer(game.Run().Seat, NextPrompt(game).Sample(rng)));
            }
            foreach (var (name, entry) in Games) Play(Start(Load($"games/{name}")), entry);
            Play(Lab(table => table.Set("gold", 0, table.Get("gold", table.GetArgument(0).AsInt()) + 1)), "plan");
        }

        public static void AnIdleFrameOfASessionMakesNoGarbage()
        {
            foreach (var (name, entry) in Games)
            {
                using var setup = new Setup(Load($"games/{name}")).SetSeed(1);
                using var session = new Session(setup, new SessionOptions { TimeLimit = TimeSpan.FromHours(1) });
                var (local, remote, random) = (session.Connect(0), new Client(_ => { }), new Random(1));
                Report($"a session of {name}",
                    playOn: () =>
                    {
                        while (session.Run() == SessionState.Busy) { }
                        local.Run();
                        return local.Outcome == null;
                    },
                    frame: () =>
                    {
                        session.Run(1 / 60.0);
                        local.Run();
                        remote.Run();
                        Draw(local.View, entry);
                        read += local.View.GetShownPlaces(places).Count + local.View.GetShownEntries(facts).Count;
                    },
                    answer: () =>
                    {
                        local.View.TryGetPrompt(out var prompt);
                        local.Answer(prompt.Nth((ulong)random.Next() % prompt.Count()));
                    });
            }
        }

        /// <summary>The first frame after each change is counted with that change.</summary>
        private static void Report(string what, Func<bool> playOn, Action frame, Action answer)
        {
            long idle = 0, busy = 0, decisions = 0, before = read;
            for (var goesOn = playOn(); goesOn && decisions < Decisions; decisions++)
            {
                busy += Measure(frame);
                for (var i = 0; i < IdleFrames; i++) idle += Measure(frame);
                busy += Measure(answer) + Measure(() => goesOn = playOn());
            }
            Console.WriteLine($"C# garbage in {what}: {idle} bytes in {decisions * IdleFrames} idle frames; {busy / decisions} for each answer");
            Expect(idle == 0 && read > before);
        }

        private static long Measure(Action action)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static void Draw(View view, string entry)
        {
            for (var id = 0; id < view.Rules.Zones.Count; id++)
            {
                var zone = view.Rules.Zones[id];
                foreach (var card in view.GetCards(zone.IsPerSeat ? zone[0] : zone, cards)) read += card.Face?.Key.Length ?? 0;
            }
            if (entry != null) Format(view.GetEntry(entry));
            read += view.GetScore(0) + view.GetLinks(links).Count + view.GetHappenings(happenings).Count + (int)view.Event.Kind;
            Expect(view.TryGetPrompt(out var prompt));
            foreach (var choice in prompt.GetChoices(choices)) Format(choice.Text);
            read += prompt.GetCards(cards).Count;
            if (!prompt.Check(Answer.OfNumber(-1), out var refusal)) Format(refusal.Text);
            if (view.Rules.Zones.Find("hand") is not Zone hand) return;
            foreach (var card in view.GetCards(hand[prompt.Seat], cards))
                if (!prompt.Check(Answer.Pick(card), out refusal)) Format(refusal.Text);
        }

        private static void Format(Value value) => read += value.TryFormat(text, out var length, "ja") ? length : 0;
    }
}
