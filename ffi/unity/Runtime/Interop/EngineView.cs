using System.Collections.Generic;
using static Fuda.Interop.Marshalling;

namespace Fuda.Interop
{
    /// <summary>Reads a game as it is now, through the library, and copies out what it finds.</summary>
    internal sealed unsafe class EngineView : ViewSource
    {
        public FudaView Raw;
        /// <summary>The seat's open prompt, once it has been read. Its game clears this when that closes.</summary>
        public Prompt? OpenPrompt;

        /// <summary>What keeps the game alive. A body's view needs nothing.</summary>
        private readonly Block owner;

        public EngineView(Block owner = null) => this.owner = owner;

        public override FudaSeats ReadSeats()
        {
            using var lease = Lease(out var self);
            FudaSeats seats;
            Native.fuda_view_seats(&self, &seats).Check();
            return seats;
        }

        public override GameEvent ReadEvent()
        {
            using var lease = Lease(out var self);
            FudaEvent raw;
            Native.fuda_view_event(&self, &raw).Check();
            return new GameEvent
            {
                Kind = (EventKind)raw.kind,
                Card = new Card(Rules, raw.card),
                Place = new Place(Rules, raw.zone, raw.seat),
                Value = Rules.Values.Read(&raw.value),
                OldHandle = raw.old_handle,
                NewHandle = raw.new_handle,
                OldPosition = Optional(raw.old_position),
                NewPosition = Optional(raw.new_position),
            };
        }

        public override Prompt? ReadPrompt()
        {
            using var lease = Lease(out var self);
            if (OpenPrompt != null) return OpenPrompt;
            FudaPrompt raw;
            if (!Gave(Native.fuda_view_prompt(&self, &raw), FudaStatus.FudaErrorOutOfTurn)) return null;
            nuint count;
            Native.fuda_prompt_cards(&self, null, 0, &count).Check();
            var cards = stackalloc FudaCard[(int)count];
            Native.fuda_prompt_cards(&self, cards, count, &count).Check();
            return OpenPrompt = new Prompt
            {
                View = new View(this),
                Question = Rules.Values.Read(&raw.question),
                Kind = (PromptKind)raw.kind,
                Seat = raw.seat,
                Min = raw.min,
                Max = raw.max,
                IsFormality = raw.is_formality != 0,
                Cards = Cards(cards, count, new List<Card>((int)count)),
                Choices = ReadChoices(&self),
            };
        }

        public override int? CountCards(Place place)
        {
            using var lease = Lease(out var self);
            nuint count;
            var status = Native.fuda_view_cards(&self, place.ZoneIn(Rules), place.Owner, null, 0, &count);
            return Gave(status, FudaStatus.FudaErrorOutOfRange) ? (int)count : null;
        }

        public override List<Card> ReadCards(Place place, int count, List<Card> into)
        {
            using var lease = Lease(out var self);
            var cards = stackalloc FudaCard[count];
            Native.fuda_view_cards(&self, place.Zone.Id, place.Owner, cards, (nuint)count, null).Check();
            return Cards(cards, (nuint)count, into);
        }

        public override List<Face> ReadSomewhereIn(Place place, int count, List<Face> into)
        {
            using var lease = Lease(out var self);
            var ids = stackalloc int[count];
            nuint found;
            Native.fuda_view_somewhere_in(&self, place.Zone.Id, place.Owner, ids, (nuint)count, &found).Check();
            return Rules.Faces.Pick(ids, found, into);
        }

        public override Card? ReadCard(int handle)
        {
            using var lease = Lease(out var self);
            FudaCard raw;
            return Gave(Native.fuda_view_card(&self, handle, &raw), FudaStatus.FudaErrorStale) ? new Card(Rules, raw) : null;
        }

        public override Value ReadEntry(string key, int owner)
        {
            using var lease = Lease(out var self);
            var name = new CKey(key);
            FudaValue value;
            Native.fuda_view_entry(&self, name.Bytes, owner, &value).Check(key);
            return Rules.Values.Read(&value);
        }

        public override Value ReadAttribute(Face face, string key)
        {
            using var lease = Lease(out var self);
            var name = new CKey(key);
            FudaValue value;
            Native.fuda_view_attribute(&self, Named.IdOf(face, Rules), name.Bytes, &value).Check(key);
            return Rules.Values.Read(&value);
        }

        public override Value ReadOption(string key)
        {
            using var lease = Lease(out var self);
            var name = new CKey(key);
            FudaValue value;
            Native.fuda_view_option(&self, name.Bytes, &value).Check(key);
            return Rules.Values.Read(&value);
        }

        public override List<Named> ReadModules(List<Named> into)
        {
            using var lease = Lease(out var self);
            var count = (nuint)Rules.Modules.Count;
            var ids = stackalloc int[(int)count];
            Native.fuda_view_modules(&self, ids, count, &count).Check();
            return Rules.Modules.Pick(ids, count, into);
        }

        public override List<Happening> ReadHappenings(List<Happening> into)
        {
            using var lease = Lease(out var self);
            nuint count;
            Native.fuda_view_happenings(&self, null, 0, &count).Check();
            using var scratch = new Scratch(count, sizeof(FudaHappening));
            var all = (FudaHappening*)scratch.Memory;
            Native.fuda_view_happenings(&self, all, count, &count).Check();
            for (nuint i = 0; i < count; i++) into.Add(Copy(all + i));
            return into;
        }

