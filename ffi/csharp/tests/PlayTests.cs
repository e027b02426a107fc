using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class PlayTests
    {
        public static void GoldenRecordsReachTheirHashes()
        {
            var paths = Directory.GetFiles("tests/golden", "*.record");
            Expect(paths.Length >= 5);
            foreach (var record in paths.Select(File.ReadAllText))
            {
                var info = new RecordInfo(record);
                using var rules = info.HasPack ? Rules.FromRecord(record) : Load($"games/{info.Game.Replace('_', '-')}");
                using var game = Game.Replay(rules, record);
                Equal(record.TrimEnd().Split('\n')[^1], $"hash {game.Hash:x16}");
                Expect(game.Outcome != null, $"{info.Game} is over");
            }
            Console.WriteLine($"{paths.Length} golden records reached their hashes");
        }

        public static void WholeGamesPlayThroughEventsAndReplay()
        {
            foreach (var name in new[] { "concentration", "kuhn", "solo-holdem", "hearts", "daifugo" })
            {
                using var rules = Load($"games/{name}");
                using var game = Start(rules, 3, Recording.WithPack);
                using var rng = new Rng(5);
                var (answers, events, ends) = (0, 0, 0);
                game.Viewer = 0;
                game.Happened += happened => events += happened.Kind == EventKind.Said && happened.Value.ToString("ja") != "" ? 1 : 0;
                game.Asked += prompt => { answers++; game.Answer(prompt.Seat, prompt.Sample(rng)); };
                game.Ended += _ => ends++;
                while (game.Run().Kind != StepKind.Over) { }
                game.Run();
                Expect(events > 0 && ends == 1, $"{name} spoke, and ended once");
                var record = game.GetRecord();
                Equal(answers, new RecordInfo(record).Decisions);
                using var carried = Rules.FromRecord(record);
                using var again = Game.Replay(carried, record);
                Equal(game.Hash, again.Hash);
            }
        }

        private static Rules Paying(int rate) => new(Compiler.Compile(Source.FromText("bet.fuda",
            $"game bet {{ seats 1 }}\nfirst rule start {{ let won = {rate} * ask 0 number 1..999; set_score(0, won); set_score(0, won + ask 0 number 1..9) }}")));

        public static void ARecordGoesOnUnderChangedRulesOrAfterATornLine()
        {
            using Rules old = Paying(2), patched = Paying(3);
            using var game = Start(old, 3, Recording.WithPack);
            game.Run();
            game.Answer(0, Answer.OfNumber(250));
            game.Run();
            var record = game.GetRecord();
            using (Game.ReplayLenient(old, record, out var same)) Equal(Replayed.Same, same);
            Throws<FudaException>(() => Game.Replay(patched, record), "does not reach the hash");

            using var again = Game.ReplayLenient(patched, record, out var replayed);
            Equal((Replayed.Different, 750), (replayed, again.GetView(0).GetScore(0)));
            again.Answer(0, Answer.OfNumber(1));
            again.Run();
            using var carried = Rules.FromRecord(again.GetRecord());
            using (var whole = Game.Replay(carried, again.GetRecord())) Equal(751, whole.GetView(0).GetScore(0));
            Expect(again.Undo(Seats.Of(0)));

            var torn = record.Substring(0, record.IndexOf("number 250", StringComparison.Ordinal) + "number 25".Length);
            Equal((int?)torn.Split('\n').Length, new RecordInfo(torn).TornLine);
            using var resumed = Game.Replay(old, torn);
            resumed.Answer(0, Answer.OfNumber(250));
            resumed.Run();
            Equal(record, resumed.GetRecord());
        }

        public static void KeptEventsAndPromptsOutliveTheirGame()
        {
            foreach (var name in new[] { "hearts", "daifugo", "duel" })
            {
                var kept = new List<(string Then, Func<string> Now)>();
                void Keep(Func<string> describe) => kept.Add((describe(), describe));
                using (var rules = Load($"games/{name}"))
                using (var game = Start(rules))
                using (var rng = new Rng(1))
                {
                    game.Viewer = 0;
                    game.Happened += happened => Keep(() => Described.Event(happened) + happened.Value.ToString("ja"));
                    game.Asked += prompt => Keep(() => Described.Prompt(prompt) + prompt.Question.ToString("ja"));
                    for (var i = 0; i < 60 && game.Run() is { Kind: StepKind.Ask } step; i++) game.Answer(step.Seat, NextPrompt(game).Sample(rng));
                }
                Expect(kept.Count > 100);
                foreach (var (then, now) in kept) Equal(then, now());
            }
        }

        public static void ALongTextIsWholeInEachLanguage()
        {
            foreach (var length in new[] { 254, 255, 256, 3000 })
            {
                var (english, japanese) = (new string('a', length), new string('あ', length));
                using var rules = new Rules(Compiler.Compile(Source.FromText("long.fuda",
                    $"game long {{ seats 1 }}\nfirst rule start {{ set_score(0, ask 0 saying it_is number 1..2) }}\ntext en {{ it_is \"{english}\" }}\ntext ja {{ it_is \"{japanese}\" }}")));
                using var game = Start(rules);
                var question = NextPrompt(game).Question;
                Equal((english, japanese, english), (question.ToString(), question.ToString("ja"), question.ToString("xx")));
                Expect(!question.TryFormat(new char[length - 1], out _, "ja") && question.TryFormat(new char[length], out var written, "ja") && written == length);
            }
        }

        public static void APromptListsEachLegalAnswerOnce()
        {
            // Picks of one to three of five cards number 5 + 10 + 10, and their orders 5!.
            foreach (var (count, ask) in new (ulong, Func<List<Card>, Question>)[]
            {
                (25, cards => Question.Pick(0, cards.GetRange(0, 5), 1, 3)),
                (1, cards => Question.Pick(0, cards, 0, 0)),
                (120, cards => Question.Order(0, cards.GetRange(0, 5))),
                (7, _ => Question.Number(0, -3, 3)),
                (2, _ => Question.Choose(0, new[] { "stay", "leave" })),
            })
            {
                using var game = Lab(table => table.Ask(ask(table.View.GetCards(table.Rules.Zones["deck"]))));
                var prompt = NextPrompt(game);
                var answers = Enumerable.Range(0, (int)count).Select(index => prompt.Nth((ulong)index)).ToList();
                Equal((count, (int)count), (prompt.Count(), answers.Select(Described.Answer).Distinct().Count()));
                Expect(answers.All(answer => prompt.Check(answer, out _)), $"the engine takes each answer to {prompt.Kind}");
                Equal(Status.OutOfRange, Throws<FudaException>(() => prompt.Nth(count)).Status);
            }
        }

        public static void ARecordingGamesSaveResumesUndoesAndReplays()
        {
            using var rules = Load("games/concentration");
            using var game = Start(rules, 1, Recording.Answers);
            var card = NextPrompt(game).GetCards()[0];
            var before = game.Hash;
            game.Answer(0, Answer.Pick(card));
            // The card's turning has yet to be raised.
            var save = game.Save(withPack: true);
            game.Run();

            using var carried = Rules.FromSave(save);
            using var restored = Game.Restore(carried, save);
            var events = new List<EventKind>();
            restored.Happened += happened => events.Add(happened.Kind);
            restored.Run();
            Equal(("Turned", game.Hash), (Joined(events), restored.Hash));
            using (var replayed = Game.Replay(rules, restored.GetRecord())) Equal(game.Hash, replayed.Hash);
            using (var again = Game.Restore(rules, restored.Save())) Expect(again.Undo(Seats.Of(0), pastReveals: true) && again.Hash == before);
            Expect(restored.Undo(Seats.Of(0), pastReveals: true) && restored.Hash == before);
            Throws<FudaException>(() => Rules.FromSave(game.Save()), "pack");
            var answerAt = Encoding.UTF8.GetString(save).LastIndexOf("\n0 pick", StringComparison.Ordinal);
            foreach (var kept in new[] { answerAt + 5, save.Length - 9, save.Length - 10 })
                Equal(Status.Save, Throws<FudaException>(() => Game.Restore(rules, save.Take(kept).ToArray())).Status);

            using var session = Session.Resume(save);
            using var fromSession = Game.Restore(rules, session.Save());
            Equal(game.Hash, fromSession.Hash);
            Expect(fromSession.Undo(Seats.Of(0), pastReveals: true) && fromSession.Hash == before);
        }

        public static void AWrongAnswerIsRefusedInThePlayersLanguage()
        {
            using var rules = Load("games/concentration");
            using var game = Start(rules);
            var card = NextPrompt(game).GetCards()[0];
            Equal(null, card.Face);
            game.Answer(0, Answer.Pick(card));
            var prompt = NextPrompt(game);
            Equal(51ul, prompt.Count());
            Equal(prompt.GetCards()[7].Handle, prompt.Nth(7).GetHandle(0));
            var hash = game.Hash;
            Expect(!game.TryAnswer(0, Answer.Pick(card), out var refusal));
            Equal("same_card それは今めくったカードです。", $"{refusal.Text.Key} {refusal.Text.ToString("ja")}");
            Equal(Reason.WrongKind, Throws<RefusedException>(() => game.Answer(0, Answer.OfNumber(1))).Refusal.Reason);
            Equal(hash, game.Hash);
            Equal("choose", game.GetRunningRules()[0].Key);
            Equal("bottom", Joined(game.GetPushedRules()));
        }

        public static void SeatsAskedAtOnceAreEachAnnouncedOnce()
        {
            using var game = Lab(_ => { });
            var asked = new List<int>();
            game.Asked += prompt => asked.Add(prompt.Seat);
            game.Run();
            game.Answer(1, Answer.OfNumber(4));
            game.Run();
            Equal("0, 1", Joined(asked));
            Equal(Reason.NotAsked, Throws<RefusedException>(() => game.Answer(1, Answer.OfNumber(2))).Refusal.Reason);
            game.Answer(0, Answer.OfNumber(2));
            game.Run();
            Equal((2, 4), (game.Outcome.Value.Winners.Bits, game.Outcome.Value.GetScore(1)));
        }

        public static void SavesRestoreAndUndoStopsAtAReveal()
        {
            using var rules = Load("games/concentration");
            using var game = Start(rules, 1, Recording.Answers);
            var card = NextPrompt(game).GetCards()[0];
            var hash = game.Hash;
            Expect(!game.Undo(Seats.Of(0)));
            game.Answer(0, Answer.Pick(card));
            game.Run();
            var save = game.Save(withPack: true);
            using (var carried = Rules.FromSave(save))
            using (var restored = Game.Restore(carried, save)) Equal(game.Hash, restored.Hash);
            save[^1] ^= 1;
            Equal(Status.Save, Throws<FudaException>(() => Game.Restore(rules, save)).Status);

            Expect(!game.Undo(Seats.Of(0)) && game.Hash != hash, "an undo past a reveal is refused");
            Expect(game.Undo(Seats.Of(0), pastReveals: true));
            Equal(hash, game.Hash);
            Expect(new RecordInfo(game.GetRecord()).IsMarked);
        }

        public static void ModulesAndRuleSetsAreSwitchedAndOrdered()
        {
            using var rules = Load("games/daifugo");
            using var setup = new Setup(rules);
            Expect(setup.GetModules().Count > 0 && rules.RuleSets.Contains(rules.DefaultRuleSet));
            setup.AddRules("eight_cut").AddRules("revolution").SwitchModule("seven_pass", true).SwitchModule("eight_cut", false);
            using var game = new Game(setup);
            Equal("revolution, seven_pass", Joined(game.SpectatorView.GetModules()));
            Equal("革命", rules.Modules["revolution"].GetName("ja"));
            Expect(!setup.ClearRules().AddRules("stair_revolution").Check(out var problem) && problem.Contains("stairs"), problem);
            Throws<FudaException>(() => new Game(setup), "stairs");
            Throws<FudaException>(() => setup.AddRules("nine_cut"), "nine_cut");
        }

        public static void ABotThinksAlikeInSlicesAndBeatsRandom()
        {
            using var rules = Load("games/concentration");
            using var setup = new Setup(rules) { SeatCount = 2 }.SetSeed(4).SetOption("ranks", 4);
            using var game = new Game(setup);
            game.Run();
            using Bot whole = new(game, "search:20", 9), sliced = new(game, "search:20", 9);
            var slices = 1;
            Answer answer;
            while (!sliced.TryThink(game, 0, 50, out answer)) slices++;
            Expect(slices > 1);
            Equal(whole.Think(game, 0).GetHandle(0), answer.GetHandle(0));

            using Bot usual = new(game, seed: 1), random = new(game, "random", 1);
            game.Asked += prompt => game.Answer(prompt.Seat, (prompt.Seat == 0 ? random : usual).Think(game, prompt.Seat));
            game.Run();
            Equal(2, game.Outcome.Value.Winners.Bits);
            Throws<FudaException>(() => new Bot(game, "genius"), "genius");
        }

        public static void FourThreadsShareRules()
        {
            using var rules = Load("games/hearts");
            ulong Play(int seed)
            {
                using var game = Start(rules, (ulong)seed);
                using var rng = new Rng(1);
                game.PlayRandomly(rng);
                return game.Hash;
            }
            var threads = Enumerable.Range(0, 4).Select(seed => Task.Factory.StartNew(() => Play(seed), TaskCreationOptions.LongRunning)).ToList();
            Equal(Joined(Enumerable.Range(0, 4).Select(Play)), Joined(threads.Select(thread => thread.Result)));
        }

        public static void DecksAndPokerStandAlone()
        {
            using var deck = Deck.PlayingCards(jokers: 1);
            using var rng = new Rng();
            var drawn = new int[53];
            deck.Draw(rng, drawn);
            Equal(Joined(Enumerable.Range(0, 53)), Joined(drawn.OrderBy(card => card)));
            Throws<FudaException>(() => deck.Draw(rng, new int[1]));
            Equal(2, new Deck(new[] { 7, 7 }).Count);
            var kings = new[] { 48, 49, 4, 13, 22, 27, 32 };
            Equal((1, "pair of kings"), (Poker.GetValue(kings) >> 20, Poker.GetName(kings)));
            Equal("48, 49, 32, 27, 22", Joined(Poker.GetBestFive(kings)));
        }
    }
}
