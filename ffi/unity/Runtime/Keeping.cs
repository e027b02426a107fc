using System;
using System.Collections.Generic;
using System.Text;
using Fuda.Interop;
using static Fuda.Interop.Marshalling;

namespace Fuda
{
    // Saves, records and checkpoints. All three are all-seeing, and none need be trusted when it is read.
    public sealed unsafe partial class Game
    {
        private List<byte> record;

        /// <summary>Whether it keeps a record, which <see cref="GetRecord"/> and <see cref="Undo"/> need.</summary>
        public bool IsRecording => record != null;

        /// <summary>Saves at any moment. A save fits only its own pack, which it can carry: see <see cref="Fuda.Rules.FromSave"/>.</summary>
        public byte[] Save(bool withPack = false)
        {
            using var lease = Lease();
            var game = lease.Game;
            return Bytes((buffer, capacity, size, _) => Native.fuda_game_save(game, Bit(withPack), buffer, capacity, size));
        }

        /// <summary>Goes on from a save of these rules, with no record.</summary>
        public static Game Restore(Rules rules, ReadOnlySpan<byte> save)
        {
            using var lease = rules.Block.Lease();
            var block = BlockFor(rules, Inspect(save).game_size);
            FudaGame* made;
            FudaError error;
            fixed (byte* bytes = &save.Start())
                block.Made(Native.fuda_game_restore(lease.Rules, bytes, (nuint)save.Length, block.Memory, block.Size, &made, &error), (void**)&made, &error);
            return new Game(rules, block);
        }

        /// <summary>The record so far, ending in the game's hash. Take it when the game asks or is over.</summary>
        public string GetRecord()
        {
            using var lease = Lease();
            var game = lease.Game;
            return Encoding.UTF8.GetString(KeptRecord()) + Text((buffer, capacity, size, _) => Native.fuda_record_end(game, buffer, capacity, size));
        }

        /// <summary>
        /// Plays a record again and checks its hashes. The game is then asking or over, and goes on recording.
        /// A <see cref="RecordInfo.TornLine"/> is left out.
        /// </summary>
        public static Game Replay(Rules rules, string record) => Replay(rules, record, null);

        /// <summary>
        /// As <see cref="Replay(Rules, string)"/>, for rules that may have changed: it goes on past a hash that the
        /// game does not reach, for as long as the answers are legal. The game's record is then one of these rules.
        /// </summary>
        public static Game ReplayLenient(Rules rules, string record, out Replayed replayed)
        {
            FudaReplayed found;
            var game = Replay(rules, record, &found);
            replayed = (Replayed)found;
            return game;
        }

        /// <summary>
        /// Takes a recording game back to just before the last answer by any of <paramref name="seats"/>, with no
        /// events. False if there is none, or if a seat may have learnt something since and
        /// <paramref name="pastReveals"/> is not set; such an undo is marked in the record. If it fails, the game stays as it is.
        /// </summary>
        public bool Undo(Seats seats, bool pastReveals = false)
        {
            var bytes = KeptRecord();
            FudaUndone undone;
            using (var trial = Copy())
                if (!trial.Rewind(bytes, seats, &undone) || (undone.revealed != 0 && !pastReveals)) return false;
            if (!Rewind(bytes, seats, &undone)) return false;
            record.RemoveRange((int)undone.kept, record.Count - (int)undone.kept);
            if (undone.revealed != 0) record.AddRange(Encoding.UTF8.GetBytes("undo\n"));
            Jumped();
            return true;
        }

        /// <summary>At a <see cref="EventKind.Checkpoint"/> event, writes the game by name, for a later pack to go on from.</summary>
        public byte[] Export()
        {
            using var lease = Lease();
            var game = lease.Game;
            return Bytes((buffer, capacity, size, error) => Native.fuda_game_export(game, buffer, capacity, size, error));
        }

        /// <summary>Goes on from a checkpoint. What is new in the rules starts as in a new game.</summary>
        /// <param name="rules">The same game, perhaps in a later version.</param>
        /// <param name="checkpoint">What <see cref="Export"/> gave.</param>
        /// <param name="losses">All that has no place any more.</param>
        public static Game Import(Rules rules, ReadOnlySpan<byte> checkpoint, out List<Loss> losses)
        {
            using var setup = new Setup(rules);
            using var lease = setup.Block.Lease();
            using var user = new User(losses = new List<Loss>());
            var size = (nuint)checkpoint.Length;
            FudaGame* made;
            FudaError error;
            fixed (byte* bytes = &checkpoint.Start())
            {
                Native.fuda_setup_from_checkpoint(lease.Setup, bytes, size, &error).Check(&error);
                var block = BlockFor(setup);
                var status = Native.fuda_game_import(lease.Setup, bytes, size, Callbacks.Lost, user.Pointer, block.Memory, block.Size, &made, &error);
                return new Game(rules, block.Made(status, (void**)&made, &error));
            }
        }