        public override List<Link> ReadChain(FudaChainPart part, List<Link> into)
        {
            using var lease = Lease(out var self);
            nuint count;
            Native.fuda_view_chain(&self, (int)part, null, 0, &count).Check();
            using var scratch = new Scratch(count, sizeof(FudaLink));
            var all = (FudaLink*)scratch.Memory;
            Native.fuda_view_chain(&self, (int)part, all, count, &count).Check();
            for (var i = 0; i < (int)count; i++) into.Add(Copy(all + i, part, i));
            return into;
        }

        public override List<Card> ReadTargets(in Link link, List<Card> into)
        {
            using var lease = Lease(out var self);
            nuint count;
            Native.fuda_view_targets(&self, (int)link.Part, link.Position, null, 0, &count).Check();
            var cards = stackalloc FudaCard[(int)count];
            Native.fuda_view_targets(&self, (int)link.Part, link.Position, cards, count, &count).Check();
            return Cards(cards, count, into);
        }

        public override Refusal? Check(in Prompt prompt, Answer answer)
        {
            using var lease = Lease(out var self);
            FudaRefusal refusal;
            return Judge(Native.fuda_prompt_check(&self, &answer.Raw, &refusal), &refusal);
        }

        public Refusal? Why(Card card)
        {
            using var lease = Lease(out var self);
            FudaRefusal refusal;
            var isUsable = Gave(Native.fuda_view_why(&self, card.Handle, &refusal), FudaStatus.FudaErrorRefused);
            return isUsable ? null : Judge(FudaStatus.FudaErrorRefused, &refusal);
        }

        public bool IsLooping()
        {
            using var lease = Lease(out var self);
            int isLooping;
            Native.fuda_view_is_looping(&self, &isLooping).Check();
            return isLooping != 0;
        }

        public Answer Sample(Rng rng)
        {
            using Lease lease = Lease(out var self), generator = rng.Block.Lease();
            FudaError error;
            Answer answer;
            Native.fuda_prompt_sample(&self, generator.Rng, &answer.Raw, &error).Check(&error);
            return answer;
        }

        public Answer Translate(Answer answer, bool toAllSeeing)
        {
            using var lease = Lease(out var self);
            Answer translated;
            if (toAllSeeing) Native.fuda_prompt_to_all_seeing(&self, &answer.Raw, &translated.Raw).Check();
            else Native.fuda_prompt_from_all_seeing(&self, &answer.Raw, &translated.Raw).Check();
            return translated;
        }

        /// <summary>What a call that judges an answer found wrong with it, or null.</summary>
        public Refusal? Judge(FudaStatus status, FudaRefusal* raw)
        {
            if (status is FudaStatus.FudaErrorRefused or FudaStatus.FudaErrorOutOfTurn)
                return new Refusal { Text = Rules.Values.Read(&raw->text), Reason = (Reason)raw->reason, Min = raw->min, Max = raw->max };
            status.Check();
            return null;
        }

        private Lease Lease(out FudaView self)
        {
            self = Raw;
            return owner == null ? default : owner.Lease();
        }

        private static bool Gave(FudaStatus status, FudaStatus nothing)
        {
            if (status != nothing) status.Check();
            return status != nothing;
        }

        private List<Card> Cards(FudaCard* raw, nuint count, List<Card> into)
        {
            for (nuint i = 0; i < count; i++) into.Add(new Card(Rules, raw[i]));
            return into;
        }

        private List<Choice> ReadChoices(FudaView* self)
        {
            FudaError error;
            nuint count;
            Native.fuda_prompt_choices(self, 0, null, 0, &count, &error).Check(&error);
            using var scratch = new Scratch(count, sizeof(FudaChoice));
            var all = (FudaChoice*)scratch.Memory;
            Native.fuda_prompt_choices(self, 0, all, count, &count, &error).Check(&error);
            var choices = new List<Choice>((int)count);
            for (var raw = all; raw < all + count; raw++)
            {
                var text = Rules.Values.Read(&raw->text);
                choices.Add(new Choice { Text = text, Index = raw->index, HasNumber = raw->has_number != 0, Min = raw->min, Max = raw->max });
            }
            return choices;
        }

        private Happening Copy(FudaHappening* raw) => new()
        {
            Cause = Rules.Values.Read(&raw->cause),
            MomentsAgo = raw->moments_ago,
            Card = new Card(Rules, raw->card),
            By = new Card(Rules, raw->by),
            Face = Rules.Faces.OrNull(raw->face),
            WasFaceUp = raw->was_face_up != 0,
            From = new Place(Rules, raw->from_zone, raw->from_seat),
            To = new Place(Rules, raw->to_zone, raw->to_seat),
            Seat = Optional(raw->seat),
            Amount = raw->amount,
        };

        private Link Copy(FudaLink* raw, FudaChainPart part, int position) => new()
        {
            Part = part,
            Position = position,
            Effect = Rules.Effects.OrNull(raw->effect),
            Happening = raw->happening.cause.kind == FudaValueKind.None ? null : Copy(&raw->happening),
            Card = new Card(Rules, raw->card),
            Face = Rules.Faces.OrNull(raw->face),
            HasLeft = raw->has_left != 0,
            Seat = raw->seat,
            Speed = raw->speed,
            Until = Optional(raw->until),
            Value = raw->value,
            Kind = raw->kind,
            IsTargeted = raw->is_targeted != 0,
            Negated = (Negation)raw->negated,
            IsResolving = raw->is_resolving != 0,
            HasMissed = raw->has_missed != 0,
        };
    }
}
