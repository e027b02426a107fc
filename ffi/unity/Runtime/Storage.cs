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
        /// <summary>
        /// Starts a record's last line, which has the engine's save in Base64. A replay stops only at an ask, and would
        /// lose the events that a game saved between two asks has yet to raise.
        /// </summary>
        private const string MomentComment = "# moment ";

        private List<byte> record;

        /// <summary>Whether it keeps a record, which <see cref="GetRecord"/> and <see cref="Undo"/> need.</summary>
        public bool IsRecording => record != null;

        /// <summary>
        /// Saves at any moment. A save fits only its own pack, which it can carry: see <see cref="Fuda.Rules.FromSave"/>. That of
        /// a recording game is its record in UTF-8, as a session's is, so it also undoes and replays.
        /// </summary>
        public byte[] Save(bool withPack = false)
        {
            using var lease = Lease();
            var game = lease.Game;
            var moment = Bytes((buffer, capacity, size, _) => Native.fuda_game_save(game, Bit(withPack && record == null), buffer, capacity, size));
            if (record == null) return moment;
            using var setup = SetupOf(Rules, KeptRecord());
            var lines = Begin(setup, withPack ? Recording.WithPack : Recording.Answers);
            lines.AddRange(AnswersOf(KeptRecord()));
            lines.AddRange(Encoding.UTF8.GetBytes($"{ClosingLine()}{MomentComment}{Convert.ToBase64String(moment)}\n"));
            return lines.ToArray();
        }

        /// <summary>Goes on from a save of these rules, a game's or a session's. If that holds a record, it goes on recording.</summary>
        public static Game Restore(Rules rules, ReadOnlySpan<byte> save)
        {
            if (RecordIn(save) is not string text) return RestoreMoment(rules, save);
            var at = text.LastIndexOf("\n" + MomentComment, StringComparison.Ordinal) + 1;
            if (at == 0)
                return new RecordInfo(text).TornLine == null ? Replay(rules, text) : throw new FudaException(Status.Save, "the save is cut short");
            var moment = new byte[text.Length - at];
            if (!Convert.TryFromBase64String(text.Substring(at + MomentComment.Length), moment, out var length))
                throw new FudaException(Status.Save, "the save is damaged");
            var record = new List<byte>(Encoding.UTF8.GetBytes(text.Substring(0, at)));
            var game = RestoreMoment(rules, new ReadOnlySpan<byte>(moment, 0, length));
            game.record = record;
            return game;
        }

        /// <summary>The record so far, ending in the game's hash. Take it when the game asks or is over.</summary>
        public string GetRecord() => Encoding.UTF8.GetString(KeptRecord()) + ClosingLine();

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
            using var setup = SetupOf(rules, bytes);
            var answers = AnswersOf(bytes);
            var game = new Game(setup, recording);
            game.record.AddRange(answers);
            using var lease = game.Lease();
            FudaError error;
            FudaStatus status;
            fixed (byte* text = bytes)
                status = lenient == null
                    ? Native.fuda_game_replay(lease.Game, text, (nuint)bytes.Length, &error)
                    : Native.fuda_game_replay_lenient(lease.Game, text, (nuint)bytes.Length, lenient, &error);
            if (status != FudaStatus.FudaOk) game.Dispose();
            status.Check(&error);
            return game;
        }

        private static Game RestoreMoment(Rules rules, ReadOnlySpan<byte> save)
        {
            using var lease = rules.Block.Lease();
            var block = BlockFor(rules, Inspect(save).game_size);
            FudaGame* made;
            FudaError error;
            fixed (byte* bytes = &save.Start())
                block.Made(Native.fuda_game_restore(lease.Rules, bytes, (nuint)save.Length, block.Memory, block.Size, &made, &error), (void**)&made, &error);
            return new Game(rules, block);
        }

        /// <summary>The text of a save that is a record, or else null.</summary>
        internal static string RecordIn(ReadOnlySpan<byte> save)
        {
            Library.Require();
            FudaRecordInfo info;
            var length = (nuint)save.Length;
            fixed (byte* bytes = &save.Start())
                return Native.fuda_record_info(bytes, length, &info, null) == FudaStatus.FudaOk ? Decode(bytes, length) : null;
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
            record?.ToArray()
                ?? throw new InvalidOperationException("The game keeps no record: start it with Recording.Answers, or play it in a Session.");

        /// <summary>A record's first lines, or null for a game that keeps none.</summary>
        private static List<byte> Begin(Setup setup, Recording recording)
        {
            if (recording == Recording.Off) return null;
            using var lease = setup.Block.Lease();
            var raw = lease.Setup;
            return new List<byte>(Bytes((buffer, capacity, size, _) =>
                Native.fuda_record_begin(raw, Bit(recording == Recording.WithPack), buffer, capacity, size)));
        }

        private string ClosingLine()
        {
            using var lease = Lease();
            var game = lease.Game;
            return Text((buffer, capacity, size, _) => Native.fuda_record_end(game, buffer, capacity, size));
        }

        private static Setup SetupOf(Rules rules, byte[] record)
        {
            var setup = new Setup(rules);
            using var lease = setup.Block.Lease();
            FudaError error;
            fixed (byte* text = record) Native.fuda_setup_from_record(lease.Setup, text, (nuint)record.Length, &error).Check(&error);
            return setup;
        }

        private static byte[] AnswersOf(byte[] record) => Bytes((buffer, capacity, size, error) =>
        {
            fixed (byte* text = record) return Native.fuda_record_copy_answers(text, (nuint)record.Length, buffer, capacity, size, error);
        });

        /// <summary>Null for an answer that is not legal.</summary>
        private static byte[] RecordLine(EngineView view, Answer answer)
        {
            if (view.Check(default, answer) != null) return null;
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
