using System;
using System.Collections.Generic;
using System.Linq;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class TableTests
    {
        public static void ARuleCardAsksMovesWritesAndPushes()
        {
            using var game = Lab(table =>
            {
                var (zones, seat) = (table.Rules.Zones, table.GetArgument(0).AsInt());
                if (!table.TryGetAnswer(out var answer, out var tag))
                {
                    for (var i = 0; i < 3; i++) table.Draw(zones["deck"], zones["hand"][seat]);
                    table.Ask(Question.Pick(seat, table.View.GetCards(zones["hand"][seat]), saying: "which"));
                }
                else if (tag == 0)
                {
                    var card = table.GetCard(answer.GetHandle(0));
                    table.Move(card, zones["pile"]);
                    table.Set("marks", card, 4);
                    table.SetWords("chosen", default, table.WordsOf(new[] { card }));
                    var question = Question.Choose(seat, new[] { "stay", "leave" });
                    question.Tag = 7;
                    table.Ask(question);
                }
                else
                {
                    table.Say("paid", seat, tag);
                    table.Push("bonus", 100 * answer.Choice);
                }
            });
            var said = new List<string>();
            game.Happened += happened => said.Add($"{happened.Kind} {happened.Card} {happened.Value}");
            var prompt = NextPrompt(game);
            Equal("Which? As, 2s, 3s", $"{prompt.Question} {Joined(prompt.GetCards())}");
            Equal("??, ??, ??", Joined(game.GetView(1).GetCards(game.Rules.Zones["hand"][0])));
            var two = prompt.GetCards()[1];
            game.Answer(0, Answer.Pick(two));
            game.Answer(0, Answer.Choose(NextPrompt(game).GetChoices().Single(choice => choice.Text.Key == "leave")));
            Equal("いくら？", NextPrompt(game).Question.ToString("ja"));

            var view = game.GetView(1);
            var played = view.GetCards(game.Rules.Zones["pile"]).Single();
            Equal((110, 42, 4), (view.GetEntry("gold", 0).AsInt(), view.GetEntry("rolled").AsInt(), view.GetEntry("marks", played).AsInt()));
            Equal("2s", Joined(view.GetEntry("chosen").GetCards()));
            Expect(said[^1].EndsWith("paid 7.") && said[^2].StartsWith("Moved 2s") && said[^3].StartsWith("Moved ??"), Joined(said));
        }

        public static void AnExceptionBecomesAFault()
        {
            using var game = Lab(_ => throw new DivideByZeroException("no luck"));
            var fault = Throws<FaultException>(() => game.Run(), "no luck");
            Expect(fault.Rule == "visit" && fault.InnerException is DivideByZeroException, fault.ToString());
            Equal(fault.Code, Throws<FaultException>(() => game.Run()).Code);
        }

        public static void AFunctionMustSetItsResult()
        {
            using var rules = Load("ffi/csharp/tests/lab.fuda");
            rules.Bind("roll", _ => { });
            rules.Bind("visit", _ => { });
            using var game = Start(rules, 1);
            Throws<FaultException>(() => game.Run(), "a value is missing");
        }

        public static void ValuesAndTheCatalogAreTyped()
        {
            using var game = Lab(_ => { });
            var (view, rules) = (game.GetView(0), game.Rules);
            var plan = view.GetEntry("plan");
            Equal((3, "wild"), (plan["size"].AsInt(), plan[1].Key));
            Equal(("calm", false), (view.GetOption("mood").Key, view.GetOption("loud").AsBool()));
            Equal("calm, wild", Joined(rules.Options["mood"].Variants));
            Equal((Layout.Hand, true, Scope.Card), (rules.Zones["hand"].Layout, rules.Zones["hand"].IsPerSeat, rules.Entries["marks"].Scope));
            Equal("visit, roll", Joined(rules.Functions.Where(function => function.IsHost).OrderByDescending(function => function.IsRule)));
            Throws<InvalidCastException>(() => plan.AsInt(), "Record");
            Equal(Status.Hidden, Throws<FudaException>(() => view.GetEntry("hoard"), "hoard").Status);
            Equal(0, game.AllSeeingView.GetEntry("hoard").AsInt());
            Throws<FudaException>(() => view.GetEntry("silver"), "silver");
            Throws<FudaException>(() => view.GetCards(rules.Zones["hand"]), "per seat");
            Throws<ArgumentException>(() => view.GetEntry("gold\0"));
            Throws<ArgumentException>(() => view.GetEntry(new string('札', 400)));
            game.Run();
            Equal(3, plan[0].AsInt());

            using var other = Load("games/hearts");
            Equal((11, null), (other.Faces["Kh"].GetAttribute("power"), other.Faces["Jk"].GetAttribute("suit")));
            Throws<ArgumentException>(() => view.GetCards(other.Zones[0]), "another");
            Equal(Status.Pack, Throws<FudaException>(() => new Rules(new byte[] { 1, 2 }), "not a fuda pack").Status);
        }

        public static void ACostMissesTheTiming()
        {
            const int discarded = 0, resolved = 1;
            string[] grave = { "grave" };
            using var rules = new Rules(new Definition("chain", seats: 2).AddRule("play")
                .AddZone("hand", Layout.Hand).AddZone("grave", Layout.Pile, faceUp: true)
                .AddFace("pot").AddEffect("draw")
                .AddFace("jammer").AddEffect("counter", speed: 3)
                .AddFace("clown").AddEffect("return", Timing.When, faceUpIn: grave, causes: new[] { discarded })
                .AddFace("critter").AddEffect("search", Timing.If, faceUpIn: grave, causes: new[] { discarded })
                .ToPack());
            rules.Bind("play", _ => { });
            Equal((Timing.When, 3), (rules.Faces["clown"].GetEffects().Single().Timing, rules.Effects["counter"].Speed));
            using var game = Start(rules);
            var view = game.SpectatorView;
            List<Card> cards = null;
            game.Edit(table =>
            {
                cards = rules.Faces.Select(face => table.AddCard(rules.Zones["hand"], face)).ToList();
                table.AddLink(rules.Effects["draw"], cards[0], 0);
                var counter = table.AddLink(rules.Effects["counter"], cards[1], 1);
                table.AddTargets(counter, cards[0]);
                table.AddTargets(counter, cards[2]);
                foreach (var cost in cards.Skip(2)) table.Move(cost, rules.Zones["grave"], discarded);
                table.Negate(0, Negation.Activation);
                table.AddLasting(rules.Effects["draw"], cards[1], value: 500, until: 9);
                Equal(Status.OutOfRange, Throws<FudaException>(() => table.Negate(2, Negation.Effect)).Status);
            });
            Equal("draw 0 Activation, counter 1 None", Joined(view.GetLinks().Select(link => $"{link.Effect} {link.Seat} {link.Negated}")));
            Equal(cards[0], game.AllSeeingView.GetTargets(view.GetLinks()[1]).Single());
            Equal("clown hand grave 0, critter hand grave 0", Joined(view.GetHappenings().Select(it => $"{it.Face} {it.From} {it.To} {it.MomentsAgo}")));
            Equal(500, view.GetLasting().Single().Value);
            Equal(9, view.GetLasting().Single().Until);

            game.Edit(table =>
            {
                for (var link = 1; link >= 0 && table.StartResolving(); link--)
                {
                    table.Note(resolved, amount: link);
                    table.RemoveLink(link);
                }
                table.GatherTriggers();
                table.EndLasting(9);
            });
            Equal("return True 1, search False 0", Joined(view.GetTriggers().Select(it => $"{it.Effect} {it.HasMissed} {it.Happening.Value.Cause}")));
            game.Edit(table =>
            {
                Throws<FudaException>(() => table.TakeTrigger(0));
                table.TakeTrigger(1);
            });
            Equal(("search", 0, false), (Joined(view.GetLinks().Select(link => link.Effect)), view.GetLasting().Count, view.IsLooping));
        }

        public static void ADuelShowsItsChainAndSaysWhy()
        {
            using var rules = Load("games/duel");
            using var game = Start(rules);
            using var rng = new Rng(2);
            var (links, causes, reasons) = (0, 0, 0);
            game.Asked += prompt =>
            {
                var view = prompt.View;
                links += view.GetLinks().Count(link => link.Effect?.GetName() != "");
                causes += view.GetHappenings().Count(it => it.Cause.Kind == ValueKind.Enum && it.Cause.ToString() != "");
                reasons += view.GetCards(rules.Zones["hand"][prompt.Seat]).Count(card => view.Why(card)?.Text.Key.Length > 0);
                game.Answer(prompt.Seat, prompt.Sample(rng));
            };
            while (game.Run().Kind != StepKind.Over) { }
            Expect(links > 0 && causes > 0 && reasons > 0, $"{links} links, {causes} causes, {reasons} reasons");
        }
    }
}
