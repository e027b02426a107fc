using System;
using System.Collections.Generic;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// One game with no players, for one thread at a time: the layer under a session, for simulations, checkpoints and
    /// bots of your own. It does nothing until it is advanced.
    /// </summary>
    public sealed unsafe partial class Game : IDisposable
    {
        private const int SpectatorSeat = -1, AllSeeingSeat = -2;
        private const int DefaultFuel = 100_000;

        private readonly Block block;
        /// <summary>The views that have been asked for, from the all-seeing one up.</summary>
        private readonly EngineView[] views = new EngineView[(int)Native.FUDA_MAX_SEATS - AllSeeingSeat];
        /// <summary>The seats whose open prompts <see cref="Asked"/> has told of, a bit for each.</summary>
        private int announced;
        private bool hasAnnouncedEnd;
        private int changes;

        /// <summary>Starts a game, with events on.</summary>
        public Game(Setup setup, Recording recording = Recording.Off)
        {
            Rules = (setup ?? throw new ArgumentNullException(nameof(setup))).Rules;
            using var lease = setup.Block.Lease();
            block = BlockFor(setup);
            FudaGame* made;
            FudaError error;
            block.Made(Native.fuda_game_new(lease.Setup, block.Memory, block.Size, &made, &error), (void**)&made, &error);
            record = Begin(setup, recording);
        }

        private Game(Rules rules, Block block) => (Rules, this.block) = (rules, block);

        /// <summary>Raised for each event that <see cref="Viewer"/> may know of.</summary>
        public event Action<GameEvent> Happened;
        /// <summary>Raised once for each prompt, whichever seat it is for. Answer at once or in a later frame.</summary>
        public event Action<Prompt> Asked;
        /// <summary>Raised once, when the game is over.</summary>
        public event Action<Outcome> Ended;

        /// <summary>The rules of its game.</summary>
        public Rules Rules { get; }
        /// <summary>The seat through whose eyes <see cref="Happened"/> sees. Null, as at first, is a spectator.</summary>
        public int? Viewer { get; set; }
        /// <summary>The game as someone with no seat may see it.</summary>
        public View SpectatorView => new(ViewOf(SpectatorSeat));
        /// <summary>Everything, hidden or not.</summary>
        public View AllSeeingView => new(ViewOf(AllSeeingSeat));

        /// <summary>The game as one seat may see it. Seats count from 0.</summary>
        public View GetView(int seat) => new(SeatView(seat));

        /// <summary>The hash of the whole state, the same on every target. Take it when the game asks or is over.</summary>
        public ulong Hash
        {
            get
            {
                using var lease = Lease();
                ulong hash;
                Native.fuda_game_hash(lease.Game, &hash).Check();
                return hash;
            }
        }

        /// <summary>
        /// Whether it has all its history, which <c>search</c> needs if <see cref="Rules.KeepsHistory"/>. That ends
        /// after some 20,000 decisions, or at an <see cref="Edit"/> once the game has begun.
        /// </summary>
        public bool HasHistory
        {
            get
            {
                using var lease = Lease();
                int has;
                Native.fuda_game_has_history(lease.Game, &has).Check();
                return has != 0;
            }
        }

        /// <summary>How the game ended, or null until it has.</summary>
        public Outcome? Outcome
        {
            get
            {
                using var lease = Lease();
                FudaOutcome raw;
                var status = Native.fuda_game_outcome(lease.Game, &raw);
                if (status == FudaStatus.FudaErrorOutOfTurn) return null;
                status.Check();
                return new Outcome(raw);
            }
        }

        /// <summary>
        /// Plays on to the next event, question or end, for at most about <paramref name="fuel"/> jumps, calls and
        /// actions, and raises the C# event for it. Call this to wait for an animation after each event.
        /// </summary>
        public Step Advance(int fuel = DefaultFuel)
        {
            if (fuel <= 0) throw new ArgumentOutOfRangeException(nameof(fuel));
            FudaStep step;
            FudaError error;
            using (var lease = Lease()) Native.fuda_game_advance(lease.Game, (uint)fuel, &step, &error).Check(&error);
            if (step.kind == FudaStepKind.Event && Happened != null)
            {
                var seen = (Viewer is int seat ? GetView(seat) : SpectatorView).Event;
                if (seen.Kind != EventKind.None) Happened(seen);
            }
            else if (step.kind == FudaStepKind.Ask)
            {
                Announce();
            }
            else if (step.kind == FudaStepKind.Over && Ended != null && !hasAnnouncedEnd)
            {
                hasAnnouncedEnd = true;
                Ended(Outcome.Value);
            }
            return new Step(step);
        }

        /// <summary>Advances until a question is left open, a step runs out of fuel, or the game is over.</summary>
        public Step Run(int fuel = DefaultFuel)
        {
            while (true)
            {
                var before = changes;
                var step = Advance(fuel);
                var goesOn = step.Kind == StepKind.Event || step.Kind == StepKind.Ask && changes != before;
                if (!goesOn || block.IsClosed) return step;
            }
        }

        /// <summary>Answers a seat's prompt. An answer that is not legal changes nothing.</summary>
        public bool TryAnswer(int seat, Answer answer, out Refusal refusal)
        {
            using var lease = Lease();
            var view = SeatView(seat);
            var line = record == null ? null : RecordLine(view, answer);
            FudaRefusal raw;
            var found = view.Judge(Native.fuda_game_answer(lease.Game, seat, &answer.Raw, &raw), &raw);
            refusal = found.GetValueOrDefault();
            if (found != null) return false;
            record?.AddRange(line);
            view.OpenPrompt = null;
            announced &= ~(1 << seat);
            changes++;
            return true;
        }

        /// <summary>As <see cref="TryAnswer"/>, but throws a <see cref="RefusedException"/>.</summary>
        public void Answer(int seat, Answer answer)
        {
            if (!TryAnswer(seat, answer, out var refusal)) throw new RefusedException(refusal);
        }

        /// <summary>
        /// Plays on at random with no events, to the end or for <paramref name="limit"/> answers, and gives how
        /// many there were. This is the fastest way to simulate. It ends any record.
        /// </summary>
        public ulong PlayRandomly(Rng rng, ulong limit = ulong.MaxValue)
        {
            using Lease lease = Lease(), generator = rng.Block.Lease();
            FudaError error;
            ulong given;
            LeaveRecord(Native.fuda_game_play_randomly(lease.Game, generator.Rng, limit, &given, &error), &error);
            return given;
        }

        /// <summary>Changes the game from outside its rules, with no events, as a cheat menu would. It ends any record.</summary>
        public void Edit(Action<Table> body)
        {
            using var lease = Lease();
            using var user = new User(new Binding { Rules = Rules, Body = body ?? throw new ArgumentNullException(nameof(body)) });
            FudaError error;
            LeaveRecord(Native.fuda_game_edit(lease.Game, Callbacks.Edit, user.Pointer, &error), &error);
        }

        /// <summary>
        /// Replaces all that a seat does not know with a guess, so that a bot of your own can look ahead. Do it to a
        /// copy, while that waits for an answer: at any other point this throws a <see cref="FaultException"/>, except
        /// that a finished game is left as it is. The copy may have moved on to another ask, if the guessed cards
        /// leave the asked seat nothing to decide.
        /// </summary>
        public void Redeal(int seat, Rng rng)
        {
            using Lease lease = Lease(), generator = rng.Block.Lease();
            FudaError error;
            LeaveRecord(Native.fuda_game_redeal(lease.Game, seat, generator.Rng, &error), &error);
        }

        /// <summary>Replaces the game's generator with one made from 32 bytes. It ends any record.</summary>
        public void Reseed(ReadOnlySpan<byte> seed)
        {
            using var lease = Lease();
            fixed (byte* bytes = &Setup.WholeSeed(seed).Start()) LeaveRecord(Native.fuda_game_reseed(lease.Game, bytes), null);
        }

        /// <summary>Turns events on or off, and with <paramref name="trace"/> adds one as each rule card starts.</summary>
        public void SetEvents(bool on, bool trace = false)
        {
            using var lease = Lease();
            Native.fuda_game_set_events(lease.Game, Bit(on)).Check();
            Native.fuda_game_set_trace(lease.Game, Bit(trace)).Check();
        }

        /// <summary>The rule cards that are running, innermost first.</summary>
        public List<Function> GetRunningRules(List<Function> into = null) => ReadStack(true, into);

        /// <summary>The rule cards that wait on the stack, top first.</summary>
        public List<Function> GetPushedRules(List<Function> into = null) => ReadStack(false, into);

        /// <summary>A copy with the same record and none of the event handlers.</summary>
        public Game Copy()
        {
            using var lease = Lease();
            nuint size;
            Native.fuda_game_size(lease.Game, &size).Check();
            var copy = new Block(nameof(Game), size, Rules.Block);
            FudaGame* made;
            FudaError error;
            copy.Made(Native.fuda_game_copy(lease.Game, copy.Memory, size, &made, &error), (void**)&made, &error);
            return new Game(Rules, copy) { Viewer = Viewer, record = record == null ? null : new List<byte>(record) };
        }

        /// <summary>Frees its memory.</summary>
        public void Dispose() => block.Dispose();

        internal Lease Lease()
        {
            // What an earlier call's body threw is not the cause of this call's failure.
            Callbacks.TakeThrown();
            return block.Lease();
        }

        private static Block BlockFor(Setup setup)
        {
            using var lease = setup.Block.Lease();
            FudaError error;
            nuint size;
            Native.fuda_setup_check(lease.Setup, &error).Check(&error);
            Native.fuda_setup_game_size(lease.Setup, &size).Check();
            return BlockFor(setup.Rules, size);
        }

        private static Block BlockFor(Rules rules, nuint size) =>
            new(nameof(Game), size + (rules.KeepsHistory ? Native.FUDA_LONG_HISTORY_BYTES : 0), rules.Block);

        private EngineView SeatView(int seat) => seat >= 0 ? ViewOf(seat) : throw new ArgumentOutOfRangeException(nameof(seat));

        private EngineView ViewOf(int seat)
        {
            using var lease = block.Lease();
            FudaView raw;
            Native.fuda_game_view(lease.Game, seat, &raw).Check();
            return views[seat - AllSeeingSeat] ??= new EngineView(block) { Rules = Rules, Raw = raw, Seat = seat < 0 ? null : seat };
        }

        private void Announce()
        {
            // A handler may answer, undo or dispose, so each seat is looked at afresh.
            for (var seat = 0; seat < Rules.MaxSeats && Asked != null && !block.IsClosed; seat++)
            {
                if ((announced >> seat & 1) != 0 || !SpectatorView.Waiting.Contains(seat)) continue;
                announced |= 1 << seat;
                if (GetView(seat).TryGetPrompt(out var prompt)) Asked(prompt);
            }
        }

        /// <summary>The game has jumped, so that whatever it now asks is news.</summary>
        private void Jumped()
        {
            (announced, hasAnnouncedEnd) = (0, false);
            foreach (var view in views)
                if (view != null) view.OpenPrompt = null;
            changes++;
        }

        private void LeaveRecord(FudaStatus status, FudaError* error)
        {
            if (status != FudaStatus.FudaErrorBusy)
            {
                record = null;
                Jumped();
            }
            status.Check(error);
        }

        private List<Function> ReadStack(bool running, List<Function> into)
        {
            using var lease = Lease();
            var game = lease.Game;
            FudaStatus Read(int* ids, nuint room, nuint* total) =>
                running ? Native.fuda_game_running_rules(game, ids, room, total) : Native.fuda_game_pushed_rules(game, ids, room, total);
            nuint count;
            Read(null, 0, &count).Check();
            using var scratch = new Scratch(count, sizeof(int));
            Read((int*)scratch.Memory, count, &count).Check();
            return Rules.Functions.Pick((int*)scratch.Memory, count, into);
        }
    }

    /// <summary>Where a game has stopped.</summary>
    public readonly struct Step
    {
        internal Step(FudaStep raw) => (Kind, Seat) = ((StepKind)raw.kind, raw.seat);

        /// <summary>Why it has stopped.</summary>
        public StepKind Kind { get; }
        /// <summary>For an ask, the lowest of the seats that it waits for. Else -1.</summary>
        public int Seat { get; }
    }

    /// <summary>How a game ended.</summary>
    public readonly unsafe struct Outcome
    {
        private readonly FudaOutcome raw;

        internal Outcome(in FudaOutcome raw, string text = null) => (this.raw, Text) = (raw, text);

        /// <summary>From a session: the verdict in words.</summary>
        public string Text { get; }
        /// <summary>It may be empty.</summary>
        public Seats Winners => new(raw.winners);
        /// <summary>The number of seats.</summary>
        public int SeatCount => raw.seats;

        /// <summary>A seat's final score.</summary>
        public int GetScore(int seat) =>
            seat >= 0 && seat < raw.seats ? raw.scores[seat] : throw new ArgumentOutOfRangeException(nameof(seat));
    }
}
