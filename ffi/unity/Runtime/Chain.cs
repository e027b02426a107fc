using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>Something that happened in a moment, with its card as that last was.</summary>
    public struct Happening
    {
        /// <summary>What happened, as a value of the game's type of causes.</summary>
        public Value Cause { get; internal set; }
        /// <summary>0 for the last moment. Those that agree were simultaneous.</summary>
        public int MomentsAgo { get; internal set; }
        /// <summary>The card as it is now, unless it has been shuffled away or destroyed.</summary>
        public Card Card { get; internal set; }
        /// <summary>The card whose link did it, if any.</summary>
        public Card By { get; internal set; }
        /// <summary>The face that the card had, if the view knew it.</summary>
        public Face Face { get; internal set; }
        /// <summary>Whether the card was face up before.</summary>
        public bool WasFaceUp { get; internal set; }
        /// <summary>Where the card lay before.</summary>
        public Place From { get; internal set; }
        /// <summary>Where the card lay after.</summary>
        public Place To { get; internal set; }
        /// <summary>The seat that it happened to, if any.</summary>
        public int? Seat { get; internal set; }
        /// <summary>The game's own number, such as damage.</summary>
        public int Amount { get; internal set; }
    }

    /// <summary>A link of the chain, a trigger that waits to be one, or a lasting effect.</summary>
    public struct Link
    {
        internal FudaChainPart Part;
        /// <summary>Only a message gives them with the link.</summary>
        internal List<Card> Targets;

        /// <summary>Its position in its list, from 0, by which a <see cref="Table"/> names it.</summary>
        public int Position { get; internal set; }
        /// <summary>Null for a link that the game's rules make.</summary>
        public Effect Effect { get; internal set; }
        /// <summary>What it answers. If it has missed the timing, what happened last instead.</summary>
        public Happening? Happening { get; internal set; }
        /// <summary>Its source as that is now, unless it has been shuffled away or destroyed.</summary>
        public Card Card { get; internal set; }
        /// <summary>The face that its source had.</summary>
        public Face Face { get; internal set; }
        /// <summary>Whether its source has left its zone since, and so is a new card.</summary>
        public bool HasLeft { get; internal set; }
        /// <summary>Whose it is.</summary>
        public int Seat { get; internal set; }
        /// <summary>Its speed, or 0 for a lasting effect.</summary>
        public int Speed { get; internal set; }
        /// <summary>For a lasting effect, the game's number for when it ends, if it has one.</summary>
        public int? Until { get; internal set; }
        /// <summary>The game's own number.</summary>
        public int Value { get; internal set; }
        /// <summary>The game's number for what kind of thing it is, such as a boost or a ban.</summary>
        public int Kind { get; internal set; }
        /// <summary>Whether it was given targets: see <see cref="View.GetTargets"/>.</summary>
        public bool IsTargeted { get; internal set; }
        /// <summary>How much of it has been negated.</summary>
        public Negation Negated { get; internal set; }
        /// <summary>Whether it has started to resolve.</summary>
        public bool IsResolving { get; internal set; }
        /// <summary>Whether it is a trigger that has missed the timing.</summary>
        public bool HasMissed { get; internal set; }
    }

    // Links and triggers go by their positions in the lists of the table's view.
    public readonly unsafe partial struct Table
    {
        /// <summary>Writes something other than a move into the open moment. A move with a cause writes itself.</summary>
        public void Note(int cause, Card card = default, int? seat = null, int amount = 0) =>
            Native.fuda_table_note(Raw, cause, card.Handle, seat ?? None, amount).Check();

        /// <summary>"Then": closes the open moment, so that what follows happens later.</summary>
        public void NextMoment() => Native.fuda_table_next_moment(Raw).Check();

        /// <summary>Closes the open moment, and judges which of the waiting triggers have missed the timing.</summary>
        public void GatherTriggers() => Native.fuda_table_gather_triggers(Raw).Check();

        /// <summary>Makes a link of a trigger that has not missed the timing, and gives its position.</summary>
        public int TakeTrigger(int trigger)
        {
            int link;
            Native.fuda_table_take_trigger(Raw, trigger, &link).Check();
            return link;
        }

        /// <summary>Drops the triggers that still wait. Those that have missed the timing stay.</summary>
        public void DropTriggers() => Native.fuda_table_drop_triggers(Raw).Check();

        /// <summary>Starts a moment, in which to pay the cost, and adds a link, whose position it gives.</summary>
        public int AddLink(Effect effect, Card card, int seat)
        {
            int link;
            Native.fuda_table_add_link(Raw, Named.IdOf(effect, Rules), card.Handle, seat, &link).Check();
            return link;
        }

        /// <summary>Adds to a link's targets. One that leaves its zone stops being a target.</summary>
        public void AddTargets(int link, params Card[] cards)
        {
            fixed (int* handles = Handles(cards)) Native.fuda_table_add_targets(Raw, link, handles, (nuint)cards.Length).Check();
        }

        /// <summary>Marks a link as negated.</summary>
        public void Negate(int link, Negation negation) => Native.fuda_table_negate(Raw, link, (int)negation).Check();

        /// <summary>Starts to resolve the last link. False if that shows an endless loop, which has drawn the game.</summary>
        public bool StartResolving()
        {
            int goesOn;
            Native.fuda_table_start_resolving(Raw, &goesOn).Check();
            return goesOn != 0;
        }

        /// <summary>Takes a link off the chain, as when it has resolved.</summary>
        public void RemoveLink(int link) => Native.fuda_table_remove_link(Raw, link).Check();

        /// <summary>
        /// Puts an effect in force on some cards, or on none. It ends when all of them have left their zones, at
        /// <see cref="EndLasting"/> of <paramref name="until"/>, or without that when its source leaves.
        /// </summary>
        public void AddLasting(Effect effect, Card source, IReadOnlyList<Card> on = null, int value = 0, int? until = null)
        {
            var handles = Handles(on);
            fixed (int* cards = handles)
                Native.fuda_table_add_lasting(Raw, Named.IdOf(effect, Rules), source.Handle, cards, (nuint)handles.Length, value, until ?? None).Check();
        }

        /// <summary>Ends the lasting effects that last until this time.</summary>
        public void EndLasting(int time) => Native.fuda_table_end_lasting(Raw, time).Check();
    }
}
