using System;
using System.Collections.Generic;
using UnityEngine;

namespace Fuda.Samples
{
    /// <summary>Add this to an empty GameObject, drag concentration.fuda onto Rules Asset, and press Play.</summary>
    public sealed class Concentration : MonoBehaviour
    {
        private const int Player = 0, Columns = 8;

        public RulesAsset rulesAsset;
        [Tooltip("Each is named for a card's key: As, Th, 7d, Kc. A card with none shows its key.")]
        public Sprite[] faces = Array.Empty<Sprite>();
        public Sprite back;
        [Range(2, 13)] public int ranks = 6;
        public float secondsToLook = 0.7f;

        // Unity keeps private arrays through a reload of scripts, and so the game goes on.
        private byte[] save;
        private string message = "";

        private readonly Dictionary<string, Sprite> sprites = new();
        private readonly List<Card> cards = new();
        private Rules rules;
        private Session session;
        // The screen needs only this. It could as well be a client of a session on another machine.
        private Client client;
        private float resumeAt;

        private void OnEnable()
        {
            foreach (var sprite in faces) sprites[sprite.name] = sprite;
            rules = save?.Length > 0 ? Rules.FromSave(save) : rulesAsset.Load();
            using var setup = new Setup(rules) { SeatCount = 2 }.SetOption("ranks", ranks);
            var options = new SessionOptions { Players = { "human", "default" } };
            session = save?.Length > 0 ? Session.Resume(save, options, rules) : new Session(setup, options);
            client = session.Connect(Player);
            client.Happened += Show;
            client.Refused += reason => message = reason;
            client.Undone += text => message = text;
            client.Ended += outcome => message = outcome.Text;
        }

        private void OnDisable()
        {
            save = session?.Save();
            session?.Dispose();
            rules?.Dispose();
            (session, client) = (null, null);
        }

        private void Show(GameEvent happened)
        {
            if (happened.Kind == EventKind.Said) message = happened.Value.ToString();
            if (happened.Kind == EventKind.Turned && happened.Card.IsFaceUp) resumeAt = Time.time + secondsToLook;
        }

        private void Update()
        {
            if (session == null) return;
            while (Time.time >= resumeAt && client.Advance()) { }
            if (Time.time >= resumeAt) session.Run(Time.deltaTime);
        }

        private void OnGUI()
        {
            if (client?.HasStarted != true) return;
            var view = client.View;
            view.GetCards(view.Rules.Zones["table"], cards);
            var height = Screen.height / (cards.Count / Columns + 2f);
            var width = Math.Min(height * 0.7f, Screen.width / (float)Columns);
            GUI.Label(new Rect(80, 8, Screen.width, height / 2), message);
            for (var i = 0; i < cards.Count; i++)
            {
                var isClicked = Draw(cards[i], new Rect(i % Columns * width, (i / Columns + 0.5f) * height, width - 4, height - 4));
                if (!isClicked || !view.TryGetPrompt(out _)) continue;
                message = "";
                client.Answer(Answer.Pick(cards[i]));
            }
            if (GUI.Button(new Rect(8, 8, 64, height / 2 - 16), "Undo")) client.Undo();
        }

        private bool Draw(Card card, Rect area)
        {
            var sprite = back;
            if (card.Face != null) sprites.TryGetValue(card.Face.Key, out sprite);
            var isClicked = GUI.Button(area, card.Face?.Key ?? "");
            if (sprite == null) return isClicked;
            var (part, sheet) = (sprite.textureRect, sprite.texture);
            GUI.DrawTextureWithTexCoords(area, sheet,
                new Rect(part.x / sheet.width, part.y / sheet.height, part.width / sheet.width, part.height / sheet.height));
            return isClicked;
        }
    }
}
