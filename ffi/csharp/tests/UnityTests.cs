using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Fuda.Samples;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Fuda.Tests.Support;

namespace Fuda.Tests
{
    /// <summary>The importer and the samples, driven through stand-ins for Unity.</summary>
    internal static class UnityTests
    {
        private const string Samples = "ffi/unity/Samples~";
        private const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        private static string DelveSource => File.ReadAllText($"{Samples}/DeckBuilder/delve.fuda.txt");
        private static string DelveCards => File.ReadAllText($"{Samples}/DeckBuilder/cards.csv");

        private static Type EditorType(string name) =>
            Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "Fuda.Editor.dll")).GetType($"Fuda.Importing.{name}");

        private static AssetImportContext Import(string path)
        {
            var context = new AssetImportContext { assetPath = path };
            ((ScriptedImporter)Activator.CreateInstance(EditorType("FudaImporter"))).OnImportAsset(context);
            return context;
        }

        public static void TheImporterJoinsAFoldersParts()
        {
            const string game = "games/daifugo/game.fuda", part = "games/daifugo/modules/tax.fuda";
            var context = Import(game);
            Equal(Load("games/daifugo").Hash, ((RulesAsset)context.mainObject).Load().Hash);
            Expect(context.StubDependencies.Contains(part) && Import(part).mainObject is TextAsset);

            var notify = EditorType("PartWatcher").GetMethod("OnPostprocessAllAssets", Private);
            var none = Array.Empty<string>();
            notify.Invoke(null, new object[] { new[] { part, "games/daifugo/art.png" }, none, none, none });
            notify.Invoke(null, new object[] { new[] { game }, none, none, none });
            Equal(game, Joined(AssetDatabase.StubImported));
        }

        public static void TheImporterShowsErrors()
        {
            var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
            File.WriteAllText($"{folder}/good.fuda", "\uFEFFｇａｍｅ good { seats 1 }\r\nfirst rule start {}\r\n");
            File.WriteAllText($"{folder}/bad.fuda", "game bad { seats 1 }\nvar gold: Int\nfirst rule start { glod = 1 }\n");
            File.WriteAllText($"{folder}/stray.fuda", "gmae stray { seats 1 }\n");
            var (good, bad, stray) = (Import($"{folder}/good.fuda"), Import($"{folder}/bad.fuda"), Import($"{folder}/stray.fuda"));
            Directory.Delete(folder, true);
            Equal("good", ((RulesAsset)good.mainObject).Load().Game.Key);
            Expect(bad.StubErrors.Single().StartsWith($"{folder}/bad.fuda(3,20): ") && bad.StubErrors[0].Contains("`gold`"), bad.StubErrors[0]);
            Throws<InvalidOperationException>(() => ((RulesAsset)bad.mainObject).Load(), "did not compile");
            Expect(stray.StubErrors.Count > 0);
        }

        public static void TheConcentrationSampleIsPlayedByClicks()
        {
            var (ace, back) = (new Sprite { name = "As" }, new Sprite());
            var asset = (RulesAsset)Import($"{Samples}/Concentration/concentration.fuda").mainObject;
            var sample = new Concentration { rulesAsset = asset, faces = new[] { ace }, back = back, ranks = 2 };
            void Send(string message) => typeof(Concentration).GetMethod(message, Private).Invoke(sample, null);
            var mouse = new System.Random(1);
            void Frame(int clicked)
            {
                Stub.Buttons.Clear();
                Stub.Drawn.Clear();
                (Stub.Now, Stub.Clicked) = (Stub.Now + 0.25f, clicked);
                Send("Update");
                Send("OnGUI");
            }
            int Backs(int clicked)
            {
                Frame(clicked);
                for (var frame = 0; frame < 8; frame++) Frame(-1);
                return Stub.Drawn.Count(texture => texture == back.texture);
            }
            void ReloadScripts()
            {
                Send("OnDisable");
                Send("OnEnable");
            }

            Send("OnEnable");
            Equal((8, 7), (Backs(-1), Backs(0)));
            Equal((7, "That is the card you just turned up."), (Backs(0), Stub.Label));
            ReloadScripts();
            Equal((7, 8), (Backs(-1), Backs(clicked: 8)));
            for (var frame = 0; frame < 2000 && !Stub.Label.StartsWith("Game over"); frame++)
            {
                Frame(mouse.Next(8));
                if (frame % 16 == 0) ReloadScripts();
            }
            Expect(Stub.Label.StartsWith("Game over"), Stub.Label);
            Equal("2c, 2d, 2h, 2s, Ac, Ad, Ah, As, Undo", Joined(Stub.Buttons.OrderBy(key => key, StringComparer.Ordinal)));
            Equal(ace.texture, Stub.Drawn.Single());
        }

        public static void TheDeckBuilderCarriesItsDeckAcrossAPatch()
        {
            using var rules = Delve.Load(DelveSource, DelveCards);
            Equal(20, rules.Faces.Count);
            using var game = Start(rules);
            var log = new List<string>();
            var progress = Delve.Play(game, log.Add, stopAfter: 2);
            List<string> DeckOf(Game it) => it.AllSeeingView.GetCards(it.Rules.Zones["deck"]).ConvertAll(card => card.Face.Key);

            var rows = DelveCards.Replace("Jab,attack,1,6", "Jab,attack,1,7").Split('\n').Where(row => !row.StartsWith("Brace"));
            using var patched = Delve.Load(DelveSource + "var luck: Int = 3\n", string.Join("\n", rows.Take(1).Concat(rows.Skip(1).Reverse())));
            using var resumed = Game.Import(patched, progress, out var losses);
            Equal(Joined(DeckOf(game).Where(key => !key.StartsWith("Brace"))), Joined(DeckOf(resumed)));
            Equal(Joined(DeckOf(game).Where(key => key.StartsWith("Brace"))), Joined(losses.Select(loss => loss.Key)));
            var view = resumed.GetView(0);
            Equal((2, 3, 7), (view.GetEntry("won").AsInt(), view.GetEntry("luck").AsInt(), patched.Faces["Jab"].GetAttribute("damage").Value));
            Expect(losses.Count > 0 && Delve.Play(resumed, log.Add) == null && resumed.Outcome != null);
            foreach (var word in new[] { "You buy", "You upgrade", "You trash", "shuffled" }) Expect(log.Any(line => line.Contains(word)), word);
        }

        public static void ASheetReadsAsPeopleSaveIt()
        {
            string Summary(string csv)
            {
                using var rules = Delve.Load(DelveSource, csv);
                return Joined(rules.Faces.Select(face => $"{face} {Joined(rules.Attributes.Select(it => face.GetAttribute(it.Key)))}"));
            }
            var saved = "\uFEFFMy cards\r\n\r\n" + DelveCards.Replace("name", "Name").Replace("skill", " Skill ").Replace("War Drum", "\"War Drum\"")
                .Replace(',', ';').Replace("\n", "\r\n;;\r\n");
            Equal(Summary(DelveCards), Summary(saved));
            Expect(Summary(DelveCards + "\"The \"\"Big\"\", 小鬼\",attack\n").Contains("The \"Big\", 小鬼"));
            Throws<CompileException>(() => Summary(DelveCards.Replace("Brace,skill", "Brace,skil")), "cards.csv:4:");
            Throws<FormatException>(() => Summary(DelveCards + "\"Open,attack\n"), "cards.csv:22:");
            Throws<FormatException>(() => Summary("title,cost\n"), "name");
        }
    }
}
