// A client that has only its seat's lines of JSON, against one beside its host and against the engine's own views.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using static Fuda.Tests.Described;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class ClientTests
    {
        private static readonly Encoding Utf8 = new UTF8Encoding(false);

        public static void AClientInAnotherProcessSeesWhatALocalOneDoes()
        {
            foreach (var name in new[] { "hearts", "duel" })
            {
                using var rules = Load($"games/{name}");
                using var setup = new Setup(rules).SetSeed(7);
                var options = new SessionOptions { Players = { "random" }, Names = { "2020-01-01T00:00:00Z", "\"Bo\" \\ 札" } };
                using Session here = new(setup, options), there = new(setup, options);
                var local = here.Connect(0);
                var seen = PlayAndNote(local);
                while (local.Outcome == null)
                {
                    here.Run();
                    local.Run();
                }

                var path = Path.GetTempFileName();
                using (var child = StartClient(path))
                using (var input = new StreamWriter(child.StandardInput.BaseStream, Utf8))
                    for (var isOver = false; !isOver;)
                    {
                        // The two take turns, and an empty line ends each.
                        isOver = there.Run() == SessionState.Over;
                        while (there.TryPoll(0, out var line)) input.WriteLine(line);
                        input.WriteLine();
                        input.Flush();
                        while ((child.StandardOutput.ReadLine() ?? throw new Exception("the client has failed")) is { Length: > 0 } line) Expect(there.Request(0, line));
                        if (isOver) child.WaitForExit();
                    }
                var remote = File.ReadAllLines(path);
                File.Delete(path);
                Same(seen.Select(describe => describe()), remote);
                Equal(Utf8.GetString(here.Save()), Utf8.GetString(there.Save()));
                Expect(remote.Length > 300 && remote[^1].StartsWith("Game over"), $"{name} was played to its end");
            }
        }

        public static void AClientAgreesWithTheEngine()
        {
            var kinds = new HashSet<EventKind>();
            foreach (var path in new[] { "games/concentration", "games/hearts", "games/holdem", "games/daifugo", "games/duel", "ffi/tests/thief.fuda" })
            {
                using var rules = Load(path);
                using var setup = new Setup(rules).SetSeed(2);
                if (rules.MaxSeats > 1 && setup.SeatCount == 1) setup.SeatCount = 2;
                // Either of two like cards then makes a combination, though only one is offered.
                if (rules.Options.Find("decks") != null) setup.SetOption("decks", 2);
                using var game = new Game(setup) { Viewer = 0 };
                using var rng = new Rng(3);
                var options = new SessionOptions();
                options.Players.AddRange(Enumerable.Repeat("human", setup.SeatCount));
                using var session = new Session(setup, options);
                var clients = Enumerable.Range(0, setup.SeatCount).Select(seat => new Client(line => Expect(session.Request(seat, line), line))).ToList();
                var (expected, heard) = (new List<string>(), new List<string>());
                View? followed = null;
                string Links(View view) => Joined(view.GetLinks().Select(link => $"{link.Effect} {link.Negated} {link.IsResolving}"));
                game.Happened += happened => expected.Add(Event(happened) + Links(game.GetView(0)));
                clients[0].Happened += happened =>
                {
                    kinds.Add(happened.Kind);
                    if (happened.Kind <= EventKind.Said) heard.Add(Event(happened) + Links(clients[0].View));
                    followed = clients[0].View;
                };

                for (var answers = 0; answers < 70; answers++)
                {
                    var step = game.Run();
                    while (session.Run() == SessionState.Busy) { }
                    for (var seat = 0; seat < clients.Count; seat++)
                    {
                        while (session.TryPoll(seat, out var line)) clients[seat].Receive(line);
                        clients[seat].Run();
                    }
                    var (engines, mine) = (game.GetView(0), clients[0].View);
                    if (answers == 0) Same(Catalog(engines), Catalog(mine));
                    Same(View(engines).Concat(Entries(engines, rules)), View(mine).Concat(Entries(mine, rules)));
                    if (followed is View last) Same(Table(engines), Table(last));
                    followed = null;
                    if (step.Kind == StepKind.Over) break;

                    var asked = NextPrompt(game);
                    Expect(clients[step.Seat].View.TryGetPrompt(out var received));
                    Equal(Prompt(asked), Prompt(received));
                    foreach (var guess in Guesses(asked, rng)) Equal((Answer(guess), asked.Check(guess, out _)), (Answer(guess), received.Check(guess, out _)));
                    var answer = asked.Sample(rng);
                    game.Answer(step.Seat, answer);
                    clients[step.Seat].Answer(answer);
                }
                Same(expected, heard);
            }
            Expect(kinds.IsSupersetOf(new[] { EventKind.Moved, EventKind.Turned, EventKind.Shuffled, EventKind.Said, EventKind.Entry, EventKind.Score }), Joined(kinds));
        }

        public static void ABadLineChangesNothingAndALaterKindIsSkipped()
        {
            using var rules = Load("games/hearts");
            using var setup = new Setup(rules).SetSeed(1);
            using var session = new Session(setup);
            var client = new Client(line => session.Request(0, line));
            Throws<InvalidOperationException>(() => _ = client.View, "first message");
            while (session.Run() == SessionState.Busy) { }
            var lines = new List<string>();
            while (session.TryPoll(0, out var line)) lines.Add(line);
            lines.ForEach(client.Receive);
            client.Run();
            var (before, raised) = (View(client.View).ToList(), 0);
            client.Happened += _ => raised++;
            client.Settled += _ => raised++;

            var ask = lines[^1];
            foreach (var bad in new[]
            {
                "", "[]", "{}", "{\"type\": 3, ", ask + ask, ask.Substring(0, ask.Length / 2), ask.Replace("\"hand\"", "\"foot\""), ask.Replace("\"handle\":", "\"handle\":9999999999"),
                ask.Replace("\"cards\":[", "\"cards\":[null,"), "{\"type\": \"view\", \"view\": 5}", "{\"type\": \"event\"}", "{\"type\":" + new string('[', 100_000),
            })
            {
                client.Receive(bad);
                Equal(Status.Json, Throws<FudaException>(client.Run, "not a message").Status);
            }
            client.Receive(lines[0].Replace("\"protocol\":1", "\"protocol\":2"));
            Equal(Status.Unsupported, Throws<FudaException>(client.Run, "version 2").Status);
            client.Receive("{\"type\": \"weather\"}");
            client.Receive("{\"type\": \"event\", \"event\": {\"kind\": \"folded_in_half\"}}");
            client.Run();
            Equal(0, raised);
            Same(before, View(client.View));

            var hand = client.View.Rules.Zones["hand"];
            client.CatchUp();
            while (session.TryPoll(0, out var line)) client.Receive(line);
            client.Run();
            Expect(client.View.TryGetPrompt(out var prompt) && client.View.CountCards(hand[0]) == 13, "zones last through catching up");
            Throws<NotSupportedException>(() => new Setup(client.View.Rules), "pack");
            Throws<NotSupportedException>(() => _ = client.View.Rules.Entries[0].Scope, "pack");
            Throws<NotSupportedException>(() => prompt.Sample(new Rng(1)), "Nth");
            Expect(!session.Request(0, "{\"cards\": 3") && !session.Request(1, "{\"resign\": true}"));
        }

        /// <summary>The other process, which cannot find the native library.</summary>
        internal static int PlayOverStandardStreams(string notes)
        {
            Throws<FudaException>(() => new Rng(1), "could not be loaded");
            var client = new Client(Console.WriteLine);
            var seen = PlayAndNote(client);
            using var input = new StreamReader(Console.OpenStandardInput(), Utf8);
            while (client.Outcome == null)
            {
                while (input.ReadLine() is var line && line != "") client.Receive(line);
                client.Run();
                Console.WriteLine();
            }
            File.WriteAllLines(notes, seen.Select(describe => describe()));
            return 0;
        }

        /// <summary>Answers at random. It keeps all that it is given, which is only read once the game is over.</summary>
        private static List<Func<string>> PlayAndNote(Client client)
        {
            var (seen, random) = (new List<Func<string>>(), new Random(1));
            client.Started += view => seen.Add(() => Joined(client.Names.Concat(client.Players).Concat(Catalog(view))).Replace('\n', ' '));
            client.Happened += happened => seen.Add(() => $"{Event(happened)} {happened.News} {Joined(happened.Relisted)}".Replace('\n', ' '));
            client.Settled += view => seen.Add(() => Joined(View(view)
                .Concat(view.GetShownPlaces().Select(it => $"{it.Name} {it.Drawing}"))
                .Concat(view.GetShownEntries().Select(it => $"{it.Name} {it.Seat} {Value(it.Value)}"))));
            client.Asked += prompt =>
            {
                seen.Add(() => Prompt(prompt));
                client.Answer(prompt.Nth((ulong)random.Next() % prompt.Count()));
            };
            client.Ended += outcome => seen.Add(() => $"{outcome.Text} {outcome.Winners.Bits} {outcome.GetScore(0)}");
            return seen;
        }

        private static Process StartClient(string notes)
        {
            var runtime = Process.GetCurrentProcess().MainModule.FileName;
            var start = new ProcessStartInfo(runtime, $"\"{typeof(Program).Assembly.Location}\" --client \"{notes}\"")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            };
            start.EnvironmentVariables.Remove("LD_LIBRARY_PATH");
            return Process.Start(start);
        }

        /// <summary>Answers of each kind, right and wrong.</summary>
        private static IEnumerable<Answer> Guesses(Prompt prompt, Rng rng)
        {
            var cards = Places(prompt.View).SelectMany(place => prompt.View.GetCards(place)).Where(card => card.Face != null).ToList();
            var (offered, choices) = (prompt.GetCards(), prompt.GetChoices());
            return new[] { prompt.Sample(rng), Fuda.Answer.Choose(choices.Count), Fuda.Answer.Pick(new Card[0]), Fuda.Answer.Pick(offered) }
                .Concat(new[] { prompt.Min - 1, prompt.Min, prompt.Max, prompt.Max + 1 }.Select(Fuda.Answer.OfNumber))
                .Concat(cards.Select(Fuda.Answer.Pick))
                .Concat(cards.Zip(cards.Skip(1), (a, b) => Fuda.Answer.Pick(new[] { b, a })))
                .Concat(offered.Take(1).Select(card => Fuda.Answer.Pick(Enumerable.Repeat(card, Math.Max(prompt.Min, 2)).ToList())))
                .Concat(choices.SelectMany(choice => new[] { choice.Min - 1, choice.Min, choice.Max + 1 }.Select(number => Fuda.Answer.Choose(choice, number))));
        }
    }
}
