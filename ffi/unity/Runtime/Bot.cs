using System;
using Fuda.Interop;

namespace Fuda
{
    /// <summary>A computer player, which knows only what its seat has seen. It can play any seat of any game of one setup.</summary>
    public sealed unsafe class Bot : IDisposable
    {
        private readonly Block block;

        /// <param name="game">A game of the setup that it is to play.</param>
        /// <param name="name">
        /// <c>default</c>, <c>random</c>, <c>search</c>, <c>search:N</c> for N imagined games, or one of <see cref="Rules.Bots"/>.
        /// </param>
        /// <param name="seed">If not given, from the system's random source. Do not use the game's own.</param>
        public Bot(Game game, string name = "default", ulong? seed = null)
        {
            using var lease = game.Lease();
            var key = new CKey(name);
            nuint size = 0;
            // If this fails, so does the next call, and with the better message.
            Native.fuda_bot_size(lease.Game, key.Bytes, &size, null);
            block = new Block(nameof(Bot), size, game.Rules.Block);
            var number = seed ?? BitConverter.ToUInt64(Setup.FreshSeed(), 0);
            FudaBot* made;
            FudaError error;
            block.Made(Native.fuda_bot_new(lease.Game, key.Bytes, number, block.Memory, size, &made, &error), (void**)&made, &error);
        }

        /// <summary>Raised if a <c>bot</c> block or an imagined game has faulted. The bot answers legally all the same.</summary>
        public event Action<FudaException> Faulted;

        /// <summary>Thinks to the end. The answer is yours to give, or to show as a hint.</summary>
        public Answer Think(Game game, int seat) => Think(game, seat, uint.MaxValue);

        /// <summary>
        /// Thinks for at most <paramref name="fuel"/> imagined decisions. Call it each frame until it is true; the
        /// answer does not depend on how the work was cut up. To think on another thread, give it a copy of the game.
        /// </summary>
        public bool TryThink(Game game, int seat, int fuel, out Answer answer)
        {
            answer = Think(game, seat, fuel > 0 ? (uint)fuel : throw new ArgumentOutOfRangeException(nameof(fuel)));
            return answer.Kind != AnswerKind.None;
        }

        /// <summary>
        /// Has the next <see cref="TryThink"/> end the thought in progress with its best answer so far. With no
        /// thought in progress it does nothing.
        /// </summary>
        public void Hurry()
        {
            using var lease = block.Lease();
            Native.fuda_bot_hurry(lease.Bot).Check();
        }

        /// <summary>
        /// How often since the last call a search has answered without searching, as it found no game to imagine:
        /// see <see cref="Game.HasHistory"/>. It then answered by the bot that plays its playouts, or at random.
        /// </summary>
        public uint TakeUnsearched()
        {
            using var lease = block.Lease();
            uint times;
            Native.fuda_bot_take_unsearched(lease.Bot, &times).Check();
            return times;
        }

        /// <summary>Frees its memory.</summary>
        public void Dispose() => block.Dispose();

        private Answer Think(Game game, int seat, uint fuel)
        {
            using Lease lease = block.Lease(), played = game.Lease();
            Answer answer;
            FudaError error;
            Native.fuda_bot_think(lease.Bot, played.Game, seat, fuel, &answer.Raw, &error).Check(&error);
            var status = Native.fuda_bot_take_fault(lease.Bot, &error);
            if (status != FudaStatus.FudaOk) Faulted?.Invoke(Marshalling.Failure(status, &error));
            return answer;
        }
    }
}
