using System;
using System.Collections.Generic;
using Fuda.Protocol;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>What a session says of how to show a client's view, so that one screen can serve any game.</summary>
    public static class ShownTable
    {
        /// <summary>The places to show, from far to near: the other seats' in turn order, the shared ones, the seat's own.</summary>
        public static List<ShownPlace> GetShownPlaces(this View view, List<ShownPlace> into = null) => Fill(Reuse(into), Of(view).Shown);

        /// <summary>The game's and the seats' entries that are worth showing.</summary>
        public static List<Fact> GetShownEntries(this View view, List<Fact> into = null) => Shown(Of(view).Facts, into);

        /// <summary>The same for one card.</summary>
        public static List<Fact> GetShownEntries(this View view, Card card, List<Fact> into = null) => Shown(Of(view).Find(card.Handle).Facts, into);

        /// <summary>The same for a face's attributes.</summary>
        public static List<Fact> GetShownAttributes(this View view, Face face, List<Fact> into = null) =>
            Shown(Of(view).Catalog.AttributesOf(face), into);

        /// <summary>The seats that have resigned.</summary>
        public static Seats GetResigned(this View view) => Of(view).Resigned;

        private static Snapshot Of(View view) => view.Source as Snapshot ?? throw new NotSupportedException("Only a client's view has this.");

        private static List<Fact> Shown(Fact[] facts, List<Fact> into)
        {
            into = Reuse(into);
            for (var i = 0; i < facts?.Length; i++)
                if (facts[i].IsShown) into.Add(facts[i]);
            return into;
        }
    }

    /// <summary>A place, and how to show it, as of when the game last came to rest.</summary>
    public struct ShownPlace
    {
        /// <summary>Which it is.</summary>
        public Place Place { get; internal set; }
        /// <summary>What people call it, such as "Ann's hand".</summary>
        public string Name { get; internal set; }
        /// <summary>How to draw it.</summary>
        public Drawing Drawing { get; internal set; }
    }

    /// <summary>How a place is drawn.</summary>
    public enum Drawing
    {
        /// <summary>Card by card, side by side.</summary>
        Spread,
        /// <summary>It has no cards, and is still shown.</summary>
        Empty,
        /// <summary>As the number of its cards, since there is nothing more to see.</summary>
        Count,
        /// <summary>As its top card, which is the last, and the number of its cards.</summary>
        Top,
        /// <summary>Card by card, in rows and columns.</summary>
        Grid,
    }
}
