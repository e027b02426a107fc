// Handles in a hidden hand, and the history that a search needs for a hidden number.

using System.Collections.Generic;
using System.Linq;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class SecretTests
    {
        private const string Thief = "ffi/tests/thief.fuda";

        public static void ObjectsFollowTheirHandlesThroughAHiddenHand()
        {
            using var rules = Load(Thief);
            using var game = Start(rules);
            var (me, theirs) = (game.GetView(0), rules.Zones["hand"][1]);
            var objects = new Dictionary<int, Place>();
            game.Viewer = 0;
            game.Happened += happened =>
            {
                if (happened.Kind == EventKind.Shuffled) objects = me.GetCards(happened.Place).ToDictionary(card => card.Handle, card => card.Place);
                if (happened.OldHandle != 0) Expect(objects.Remove(happened.OldHandle));
                if (happened.Card.Exists) objects[happened.NewHandle != 0 ? happened.NewHandle : happened.Card.Handle] = happened.Card.Place;
            };
            var prompt = NextPrompt(game);
            Equal("Jk", Joined(me.GetSomewhereIn(theirs).Select(face => face.Key)));

            var joker = game.AllSeeingView.GetCards(theirs)[2];
            var answer = prompt.FromAllSeeing(Answer.Pick(joker));
            Equal(joker.Handle, prompt.ToAllSeeing(answer).GetHandle(0));
            game.Answer(0, answer);
            game.Run();
            Equal("Jk", Joined(me.GetCards(rules.Zones["loot"])));
            Equal(0, me.GetSomewhereIn(theirs).Count);
            Equal(53, objects.Count);
            foreach (var pair in objects) Expect(me.TryGetCard(pair.Key, out var card) && card.Place == pair.Value);
        }

        public static void ALongGameKeepsItsHistoryUntilItIsEdited()
        {
            using var rules = Load(Thief);
            using var setup = new Setup(rules).SetSeed(1).SetOption("guesses", 9999);
            using var game = new Game(setup);
            using var rng = new Rng(1);
            game.PlayRandomly(rng, 5000);
            using Game copy = game.Copy(), restored = Game.Restore(rules, game.Save());
            restored.PlayRandomly(rng, 4500);
            Expect(rules.KeepsHistory && game.HasHistory && copy.HasHistory && restored.HasHistory);

            using var fresh = Start(rules);
            using var bot = new Bot(fresh, "search:20", 1);
            bot.Think(fresh, fresh.Run().Seat);
            Equal(0u, bot.TakeUnsearched());
            fresh.Edit(_ => { });
            bot.Think(fresh, fresh.Run().Seat);
            Expect(!fresh.HasHistory && bot.TakeUnsearched() == 1);
        }
    }
}
