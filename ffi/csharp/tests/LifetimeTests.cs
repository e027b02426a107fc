using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    internal static class LifetimeTests
    {
        private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        public static void WhatOutlivesItsSourceThrows()
        {
            Table kept = default;
            View keptView = default;
            Value argument = default;
            var game = Lab(table => (kept, keptView, argument) = (table, table.View, table.GetArgument(0)));
            var prompt = NextPrompt(game);
            Throws<InvalidOperationException>(() => kept.Get("rolled"), "returned");
            Throws<InvalidOperationException>(() => keptView.GetEntry("rolled"), "returned");
            Equal("Player 1", argument.ToString());
            game.Edit(_ => Throws<InvalidOperationException>(() => kept.Finish(), "returned"));
            game.Dispose();
            game.Dispose();
            Throws<ObjectDisposedException>(() => game.Advance());
            Throws<ObjectDisposedException>(() => prompt.View.GetScore(0));
            Equal(("いくら？", 5ul), (prompt.Question.ToString("ja"), prompt.Count()));
            Throws<ObjectDisposedException>(() => new Setup(game.Rules));
            Throws<InvalidOperationException>(() => default(View).TryGetPrompt(out _));
        }

        public static void ABodyCannotPullItsGameAway()
        {
            Game game = null;
            game = Lab(table =>
            {
                Equal(Status.Busy, Throws<FudaException>(() => game.Advance()).Status);
                game.Dispose();
                Collect();
                Equal(42, table.Get("rolled"));
            });
            game.Run();
            Throws<ObjectDisposedException>(() => game.Run());
        }

        public static void BodiesLiveAsLongAsTheirGamesAndNoLonger()
        {
            var body = Task.Factory.StartNew(PlayAcrossCollections, TaskCreationOptions.LongRunning).Result;
            // Mono scans stacks conservatively, until the thread has gone.
            for (var tries = 0; tries < 100 && body.IsAlive; tries++)
            {
                Task.Delay(20).Wait();
                Collect();
            }
            Expect(!body.IsAlive, "an abandoned game is collected");
        }

        public static void CallbacksAreWhatIl2CppNeeds()
        {
            var fields = typeof(Game).Assembly.GetType("Fuda.Interop.Callbacks").GetFields(Statics);
            var methods = fields.Select(field => field.GetValue(null)).OfType<Delegate>().Select(callback => callback.Method).ToList();
            var imports = typeof(Game).Assembly.GetType("Fuda.Interop.Native").GetMethods(Statics);
            Equal(imports.SelectMany(import => import.GetParameters()).Count(it => it.ParameterType.IsSubclassOf(typeof(Delegate))), methods.Count);
            Expect(methods.All(method => method.IsStatic && !method.IsGenericMethod
                && method.CustomAttributes.Any(it => it.AttributeType.Name == "MonoPInvokeCallbackAttribute")));
        }

        public static void EnumsHaveTheLibrarysNumbers()
        {
            var assembly = typeof(Game).Assembly;
            string Members(Type type) => Joined(Enum.GetValues(type).Cast<object>().Select(it => $"{it}={(int)it}".Replace("FudaError", "").Replace("Fuda", "")));
            var types = assembly.GetExportedTypes().Concat(typeof(Session).Assembly.GetExportedTypes());
            foreach (var type in types.Where(type => type.IsEnum && type != typeof(Recording) && type != typeof(Drawing)))
                Equal(Members(assembly.GetType($"Fuda.Interop.Fuda{type.Name}")), Members(type));
        }

        /// <summary>Unity reloads scripts by unloading a Mono domain. .NET has only one, so there it plays on in that.</summary>
        public static void AGameGoesOnAcrossDomainReloads()
        {
            var path = Path.GetTempFileName();
            for (var reload = 0; reload < 3; reload++)
            {
                if (RuntimeInformation.FrameworkDescription.StartsWith("Mono"))
                {
                    var domain = AppDomain.CreateDomain("scripts");
                    Equal(0, domain.ExecuteAssembly(typeof(Program).Assembly.Location, new[] { "--in-domain", path }));
                    AppDomain.Unload(domain);
                }
                else
                {
                    PlayOnAndAbandon(path);
                }
                Collect();
            }
            var save = File.ReadAllBytes(path);
            File.Delete(path);
            Equal(13, Resume(save).AllSeeingView.GetEntry("gold", 0).AsInt());
        }

        internal static int PlayOnAndAbandon(string path)
        {
            var save = File.ReadAllBytes(path);
            var game = save.Length == 0 ? Lab(EarnAndWait) : Resume(save);
            if (save.Length > 0) game.Answer(0, Answer.OfNumber(1));
            game.Run();
            File.WriteAllBytes(path, game.Save(withPack: true));
            return 0;
        }

        private static void EarnAndWait(Table table)
        {
            table.Set("gold", 0, table.Get("gold", 0) + 1);
            table.Ask(Question.Number(0, 1, 2));
        }

        private static Game Resume(byte[] save)
        {
            var rules = Rules.FromSave(save);
            rules.Bind("roll", table => table.SetResult(1));
            rules.Bind("visit", EarnAndWait);
            return Game.Restore(rules, save);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference PlayAcrossCollections()
        {
            Game game = null;
            var visits = new int[1];
            game = Lab(_ => visits[0] += game.Rules.MaxSeats);
            Collect();
            game.Run();
            Equal(2, visits[0]);
            return new WeakReference(visits, trackResurrection: true);
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }
    }
}
