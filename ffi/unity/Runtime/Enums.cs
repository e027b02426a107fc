namespace Fuda
{
    // These have the numbers of fuda.h, which tells what each member means. Later releases may add members.
#pragma warning disable CS1591

    /// <summary>Why a call failed.</summary>
    public enum Status
    {
        Ok = 0, Null = 1, Misaligned = 2, ShortBuffer = 3, Overlap = 4, Stale = 5, OutOfRange = 6, Utf8 = 7,
        NotFound = 8, OutOfTurn = 9, Busy = 10, Hidden = 11, Refused = 12, Fault = 13, Pack = 14, Setup = 15, Save = 16,
        Record = 17, Checkpoint = 18, Compile = 19, Unsupported = 20, Json = 21,
    }

    /// <summary>Why <see cref="Game.Advance"/> returned.</summary>
    public enum StepKind { Event = 0, Ask = 1, Paused = 2, Over = 3 }

    /// <summary>What happened in a <see cref="GameEvent"/>.</summary>
    public enum EventKind
    {
        None = 0, Added = 1, Moved = 2, Turned = 3, Shown = 4, Changed = 5, Destroyed = 6, Shuffled = 7, Said = 8,
        Started = 9, Checkpoint = 10, Entry = 11, Score = 12, Resigned = 13, TimedOut = 14,
    }

    /// <summary>The form of a <see cref="Prompt"/>.</summary>
    public enum PromptKind { Cards = 1, Number = 2, Order = 3, Choice = 4, Combination = 5 }

    /// <summary>The form of an <see cref="Answer"/>.</summary>
    public enum AnswerKind { None = 0, Cards = 1, Number = 2, Choice = 3 }

    /// <summary>What is wrong with an answer.</summary>
    public enum Reason
    {
        NotAsked = 1, WrongKind = 2, NoSuchCard = 3, Repeated = 4, NotOffered = 5, WrongCount = 6, OutOfRange = 7,
        Fault = 8,
    }

    /// <summary>The type of a <see cref="Value"/>.</summary>
    public enum ValueKind
    {
        None = 0, Int = 1, Bool = 2, Seat = 3, Seats = 4, Card = 5, Cards = 6, Face = 7, Place = 8, Rule = 9, Enum = 10,
        Record = 11, List = 12, Map = 13, Text = 14,
    }

    /// <summary>A hint for how to draw a zone.</summary>
    public enum Layout { Deck = 0, Hand = 1, Row = 2, Grid = 3, Pile = 4 }

    /// <summary>Whether an entry has one value, one for each seat or one for each card.</summary>
    public enum Scope { Global = 0, Seat = 1, Card = 2 }

    /// <summary>Who may read an entry.</summary>
    public enum Visibility { Public = 0, Private = 1, Secret = 2 }

    /// <summary>What the key of a <see cref="Loss"/> names.</summary>
    public enum LossKind { Card = 1, Entry = 2, Value = 3, Option = 4, Module = 5, Effect = 6 }

    /// <summary>Whether <see cref="Game.ReplayLenient"/> reached the game that was recorded.</summary>
    public enum Replayed { Same = 1, Different = 2, Unchecked = 3 }

    /// <summary>How an effect comes to be a link. Only a trigger with <c>When</c> can miss the timing.</summary>
    public enum Timing { Activated = 0, When = 1, If = 2, Mandatory = 3 }

    /// <summary>Whose happenings a trigger answers: its own card's or anything's once a moment, or each one.</summary>
    public enum Watch { Own = 0, Any = 1, Each = 2 }

    /// <summary>How much of a link has been negated.</summary>
    public enum Negation { None = 0, Activation = 1, Effect = 2 }

    /// <summary>Whether a game keeps a record, which replay and undo need, and whether that holds the pack.</summary>
    public enum Recording { Off = 0, Answers = 1, WithPack = 2 }
}
