// Runs every public static method of the classes named …Tests, from the repository's root.
//
//     tests [PART OF A NAME]

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Fuda.Tests
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.FirstOrDefault() == "--in-domain") return LifetimeTests.PlayOnAndAbandon(arguments[1]);
            if (arguments.FirstOrDefault() == "--client") return ClientTests.PlayOverStandardStreams(arguments[1]);
            var tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.Name.Contains(arguments.FirstOrDefault() ?? "")).ToList();
            var failed = 0;
            foreach (var test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    failed++;
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }
    }

    internal static class Support
    {
        private static readonly Dictionary<string, byte[]> packs = new();

        public static Rules Load(string path) =>
            new(packs.TryGetValue(path, out var pack) ? pack : packs[path] = Compiler.Compile(Source.FromPath(path)));

        public static Game Start(Rules rules, ulong seed = 1, Recording recording = Recording.Off)
        {
            using var setup = new Setup(rules).SetSeed(seed);
            return new Game(setup, recording);
        }

        /// <summary>The lab, with the ace, two and three of spades on top of the deck, and this as its <c>visit</c>.</summary>
        public static Game Lab(Action<Table> visit, Recording recording = Recording.Off)
        {
            using var rules = Load("ffi/csharp/tests/lab.fuda");
            rules.Bind("roll", table => table.SetResult(table.GetArgument(0).AsInt() * 7));
            rules.Bind("visit", visit);
            using var setup = new Setup(rules).SetSeed(1).AddCards(rules.Zones["deck"], "Kh", 5);
            foreach (var face in new[] { "As", "2s", "3s" }) setup.AddCards(rules.Zones["deck"], face).StackCard(rules.Zones["deck"], face);
            return new Game(setup, recording);
        }

        public static Prompt NextPrompt(Game game)
        {
            Expect(game.GetView(game.Run().Seat).TryGetPrompt(out var prompt));
            return prompt;
        }

        public static string Joined<T>(IEnumerable<T> items) => string.Join(", ", items);

        public static void Expect(bool holds, string what = "the condition")
        {
            if (!holds) throw new Exception($"{what} does not hold");
        }

        public static void Equal<T>(T expected, T actual) =>
            Expect(EqualityComparer<T>.Default.Equals(expected, actual), $"`{expected}` == `{actual}`");

        public static T Throws<T>(Action action, string saying = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Expect(thrown.Message.Contains(saying), $"`{thrown.Message}` says `{saying}`");
                return thrown;
            }
            throw new Exception($"no {typeof(T).Name} was thrown");
        }
    }
}