        private static Game Replay(Rules rules, string record, FudaReplayed* lenient)
        {
            var recording = new RecordInfo(record).HasPack ? Recording.WithPack : Recording.Answers;
            var bytes = Encoding.UTF8.GetBytes(record);
            using var setup = new Setup(rules);
            using var settled = setup.Block.Lease();
            FudaError error;
            fixed (byte* pinned = bytes)
            {
                var text = pinned;
                var length = (nuint)bytes.Length;
                Native.fuda_setup_from_record(settled.Setup, text, length, &error).Check(&error);
                var answers = Bytes((buffer, capacity, size, why) => Native.fuda_record_copy_answers(text, length, buffer, capacity, size, why));
                var game = new Game(setup, recording);
                game.record.AddRange(answers);
                using var lease = game.Lease();
                var status = lenient == null
                    ? Native.fuda_game_replay(lease.Game, text, length, &error)
                    : Native.fuda_game_replay_lenient(lease.Game, text, length, lenient, &error);
                if (status != FudaStatus.FudaOk) game.Dispose();
                status.Check(&error);
                return game;
            }
        }

        internal static FudaSaveInfo Inspect(ReadOnlySpan<byte> save)
        {
            Library.Require();
            FudaSaveInfo info;
            FudaError error;
            fixed (byte* bytes = &save.Start()) Native.fuda_save_info(bytes, (nuint)save.Length, &info, &error).Check(&error);
            return info;
        }

        private byte[] KeptRecord() =>
            record?.ToArray() ?? throw new InvalidOperationException("The game keeps no record: start it with Recording.Answers.");

        private void BeginRecord(FudaSetup* setup, Recording recording)
        {
            if (recording == Recording.Off) return;
            var withPack = Bit(recording == Recording.WithPack);
            record = new List<byte>(Bytes((buffer, capacity, size, _) => Native.fuda_record_begin(setup, withPack, buffer, capacity, size)));
        }

        /// <summary>Null for an answer that is not legal.</summary>
        private static byte[] RecordLine(View view, Answer answer)
        {
            if (!view.TryGetPrompt(out var prompt) || !prompt.Check(answer, out _)) return null;
            return Bytes((buffer, capacity, size, _) =>
            {
                var (raw, given) = (view.Raw, answer.Raw);
                return Native.fuda_record_answer(&raw, &given, buffer, capacity, size);
            });
        }

        private bool Rewind(byte[] bytes, Seats seats, FudaUndone* undone)
        {
            using var lease = Lease();
            FudaError error;
            FudaStatus status;
            fixed (byte* text = bytes) status = Native.fuda_game_undo(lease.Game, text, (nuint)bytes.Length, seats.Bits, undone, &error);
            if (status == FudaStatus.FudaErrorOutOfTurn) return false;
            status.Check(&error);
            return true;
        }
    }

    /// <summary>What a record says of itself, so that the right rules can be found for it.</summary>
    public sealed unsafe class RecordInfo
    {
        /// <summary>Checks a record's version, and reads it.</summary>
        public RecordInfo(string record)
        {
            Library.Require();
            var bytes = Encoding.UTF8.GetBytes(record);
            FudaRecordInfo info;
            FudaError error;
            fixed (byte* text = bytes)
            {
                Native.fuda_record_info(text, (nuint)bytes.Length, &info, &error).Check(&error);
                Game = Decode(info.game, info.game_length);
            }
            (PackHash, HasPack) = (info.pack_hash, info.pack_size != 0);
            (Decisions, IsMarked) = ((int)info.decisions, info.is_marked != 0);
            (TornLine, HasClosingHash) = (info.torn_line == 0 ? null : (int?)info.torn_line, info.has_closing_hash != 0);
        }

        /// <summary>The key of its game.</summary>
        public string Game { get; }
        /// <summary>The hash of the pack that it was played under.</summary>
        public ulong PackHash { get; }
        /// <summary>Whether it holds its pack: see <see cref="Rules.FromRecord"/>.</summary>
        public bool HasPack { get; }
        /// <summary>How many answers it holds.</summary>
        public int Decisions { get; }
        /// <summary>Whether an undo went back past something that a seat may have learnt.</summary>
        public bool IsMarked { get; }
        /// <summary>The number of its last line, if that has no line end and so may have been cut. It is never played: tell the player.</summary>
        public int? TornLine { get; }
        /// <summary>Whether a hash follows its last answer and no line is torn, so that a replay checks all of it.</summary>
        public bool HasClosingHash { get; }
    }

    /// <summary>Something of a checkpoint that the newer rules have no place for.</summary>
    public sealed class Loss
    {
        internal unsafe Loss(FudaLoss* raw)
        {
            (Kind, Seat) = ((LossKind)raw->kind, Optional(raw->seat));
            (Key, Zone) = (Decode(raw->key, raw->key_length), Decode(raw->zone, raw->zone_length));
        }

        /// <summary>What its key names.</summary>
        public LossKind Kind { get; }
        /// <summary>The key of what has been lost.</summary>
        public string Key { get; }
        /// <summary>For a card, the key of the zone in which it lay.</summary>
        public string Zone { get; }
        /// <summary>For a card, whose zone that was.</summary>
        public int? Seat { get; }
    }
}
