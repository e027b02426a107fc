using System;
using System.Collections.Generic;
using System.Text;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    /// <summary>
    /// A game among players, for one thread at a time. It seats people and bots, lets the bots think in slices, judges
    /// an undo, keeps the clock and saves.
    ///
    /// Each person has a stream of messages, which holds all that their seat may know and nothing else. A
    /// <see cref="Client"/> reads it: here, through <see cref="Connect"/>, or on another machine, to which you carry
    /// the lines of <see cref="TryPoll"/> and from which you bring those for <see cref="Request"/>. Wherever a
    /// method takes a seat, null is the spectator.
    /// </summary>
    public sealed unsafe class Session : IDisposable
    {
        private const int SpectatorSeat = -1, AllSeeingSeat = -2;

        private delegate FudaStatus Opener(FudaSessionOptions* options, FudaSession** made, FudaError* error);

        private readonly Block block;
        private readonly bool ownsRules;
        private readonly Dictionary<int, Client> clients = new();
        /// <summary>The part of a millisecond that has passed, and that the library has not been told of.</summary>
        private double untold;

        /// <summary>Starts a game.</summary>
        public Session(Setup setup, SessionOptions options = null) : this(NotNull(setup, nameof(setup)).Rules, false, options, (raw, made, error) =>
        {
            using var lease = setup.Block.Lease();
            return Native.fuda_session_new(lease.Setup, raw, made, error);
        })
        { }

        /// <summary>Takes over a copy of a game at any moment, such as one that was edited or came from a checkpoint.</summary>
        public Session(Game game, SessionOptions options = null) : this(NotNull(game, nameof(game)).Rules, false, options, (raw, made, error) =>
        {
            using var lease = game.Lease();
            return Native.fuda_session_from_game(lease.Game, raw, made, error);
        })
        { }

        private Session(Rules rules, bool ownsRules, SessionOptions options, Opener open)
        {
            (Rules, this.ownsRules) = (rules, ownsRules);
            using var strings = new CStrings();
            var raw = (options ?? new SessionOptions()).ToNative(strings);
            FudaSession* made;
            FudaError error;
            Callbacks.TakeThrown();
            var status = open(&raw, &made, &error);
            block = new Block(nameof(Session), 0, rules.Block, session => Native.fuda_session_free((FudaSession*)session));
            block.Made(status, (void**)&made, &error);
            FudaView view;
            Native.fuda_session_view(made, AllSeeingSeat, &view).Check();
            AllSeeingView = new View(new EngineView(block) { Rules = rules, Raw = view });
        }

        /// <summary>Raised if a <c>bot</c> block or an imagined game has faulted. The bot answers legally all the same.</summary>
        public event Action<FudaException> BotFaulted;

        /// <summary>The rules of its game. Its own clients' cards have these zones and faces.</summary>
        public Rules Rules { get; }
        /// <summary>The game as it is now, hidden or not: for the host's eyes only.</summary>
        public View AllSeeingView { get; }

        /// <summary>
        /// Goes on from what <see cref="Save"/> or <see cref="Game.Save"/> wrote, or from a record in UTF-8. Its answers can
        /// still be taken back, and stepped through. It keeps its players and names unless the options give others.
        /// </summary>
        /// <param name="save">It need not be trusted.</param>
        /// <param name="options">How to go on.</param>
        /// <param name="rules">If not given, those in the save. To bind bodies first, take them with <see cref="Rules.FromSave"/>.</param>
        public static Session Resume(byte[] save, SessionOptions options = null, Rules rules = null)
        {
            NotNull(save, nameof(save));
            var played = rules ?? Rules.FromSave(save);
            return new Session(played, rules == null, options, (raw, made, error) =>
            {
                using var lease = played.Block.Lease();
                fixed (byte* bytes = save) return Native.fuda_session_from_save(bytes, (nuint)save.Length, lease.Rules, raw, made, error);
            });
        }

        /// <summary>
        /// Plays on, no further than one bot's answer and what follows from it. Call it every frame. If the rules go
        /// wrong it throws a <see cref="FaultException"/>, until an answer is taken back.
        /// </summary>
        /// <param name="seconds">The time since the last call, which only the options' limits need.</param>
        /// <param name="fuel">About how many events or imagined decisions to work through.</param>
        public SessionState Run(double seconds = 0, int fuel = 1000)
        {
            if (!(seconds >= 0)) throw new ArgumentOutOfRangeException(nameof(seconds));
            if (fuel <= 0) throw new ArgumentOutOfRangeException(nameof(fuel));
            var milliseconds = Math.Min(untold + 1000 * seconds, uint.MaxValue);
            untold = milliseconds % 1;
            using var lease = Lease();
            FudaSessionState state;
            FudaError error;
            Native.fuda_session_run(lease.Session, (uint)fuel, (uint)milliseconds, &state, &error).Check(&error);
            var status = Native.fuda_session_take_bot_fault(lease.Session, &error);
            if (status != FudaStatus.FudaOk) BotFaulted?.Invoke(Failure(status, &error));
            return (SessionState)state;
        }

        /// <summary>A seat's client on this machine, of which it has only one. Its stream starts again, as in <see cref="Watch"/>.</summary>
        public Client Connect(int? seat, string language = null)
        {
            Watch(seat, language);
            if (clients.TryGetValue(Number(seat), out var client)) return client;
            string Poll() => !block.IsClosed && TryPoll(seat, out var line) ? line : null;
            return clients[Number(seat)] = new Client(line => Request(seat, line), Rules, Poll);
        }

        /// <summary>
        /// Starts a seat's stream again from the game as it stands, in a language such as <c>"ja"</c> or else the
        /// options'. Each person's is open from the start, and keeps its messages until they are polled.
        /// </summary>
        public void Watch(int? seat, string language = null)
        {
            using var lease = Lease();
            using var strings = new CStrings();
            Native.fuda_session_watch(lease.Session, Number(seat), strings.Of(language)).Check($"seat {seat}");
        }

        /// <summary>Takes the next message of a seat's stream, as one line of JSON for <see cref="Client.Receive"/>.</summary>
        public bool TryPoll(int? seat, out string line)
        {
            using var lease = Lease();
            FudaMessage* message;
            Native.fuda_session_poll(lease.Session, Number(seat), &message).Check();
            line = message == null ? null : Decode(message->json, message->json_length);
            Native.fuda_message_free(message);
            return line != null;
        }

        /// <summary>
        /// Does what a seat's client has sent, which need not be trusted. False if it is refused, which changes
        /// nothing and is told in the seat's stream. Take the seat from the connection, never from the client.
        /// </summary>
        public bool Request(int? seat, string line)
        {
            var bytes = Encoding.UTF8.GetBytes(NotNull(line, nameof(line)));
            using var lease = Lease();
            FudaError error;
            FudaStatus status;
            fixed (byte* json = bytes) status = Native.fuda_session_request(lease.Session, Number(seat), json, (nuint)bytes.Length, &error);
            if (status != FudaStatus.FudaErrorRefused) status.Check(&error);
            return status == FudaStatus.FudaOk;
        }

        /// <summary>The players and every answer, as a record in UTF-8 that resumes, undoes and replays. It tells every secret.</summary>
        public byte[] Save(bool withPack = true)
        {
            using var lease = Lease();
            var session = lease.Session;
            return Bytes((buffer, capacity, size, _) => Native.fuda_session_save(session, Bit(withPack), buffer, capacity, size));
        }

        /// <summary>Frees its memory, and any rules that it took from a save. What its clients were given stays good.</summary>
        public void Dispose()
        {
            block.Dispose();
            if (ownsRules) Rules.Dispose();
        }

        private Lease Lease()
        {
            // What an earlier call's body threw is not the cause of this call's failure.
            Callbacks.TakeThrown();
            return block.Lease();
        }

        private static int Number(int? seat) => seat < 0 ? throw new ArgumentOutOfRangeException(nameof(seat)) : seat ?? SpectatorSeat;
        private static T NotNull<T>(T argument, string name) where T : class => argument ?? throw new ArgumentNullException(name);
    }

    /// <summary>What a session needs next.</summary>
    public enum SessionState
    {
        /// <summary>More calls: the game is running, or a bot is thinking.</summary>
        Busy = 0,
        /// <summary>A person's answer, or time.</summary>
        Waiting = 1,
        /// <summary>Nothing: the game has ended.</summary>
        Over = 2,
    }
}
