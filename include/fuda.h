// fuda: a rules engine for card games. This header is generated from the crate in ffi/.
//
// A game is written in the rule language and compiled to a *pack* (`fuda build`, or
// `fuda_add_game` in CMake). Your program owns the loop: the library never blocks, reads a clock or
// starts a thread, and keeps nothing of its own.
//
//
// A FIRST PROGRAM
//
// A *session* is a game with its players. It runs the bots, judges each undo and keeps the record:
//
//     const char *players[] = {"human", "default"};
//     FudaSessionOptions options = {.players = players, .player_count = 2};
//     FudaSession *session;
//     FudaError error;
//     if (fuda_session_from_pack(pack, pack_size, &options, &session, &error))
//         return puts(error.message);
//
// Run it each frame, and poll it for a seat's *messages*. They hold all that the seat may know, and
// nothing else. An ask lists what may be answered, so an interface needs to know nothing of the rules:
//
//     FudaSessionState state;
//     do {
//         FudaMessage *message;
//         if (fuda_session_run(session, 1000, 0, &state, &error))
//             return puts(error.message);
//         while (fuda_session_poll(session, 0, &message) == FUDA_OK && message) {
//             if (*message->text)
//                 puts(message->text);
//             if (message->card_count) { // an ask: take the first card on offer
//                 FudaAnswer answer = {.kind = FUDA_ANSWER_CARDS, .count = 1};
//                 answer.cards[0] = message->cards[0].handle;
//                 fuda_session_answer(session, 0, &answer, NULL);
//             }
//             fuda_message_free(message);
//         }
//     } while (state != FUDA_SESSION_OVER);
//     fuda_session_free(session);
//
// To play across machines, send each message's `json` to its seat. There `fuda_message_parse` makes
// the same message again, and `fuda_answer_json` words the reply for `fuda_session_request`.
//
//
// THE LOWER LAYER
//
// The other calls are the engine itself. They never allocate, and are all that a library for bare
// metal has. Load rules and settle a setup in memory that you lend. From that setup, start a session
// with your own seed, options or rule cards, or a bare game: `fuda_game_advance` stops at each event
// and each question, which you read through one seat's *view* and answer with `fuda_game_answer`.
//
//
// THE PARTS, IN THE ORDER OF THIS FILE
//
//     fuda_session_  a game with its players          fuda_message_  what a seat is told
//
//     fuda_rules_    a pack, and what it declares     fuda_record_   replay and undo
//     fuda_setup_    seed, seats, options, decks      fuda_table_    rule cards written in C
//     fuda_game_     advance, answer, copy, save      fuda_bot_      computer players
//     fuda_view_     zones, entries, events           fuda_deck_     a deck on its own
//     fuda_value_    typed values and messages        fuda_poker_    poker hand values
//     fuda_prompt_   the legal answers                fuda_compile   source to a pack
//
// Chain timing comes after the `fuda_table_` functions, from `fuda_rules_effect` to `fuda_define`.
//
//
// CONVENTIONS
//
// Status. A function returns `FUDA_OK`, which is 0, or an error; its outputs are then left alone,
// unless it says otherwise. One that ends in a `FudaError *` also tells the cause in words. A null
// or misaligned pointer, a short buffer, a stale handle, a number out of range, bad UTF-8 and a
// call out of turn or from inside a callback are all errors. What cannot be checked is yours to
// keep: a pointer that is not null leads to as much live memory as you say, and an output overlaps
// no other argument.
//
// Ownership. The library allocates sessions and messages, which you free once and do not use again.
// A full heap ends the program. Everything else lives in memory that
// you lend (`memory`, `memory_size`), which is aligned as `malloc` and arrays of `uint64_t` are, and
// need not be cleared. Do not move it, change it or lend it again while its object is in use;
// afterwards, just reuse or free it. A pack outlives its rules, and the memory of rules outlives their
// setups, games and sessions. Nothing else that you pass is kept, except a body and its user pointer.
// Once memory holds a new object, drop the pointers, views and values of the old one: the library may
// take them for the new one's.
//
// Threads. Messages, and rules once their bodies are bound, may be shared by any number of threads.
// Every other object, with its views and values, is for one thread at a time, even to read.
//
// Text is UTF-8. It goes into your buffer (`buffer`, `capacity`, `length`) as with `snprintf`: it
// always ends in a zero byte, and `length`, which may be null, gets the full length without that
// byte. If it does not fit, it is cut between characters and the call gives
// `FUDA_ERROR_SHORT_BUFFER`. A null buffer with a capacity of 0 only measures. Lists (`capacity`,
// `count`) and bytes (`capacity`, `size`) work alike, with no zero at the end; bytes that do not fit
// are not written at all.
//
// Numbers. Seats count from 0, and a set of seats has a bit for each. Booleans are 0 or 1. In the
// lower layer, zones, faces and languages go by IDs, which `fuda_rules_find` gives for their keys;
// language 0 is the pack's first.
//
// Growth. Later releases add functions, values of enums and meanings of `reserved` fields, and never
// change the size of a struct or the number of a constant. Start the structs that you fill in from
// zeros, and be ready for kinds that you do not know. The memory that a game or a bot needs may
// change, so ask for its size, or leave room to spare.

#ifndef FUDA_H
#define FUDA_H

#include <stddef.h>
#include <stdint.h>

// The line that shows, in a record, that an undo went back past something that a seat had learnt.
#define FUDA_UNDO_MARK "undo\n"

// The version of this ABI. It rises with each release that adds to it.
#define FUDA_ABI_VERSION 2

// No seat, zone, face or other ID: the seat of a shared zone, or the face of a hidden card.
#define FUDA_NONE (-1)

// The most seats in a game.
#define FUDA_MAX_SEATS 16

// The most cards in a game at one time.
#define FUDA_MAX_CARDS 512

// The longest JSON that `fuda_message_parse` reads.
#define FUDA_MAX_MESSAGE_BYTES 67108864

// The memory that `fuda_rules_load` needs. It has room for 32 bodies of the host; add 32 bytes
// for each further one.
#define FUDA_RULES_BYTES 2048

// The memory that `fuda_setup_new` needs.
#define FUDA_SETUP_BYTES 4096

// Memory to lend beyond a game's size, if it `keeps_history`, for some 20,000 more decisions.
#define FUDA_LONG_HISTORY_BYTES 262144

// In place of a seat, for a stream or a view: someone who has none.
#define FUDA_SPECTATOR (-1)

// In place of a seat, for a view: everything, hidden or not.
#define FUDA_ALL_SEEING (-2)

// The most cards that one answer may name.
#define FUDA_MAX_ANSWER_CARDS 128

// The most cards in a `FudaDeck`.
#define FUDA_MAX_DECK_CARDS 1000

// The memory that a `FudaDeck` needs.
#define FUDA_DECK_BYTES 4096

// The number of the joker among playing cards.
#define FUDA_JOKER 52

// How a call ended. `fuda_status_message` words it.
typedef int32_t FudaStatus;
enum {
    // It worked.
    FUDA_OK = 0,
    // A pointer that is needed is null.
    FUDA_ERROR_NULL = 1,
    // A pointer is not aligned for its type, or lent memory as `uint64_t` is.
    FUDA_ERROR_MISALIGNED = 2,
    // A buffer or lent memory is too short.
    FUDA_ERROR_SHORT_BUFFER = 3,
    // The memory for a new object overlaps something that the object is made from.
    FUDA_ERROR_OVERLAP = 4,
    // An object has been closed or moved, or a card's handle or a value is out of date.
    FUDA_ERROR_STALE = 5,
    // A number, an ID or an enum is out of range, or a reserved field is not zero.
    FUDA_ERROR_OUT_OF_RANGE = 6,
    // A string is not UTF-8.
    FUDA_ERROR_UTF8 = 7,
    // The pack has nothing with that key.
    FUDA_ERROR_NOT_FOUND = 8,
    // The game is not at a point where this can be done, or the seat is not being asked.
    FUDA_ERROR_OUT_OF_TURN = 9,
    // The object is in the middle of another call, which has called back.
    FUDA_ERROR_BUSY = 10,
    // The view may not see that.
    FUDA_ERROR_HIDDEN = 11,
    // The answer is not legal, or a session does not grant the request.
    FUDA_ERROR_REFUSED = 12,
    // The game's rules, or a body of the host, went wrong.
    FUDA_ERROR_FAULT = 13,
    // The pack cannot be loaded.
    FUDA_ERROR_PACK = 14,
    // The game cannot be set up so.
    FUDA_ERROR_SETUP = 15,
    // The save cannot be restored.
    FUDA_ERROR_SAVE = 16,
    // The record cannot be read or played.
    FUDA_ERROR_RECORD = 17,
    // The checkpoint cannot be imported.
    FUDA_ERROR_CHECKPOINT = 18,
    // The source does not compile.
    FUDA_ERROR_COMPILE = 19,
    // This build of the library leaves that out.
    FUDA_ERROR_UNSUPPORTED = 20,
    // The text is not a session's message.
    FUDA_ERROR_JSON = 21,
};

// What a session needs next.
typedef int32_t FudaSessionState;
enum {
    // Another run: the game is under way, or a bot is thinking.
    FUDA_SESSION_BUSY = 0,
    // A person's answer, or time.
    FUDA_SESSION_WAITING = 1,
    // Nothing: the game has ended.
    FUDA_SESSION_OVER = 2,
};

// A kind of thing that a pack lists. The IDs of each kind count from 0, and hold only for one
// pack; keys are what lasts.
typedef int32_t FudaKind;
enum {
    // The game itself, whose ID is 0.
    FUDA_KIND_GAME = 0,
    // A language, whose key is a tag such as `en`.
    FUDA_KIND_LANGUAGE = 1,
    // An option. That of a module has the key `module.option`.
    FUDA_KIND_OPTION = 2,
    // A module.
    FUDA_KIND_MODULE = 3,
    // A rule set.
    FUDA_KIND_RULE_SET = 4,
    // A zone.
    FUDA_KIND_ZONE = 5,
    // An entry of the dictionary.
    FUDA_KIND_ENTRY = 6,
    // A kind of card. Hang art on its key: `As`, `Th`, `Jk`, `tile:7`, `Fire Imp`.
    FUDA_KIND_FACE = 7,
    // Something that every face has, such as a rank.
    FUDA_KIND_ATTRIBUTE = 8,
    // A message. Its name is its text, with `{0}` for the first argument.
    FUDA_KIND_MESSAGE = 9,
    // A rule card or a function.
    FUDA_KIND_FUNCTION = 10,
    // One of an option's named values: see `FudaOptionInfo`. These cannot be counted or found.
    FUDA_KIND_VARIANT = 11,
    // A computer player that can play the game: see `fuda_bot_new`.
    FUDA_KIND_BOT = 12,
    // Something that a face can do through the chain.
    FUDA_KIND_EFFECT = 13,
};

// What happened. Later releases may add kinds: pass over those that you do not know.
typedef int32_t FudaEventKind;
enum {
    // Nothing that this view may know of.
    FUDA_EVENT_NONE = 0,
    // `card` was made.
    FUDA_EVENT_ADDED = 1,
    // `card` moved from `zone` and `seat` to where it is now. `value` is the cause, if it has one.
    FUDA_EVENT_MOVED = 2,
    // `card` was turned face up or face down.
    FUDA_EVENT_TURNED = 3,
    // `card` was shown to some seats.
    FUDA_EVENT_SHOWN = 4,
    // `card` got another face.
    FUDA_EVENT_CHANGED = 5,
    // `card` left the game.
    FUDA_EVENT_DESTROYED = 6,
    // The cards in `zone` and `seat` were shuffled, or one was slid in among them unseen. Unless
    // the view sees into that zone, their handles have lapsed: list them again.
    FUDA_EVENT_SHUFFLED = 7,
    // The game said the message in `value`.
    FUDA_EVENT_SAID = 8,
    // The rule card in `value` started: see `fuda_game_set_trace`. Only the all-seeing view has it.
    FUDA_EVENT_STARTED = 9,
    // The game has reached a checkpoint: see `fuda_game_export`.
    FUDA_EVENT_CHECKPOINT = 10,
    // An entry has a new value. This and the next three come only in a session's messages.
    FUDA_EVENT_ENTRY = 11,
    // A seat has a new score.
    FUDA_EVENT_SCORE = 12,
    // A seat has resigned.
    FUDA_EVENT_RESIGNED = 13,
    // A seat's time has run out, and a bot has answered for it.
    FUDA_EVENT_TIMED_OUT = 14,
};

// What a message is for, which says what its fields hold. "The table" is `places`, `facts`, `seats`,
// `scores` and `waiting`.
typedef int32_t FudaMessageKind;
enum {
    // One of a later release. Pass over it.
    FUDA_MESSAGE_UNKNOWN = 0,
    // The stream begins: forget all that came before. It has `labels`, `names` and the table.
    FUDA_MESSAGE_START = 1,
    // Something happened: see `event`. `text` is its line for a log, if it needs one.
    FUDA_MESSAGE_EVENT = 2,
    // The game waits for other seats. It has the table.
    FUDA_MESSAGE_VIEW = 3,
    // The game waits for this seat. It has the table and a `prompt`, and `text` is the question.
    FUDA_MESSAGE_ASK = 4,
    // The game has ended. It has the table and `winners`, and `text` is the verdict.
    FUDA_MESSAGE_OVER = 5,
    // A request changed nothing, and `text` says why.
    FUDA_MESSAGE_REFUSED = 6,
    // Answers were taken back, as `text` says. Forget all handles: a view or an ask follows.
    FUDA_MESSAGE_UNDONE = 7,
    // A bot would give `answer`, which `text` words.
    FUDA_MESSAGE_HINT = 8,
    // `text` says why a card cannot be used now. It is empty if the card can.
    FUDA_MESSAGE_WHY = 9,
    // The table after `step` of the game's `steps` answers. `text` has the lines for a log.
    FUDA_MESSAGE_STEP = 10,
    // The rules went wrong. Only the host learns how, from `fuda_session_run`.
    FUDA_MESSAGE_FAULT = 11,
    // The rule card `key` has started.
    FUDA_MESSAGE_TRACE = 12,
};

// A hint for how to draw a zone.
typedef int32_t FudaLayout;
enum {
    // A stack of which only the size matters.
    FUDA_LAYOUT_DECK = 0,
    // A fan.
    FUDA_LAYOUT_HAND = 1,
    // Side by side.
    FUDA_LAYOUT_ROW = 2,
    // Rows and columns.
    FUDA_LAYOUT_GRID = 3,
    // A stack whose top card shows.
    FUDA_LAYOUT_PILE = 4,
};

// How many values an entry has, and so what names the `owner` of one.
typedef int32_t FudaScope;
enum {
    // One. Its owner is `FUDA_NONE`.
    FUDA_SCOPE_GLOBAL = 0,
    // One for each seat, which is its owner.
    FUDA_SCOPE_SEAT = 1,
    // One for each card, whose handle is its owner.
    FUDA_SCOPE_CARD = 2,
};

// Who may read an entry.
typedef int32_t FudaVisibility;
enum {
    // Every seat.
    FUDA_VISIBILITY_PUBLIC = 0,
    // The seat that it belongs to; for a card's entry, the seats that can see the card.
    FUDA_VISIBILITY_PRIVATE = 1,
    // No seat.
    FUDA_VISIBILITY_SECRET = 2,
};

// Why `fuda_game_advance` returned.
typedef int32_t FudaStepKind;
enum {
    // Something happened: see `fuda_view_event`.
    FUDA_STEP_EVENT = 0,
    // The game waits for an answer: see `fuda_view_prompt`.
    FUDA_STEP_ASK = 1,
    // The fuel ran out. Go on next frame.
    FUDA_STEP_PAUSED = 2,
    // The game has ended: see `fuda_game_outcome`.
    FUDA_STEP_OVER = 3,
};

// The type of a value, which says what its fields hold.
typedef int32_t FudaValueKind;
enum {
    // Nothing, a card that has been destroyed, or in an entry, one that the view has lost track of.
    FUDA_VALUE_NONE = 0,
    // `number`.
    FUDA_VALUE_INT = 1,
    // `number` is 0 or 1.
    FUDA_VALUE_BOOL = 2,
    // `number` is a seat.
    FUDA_VALUE_SEAT = 3,
    // `number` has a bit for each seat of a set.
    FUDA_VALUE_SEATS = 4,
    // `card`.
    FUDA_VALUE_CARD = 5,
    // `count` cards: see `fuda_value_cards`.
    FUDA_VALUE_CARDS = 6,
    // `number` is a face.
    FUDA_VALUE_FACE = 7,
    // `number` is a zone, and `seat` is whose it is.
    FUDA_VALUE_PLACE = 8,
    // `number` is a rule card or function, with its `key`.
    FUDA_VALUE_RULE = 9,
    // `number` is the position of one of an enum's values, with its `key`.
    FUDA_VALUE_ENUM = 10,
    // `count` items, each with its `field`.
    FUDA_VALUE_RECORD = 11,
    // `count` items.
    FUDA_VALUE_LIST = 12,
    // `count` items: keys and values in turn.
    FUDA_VALUE_MAP = 13,
    // `number` is a message, with its `key`. Its `count` items are its arguments, in the order
    // in which the game declares them.
    FUDA_VALUE_TEXT = 14,
};

// The form of a prompt.
typedef int32_t FudaPromptKind;
enum {
    // From `min` to `max` of `fuda_prompt_cards`.
    FUDA_PROMPT_CARDS = 1,
    // A number from `min` to `max`.
    FUDA_PROMPT_NUMBER = 2,
    // All of `fuda_prompt_cards`, in an order.
    FUDA_PROMPT_ORDER = 3,
    // One of `fuda_prompt_choices`.
    FUDA_PROMPT_CHOICE = 4,
    // The same, but a choice whose first argument is a set of cards can be answered by those.
    FUDA_PROMPT_COMBINATION = 5,
};

// What is wrong with an answer.
typedef int32_t FudaReason;
enum {
    // The seat is not being asked.
    FUDA_REASON_NOT_ASKED = 1,
    // It is not the kind of answer that the prompt takes.
    FUDA_REASON_WRONG_KIND = 2,
    // A handle is stale, or was never one.
    FUDA_REASON_NO_SUCH_CARD = 3,
    // A card is named twice.
    FUDA_REASON_REPEATED = 4,
    // A card, a choice or a combination is not on offer.
    FUDA_REASON_NOT_OFFERED = 5,
    // It must name from `min` to `max` cards.
    FUDA_REASON_WRONG_COUNT = 6,
    // The number must be from `min` to `max`.
    FUDA_REASON_OUT_OF_RANGE = 7,
    // The rules faulted while judging it.
    FUDA_REASON_FAULT = 8,
};

// What `fuda_game_replay_lenient` found.
typedef int32_t FudaReplayed;
enum {
    // The game reached each of the record's hashes, and one of them follows the last answer.
    FUDA_REPLAYED_SAME = 1,
    // The answers were legal, but the game is not the one that was recorded.
    FUDA_REPLAYED_DIFFERENT = 2,
    // No hash disagrees, but none follows the last answer.
    FUDA_REPLAYED_UNCHECKED = 3,
};

// What the `key` of a loss names.
typedef int32_t FudaLossKind;
enum {
    // The face of a card that has gone, whose zone has gone, or which no longer fits.
    FUDA_LOSS_CARD = 1,
    // An entry that has gone.
    FUDA_LOSS_ENTRY = 2,
    // An entry whose type can no longer hold some or all of its value.
    FUDA_LOSS_VALUE = 3,
    // An option that has gone, or that does not have the value which it had.
    FUDA_LOSS_OPTION = 4,
    // A module that was on and is not.
    FUDA_LOSS_MODULE = 5,
    // The effect of a lasting effect, a link or a waiting trigger, or else the face of its source.
    // It has no room, or its effect, its source or a target has gone.
    FUDA_LOSS_EFFECT = 6,
};

// How an effect comes to be a link.
typedef int32_t FudaTiming;
enum {
    // A player chooses to use it.
    FUDA_TIMING_ACTIVATED = 0,
    // An optional trigger that misses the timing unless its event is in the last moment.
    FUDA_TIMING_WHEN = 1,
    // An optional trigger that never misses.
    FUDA_TIMING_IF = 2,
    // A trigger that must be used, and never misses.
    FUDA_TIMING_MANDATORY = 3,
};

// How much of a link has been negated.
typedef int32_t FudaNegation;
enum {
    // Nothing.
    FUDA_NEGATION_NONE = 0,
    // It counts as never having been activated, though its cost stays paid.
    FUDA_NEGATION_ACTIVATION = 1,
    // It was activated, and resolves as nothing.
    FUDA_NEGATION_EFFECT = 2,
};

// Whose answers a person may take back. Between people, one after which anyone may have learnt
// something always stands.
typedef int32_t FudaUndoPolicy;
enum {
    // Their own last one, until another person has answered.
    FUDA_UNDO_OWN = 0,
    // The last one of any person: for people at one screen.
    FUDA_UNDO_ANYONES = 1,
    // None.
    FUDA_UNDO_NEVER = 2,
};

// The form of an answer.
typedef int32_t FudaAnswerKind;
enum {
    // No answer.
    FUDA_ANSWER_NONE = 0,
    // The first `count` of `cards`: a pick, an order or a combination.
    FUDA_ANSWER_CARDS = 1,
    // `number`.
    FUDA_ANSWER_NUMBER = 2,
    // `choice`, with `number` if it takes one.
    FUDA_ANSWER_CHOICE = 3,
};

// One of the chain's lists.
typedef int32_t FudaChainPart;
enum {
    // The links, from the first, which resolves last.
    FUDA_CHAIN_LINKS = 0,
    // The triggers that wait and those that have missed the timing, of cards that the view knows.
    FUDA_CHAIN_TRIGGERS = 1,
    // The lasting effects that are in force.
    FUDA_CHAIN_LASTING = 2,
};

// Whose happenings a trigger answers.
typedef int32_t FudaWatch;
enum {
    // Those of its own card, once a moment.
    FUDA_WATCH_OWN = 0,
    // Anything's, once a moment.
    FUDA_WATCH_ANY = 1,
    // Anything's, once for each.
    FUDA_WATCH_EACH = 2,
};

// A computer player, which knows only what its seat has seen. What it keeps between decisions
// it can work out again, so it can play any seat of any game of one setup.
typedef struct FudaBot FudaBot;

// Face-down cards, each a number of your choosing, with no game around them. Only how many there
// are can be known until they are drawn.
typedef struct FudaDeck FudaDeck;

// All that changes in one game. It holds pointers, so copy it with `fuda_game_copy`, never with
// `memcpy`.
typedef struct FudaGame FudaGame;

// A pack that has been checked. Any number of games, on any threads, can share one.
typedef struct FudaRules FudaRules;

// A game with its players: it runs the bots, judges each undo, keeps the clock and the record, and
// has a stream of messages for each seat that is watched.
typedef struct FudaSession FudaSession;

// The seed, seats, options, modules and deck lists of a game. It can start any number of games,
// which are all dealt alike and do not need it afterwards.
typedef struct FudaSetup FudaSetup;

// A game as a body sees it: all of it, and open to change. The pointer is good only until the
// body returns.
typedef struct FudaTable FudaTable;

// Who plays, and how. Zeros give the defaults, and so does a null pointer in its place.
typedef struct FudaSessionOptions {
    // For each seat, `human` or a bot's name, such as `default`. A short list with no `human` names
    // the opponents of a person in seat 0. With none, a game with hidden hands seats one person
    // against its usual bot, any other seats only people, and a save seats whom it did.
    const char *const *players;
    // How many.
    size_t player_count;
    // What messages call each seat. One with no name, or an empty one, is "Player 2".
    const char *const *names;
    // How many.
    size_t name_count;
    // The language of the messages, as a tag such as `ja` or `fr_FR.UTF-8`. Null is English.
    const char *language;
    // A `FudaUndoPolicy`.
    int32_t undo;
    // The milliseconds that a person has for each ask, before a bot answers for them. 0 is no limit.
    uint32_t time_limit;
    // The milliseconds that a bot may think, likewise.
    uint32_t think_limit;
    // Whether streams tell of each rule card as it starts, which may give secrets away.
    int32_t trace;
    // Zero.
    int32_t reserved[8];
} FudaSessionOptions;

// The particulars of a failure. A call that takes one fills it only when it fails, and the
// pointer may be null. Like a save, it may show what no seat should see.
typedef struct FudaError {
    // What the call returned.
    FudaStatus status;
    // For a fault, a number for its kind, which stays the same in later releases. Else `FUDA_NONE`.
    int32_t fault;
    // For a fault, its source line. Else, or if it has none, 0.
    int32_t line;
    // Zero.
    int32_t reserved[5];
    // The cause in English, with the key, the line or the size that is at fault. Like the next
    // two, it is for people to read, and is cut short if it is long.
    char message[256];
    // For a fault, the rule card that was running.
    char rule[64];
    // For a fault, the name of its source file.
    char file[64];
} FudaError;

// What people are shown for a key.
typedef struct FudaLabel {
    // What messages call the thing.
    const char *key;
    // Its name.
    const char *name;
    // Its longer description, such as a card's rules text.
    const char *help;
    // Whether it is the game, a zone, a face or an entry.
    FudaKind kind;
    // Zero.
    int32_t reserved[3];
} FudaLabel;

// How one view points at a card. It says nothing of the face, and lasts while that view can follow
// the card: see `FudaEvent`. Other views may call the card otherwise. The cards of a hidden hand are
// *backs*, whose handles only count them: whichever is picked, the card is drawn by lot. Zero is
// never a handle.
typedef int32_t FudaHandle;

// A card, as far as a message's seat can see it.
typedef struct FudaMessageCard {
    // The key of its face, or "" if that cannot be seen now. This is what to draw.
    const char *face;
    // The key of its face, if the seat has seen that and has followed the card since.
    const char *remembered;
    // How the seat points at it.
    FudaHandle handle;
    // Whether it is face up.
    int32_t face_up;
    // Zero.
    int32_t reserved[4];
} FudaMessageCard;

// A shared zone, or one seat's part of a zone, with what lies there.
typedef struct FudaMessagePlace {
    // The zone's key.
    const char *zone;
    // What people call the place.
    const char *name;
    // From the bottom up, or sorted if the zone says so.
    const FudaMessageCard *cards;
    // How many.
    size_t card_count;
    // Whose it is, or `FUDA_NONE`.
    int32_t seat;
    // Zero.
    int32_t reserved[5];
} FudaMessagePlace;

// The value of an entry.
typedef struct FudaMessageFact {
    // The entry's key.
    const char *key;
    // The value in words.
    const char *text;
    // The value as a number, if it is one, a Boolean, a seat, a card's handle or the position of one
    // of an enum's values. Else `FUDA_NONE`.
    int32_t number;
    // The seat that has it, or `FUDA_NONE`.
    int32_t seat;
    // The card that has it, or 0.
    FudaHandle card;
    // Whether a table should show it.
    int32_t is_shown;
    // Zero.
    int32_t reserved[4];
} FudaMessageFact;

// One thing that a prompt offers.
typedef struct FudaMessageChoice {
    // The key of the game's message for it.
    const char *key;
    // It in words.
    const char *text;
    // The number by which an answer names it.
    int32_t index;
    // Whether a number goes with it, as with a raise.
    int32_t has_number;
    // The lowest such number.
    int32_t min;
    // The highest such number.
    int32_t max;
    // Zero.
    int32_t reserved[4];
} FudaMessageChoice;

// Something to animate. A changed entry is its message's one fact, and any of the message's `places`
// are listed afresh, as after a shuffle.
typedef struct FudaMessageEvent {
    // Its card just afterwards, or one whose handle is 0.
    FudaMessageCard card;
    // The key of the zone in which that lies, or which was shuffled.
    const char *zone;
    // For a move, the key of the zone that the card left.
    const char *from_zone;
    // What happened.
    FudaEventKind kind;
    // Whose `zone` that is; or who has the new score, has resigned or has run out of time.
    int32_t seat;
    // Whose `from_zone` that is.
    int32_t from_seat;
    // The new score.
    int32_t score;
    // What the seat called the card just before.
    FudaHandle old_handle;
    // What it calls it now. The two differ if it goes into a hidden hand or comes out of one.
    FudaHandle new_handle;
    // Where the card was among its place's, or `FUDA_NONE` if the seat may not know.
    int32_t old_position;
    // Where it is now, likewise.
    int32_t new_position;
    // Zero.
    int32_t reserved[4];
} FudaMessageEvent;

// What a seat says to a prompt. Start from zeros, and fill in what its kind uses.
typedef struct FudaAnswer {
    // A `FudaAnswerKind`.
    int32_t kind;
    // The `index` of a choice.
    int32_t choice;
    // A number.
    int32_t number;
    // How many cards it names.
    int32_t count;
    // Their handles, in the view of the seat that answers.
    int32_t cards[128];
    // Zero.
    int32_t reserved[4];
} FudaAnswer;

// One message to one seat: its JSON, and the parts of that which most clients need. It and all that
// it points to last until `fuda_message_free`, and may be read on any thread. What its kind does not
// use is "", an empty list, `FUDA_NONE` for a seat or a position, or else 0.
typedef struct FudaMessage {
    // How the library knows it for its own.
    uint64_t opaque;
    // All of it, as one object of JSON. A session's has no line end in it.
    const char *json;
    // Its length in bytes, without the zero byte that follows.
    size_t json_length;
    // What to tell the player, or "".
    const char *text;
    // The key of what the game says or asks, or "".
    const char *key;
    // The names of the game and of its zones, faces and entries.
    const FudaLabel *labels;
    // How many.
    size_t label_count;
    // What the messages call each seat.
    const char *const *names;
    // How many.
    size_t name_count;
    // The places to show, from far to near: the other seats', the shared ones, and the seat's own.
    const FudaMessagePlace *places;
    // How many.
    size_t place_count;
    // The entries that the seat may read. A card's are left out while they are none, false or 0.
    const FudaMessageFact *facts;
    // How many.
    size_t fact_count;
    // The prompt's cards, to pick from or to put in order.
    const FudaMessageCard *cards;
    // How many.
    size_t card_count;
    // The prompt's choices, in the order in which to list them.
    const FudaMessageChoice *choices;
    // How many.
    size_t choice_count;
    // What happened.
    FudaMessageEvent event;
    // What it is for.
    FudaMessageKind kind;
    // Whose stream it is in, or `FUDA_SPECTATOR`. A fault does not say.
    int32_t seat;
    // How many seats there are.
    int32_t seats;
    // Each one's score.
    int32_t scores[16];
    // Those that have been asked and have not answered, a bit for each.
    int32_t waiting;
    // Those that won, likewise.
    int32_t winners;
    // The ask's number, for `fuda_answer_json`.
    int32_t ask;
    // A `FudaPromptKind`.
    int32_t prompt;
    // The fewest cards, or the lowest number.
    int32_t min;
    // The most cards, or the highest number.
    int32_t max;
    // Whether the only answer is a pass or the like, and the seat is asked so that others cannot tell.
    int32_t is_formality;
    // The milliseconds until a bot answers for the seat, or `FUDA_NONE` if there is no limit.
    int32_t time_left;
    // How many answers had been given at that moment.
    int32_t step;
    // How many have been given in all.
    int32_t steps;
    // What a hint would answer.
    FudaAnswer answer;
    // Zero.
    int32_t reserved[16];
} FudaMessage;

// A game as one seat may see it. It always shows the game as it is now, and can be copied and
// kept for as long as its game lives. Do not change its fields.
typedef struct FudaView {
    // What it shows.
    const void *source;
    // Whose view it is: a seat, `FUDA_SPECTATOR` or `FUDA_ALL_SEEING`.
    int32_t seat;
    // What more the library keeps.
    int32_t opaque[3];
} FudaView;

// What holds for a whole pack.
typedef struct FudaRulesInfo {
    // The hash by which saves and records name the pack.
    uint64_t hash;
    // The fewest seats.
    int32_t min_seats;
    // The most seats.
    int32_t max_seats;
    // How many cards can exist at once.
    int32_t card_capacity;
    // The rule set of a setup that does not say, or `FUDA_NONE`.
    int32_t default_rule_set;
    // Whether its games keep their history for `search`, as they do unless it says
    // `bot search { redeal }`.
    int32_t keeps_history;
    // Zero.
    int32_t reserved[5];
} FudaRulesInfo;

// A choice made before the game starts.
typedef struct FudaOptionInfo {
    // The lowest value.
    int32_t min;
    // The highest value.
    int32_t max;
    // The value unless a setup or a rule set says otherwise.
    int32_t default_value;
    // Whether it is a switch: 0 or 1.
    int32_t is_bool;
    // If its values have names, value `n` is the `FUDA_KIND_VARIANT` with the ID
    // `first_variant + n`. Else `FUDA_NONE`.
    int32_t first_variant;
    // Zero.
    int32_t reserved[3];
} FudaOptionInfo;

// An ordered place for cards.
typedef struct FudaZoneInfo {
    // How to draw it.
    FudaLayout layout;
    // Whether each seat has its own. If not, its seat is always `FUDA_NONE`.
    int32_t per_seat;
    // Whether cards arrive face up.
    int32_t face_up;
    // Whether the seat that has it sees its face-down cards.
    int32_t owner_sees;
    // Whether a setup may fill it from a deck list.
    int32_t takes_list;
    // The most cards that it holds, or 0 if it has no limit of its own.
    int32_t capacity;
    // Zero.
    int32_t reserved[4];
} FudaZoneInfo;

// An entry of the dictionary.
typedef struct FudaEntryInfo {
    // How many values it has.
    FudaScope scope;
    // Who may read it.
    FudaVisibility visibility;
    // Whether it is worked out when read, and so cannot be set.
    int32_t is_computed;
    // Whether the game gives it a name, which means that an interface should show it.
    int32_t has_name;
    // How many words a value takes.
    int32_t words;
    // Zero.
    int32_t reserved[3];
} FudaEntryInfo;

// A kind of card.
typedef struct FudaFaceInfo {
    // Its number as a playing card (see `fuda_poker_value`), or `FUDA_NONE`.
    int32_t playing_card;
    // Whether it is of a numbered family.
    int32_t has_number;
    // If so, the number that it shows.
    int32_t number;
    // A colour to draw it in, as `0xRRGGBB`, or `FUDA_NONE`.
    int32_t color;
    // Zero.
    int32_t reserved[4];
} FudaFaceInfo;

// A rule card or a function.
typedef struct FudaFunctionInfo {
    // Whether it is a rule card.
    int32_t is_rule;
    // Whether it changes nothing.
    int32_t is_pure;
    // Whether the host supplies its body: see `fuda_rules_bind`.
    int32_t is_host;
    // How many words its arguments take.
    int32_t parameter_words;
    // Zero.
    int32_t reserved[4];
} FudaFunctionInfo;

// Where a game has stopped.
typedef struct FudaStep {
    // Why.
    FudaStepKind kind;
    // For an ask, the lowest of the seats that it waits for. Else `FUDA_NONE`.
    int32_t seat;
    // Zero.
    int32_t reserved[2];
} FudaStep;

// How a game ended.
typedef struct FudaOutcome {
    // The seats that won, a bit for each. It may be empty.
    int32_t winners;
    // The number of seats.
    int32_t seats;
    // Each seat's score.
    int32_t scores[16];
    // Zero.
    int32_t reserved[4];
} FudaOutcome;

// A generator (ChaCha8) for random answers, bots and decks; a game has one of its own. Seed it
// where it is to stay, as a copy is stale.
typedef struct FudaRng {
    // Its state.
    uint64_t opaque[24];
} FudaRng;

// How the seats stand.
typedef struct FudaSeats {
    // How many there are.
    int32_t count;
    // Those that have been asked and have not answered, a bit for each.
    int32_t waiting;
    // Each one's score so far.
    int32_t scores[16];
    // Zero.
    int32_t reserved[4];
} FudaSeats;

// A card, as far as a view shows it.
typedef struct FudaCard {
    // How to point at it.
    FudaHandle handle;
    // The zone in which it lies.
    int32_t zone;
    // Whose zone that is, or `FUDA_NONE` for a shared one.
    int32_t seat;
    // Whether it is face up.
    int32_t face_up;
    // Its face, or `FUDA_NONE` if that cannot be seen now. This is what an interface draws.
    int32_t face;
    // Its face, if that has been seen and a perfect memory could have followed it since. A back
    // has none: see `fuda_view_somewhere_in`.
    int32_t remembered;
    // Zero.
    int32_t reserved[2];
} FudaCard;

// An entry, an attribute, a message or a part of one. Its fields are yours to keep, but the
// `fuda_value_` functions find it stale once its game has changed. One that was read through a
// table must not be passed to them once the body has returned.
typedef struct FudaValue {
    // The view through which it was read.
    FudaView view;
    // See its kind; else "". The string lies in the pack.
    const char *key;
    // Its name, if it is a record's field; else "". Arguments go by their positions.
    const char *field;
    // Its type.
    FudaValueKind kind;
    // See its kind.
    int32_t number;
    // See its kind.
    int32_t seat;
    // How many items it has.
    int32_t count;
    // See its kind.
    FudaCard card;
    // Zero.
    int32_t reserved[4];
    // How the library finds it again.
    int32_t opaque[64];
} FudaValue;

// Something that happened. Its kind says which fields it uses.
typedef struct FudaEvent {
    // A message, a cause or a rule card.
    FudaValue value;
    // What happened.
    FudaEventKind kind;
    // The card just afterwards, with its face if the view could see that just before or after.
    FudaCard card;
    // A zone.
    int32_t zone;
    // Whose zone that is, or `FUDA_NONE` for a shared one.
    int32_t seat;
    // A handle that has lapsed, or 0. What the view called so, it now calls `new_handle`. A card
    // that goes into a hidden hand becomes its last back, and the last back becomes any card that
    // comes out. `card` has whichever of the two is not a back.
    FudaHandle old_handle;
    // The handle that takes its place, or 0.
    FudaHandle new_handle;
    // Where `card` was just before, among those that `fuda_view_cards` gave, or `FUDA_NONE`. A back
    // has no position. Nor has a card of a sorted zone or of another's hand, if a host's rule card
    // has gone on to move more.
    int32_t old_position;
    // Where it is just after, or `FUDA_NONE`.
    int32_t new_position;
    // Zero.
    int32_t reserved[1];
} FudaEvent;

// A question to one seat.
typedef struct FudaPrompt {
    // The question, or `FUDA_VALUE_NONE` if the game does not word it.
    FudaValue question;
    // Its form.
    FudaPromptKind kind;
    // Who is asked.
    int32_t seat;
    // The fewest cards, or the lowest number.
    int32_t min;
    // The most cards, or the highest number.
    int32_t max;
    // Whether its only answer is a pass or the like, and the seat is asked only so that the others
    // cannot tell. Give that answer for it (`fuda_prompt_nth`), unless another person could tell.
    int32_t is_formality;
    // Zero.
    int32_t reserved[3];
} FudaPrompt;

// One thing that a prompt offers.
typedef struct FudaChoice {
    // What it is: a message.
    FudaValue text;
    // Its position among the choices, by which an answer names it.
    int32_t index;
    // Whether a number goes with it, as with a raise.
    int32_t has_number;
    // The lowest such number.
    int32_t min;
    // The highest such number.
    int32_t max;
    // Zero.
    int32_t reserved[2];
} FudaChoice;

// Why an answer was refused.
typedef struct FudaRefusal {
    // What to tell the player. It is the game's own message if there is one. Otherwise its key is
    // "", and `fuda_value_text` gives the engine's phrase for it.
    FudaValue text;
    // What is wrong.
    FudaReason reason;
    // See the reason.
    int32_t min;
    // See the reason.
    int32_t max;
    // Zero.
    int32_t reserved[3];
} FudaRefusal;

// What a save needs.
typedef struct FudaSaveInfo {
    // The hash of the pack that it was saved under.
    uint64_t pack_hash;
    // Where that pack starts among the save's bytes, if it was saved too.
    uint32_t pack_offset;
    // The pack's size, or 0 if it was not.
    uint32_t pack_size;
    // How many bytes of memory are enough for the game, and for its history to go on.
    uint32_t game_size;
    // Zero.
    int32_t reserved[5];
} FudaSaveInfo;

// What a record holds.
typedef struct FudaRecordInfo {
    // The hash of the pack that it was played under. Another pack of its game may play it too.
    uint64_t pack_hash;
    // The key of its game. It lies in the record, with no zero byte after it.
    const char *game;
    // The length of that key in bytes.
    size_t game_length;
    // The size of the pack that it holds, or 0.
    uint32_t pack_size;
    // How many answers it holds.
    uint32_t decisions;
    // Whether an undo went back past something that a seat may have learnt.
    int32_t is_marked;
    // The number of its last line, if that has no line end and so may have been cut; or 0. Such a
    // line is never played. Tell the player, and go on recording after `fuda_record_copy_answers`.
    uint32_t torn_line;
    // Whether a hash follows its last answer and no line is torn, so that a replay checks all of it.
    int32_t has_closing_hash;
    // Zero.
    int32_t reserved[3];
} FudaRecordInfo;

// What `fuda_game_undo` did.
typedef struct FudaUndone {
    // How many bytes of the record still hold. Cut it there.
    uint32_t kept;
    // Whether a seat may have learnt something in the part that was cut. If so, add
    // `FUDA_UNDO_MARK` to the record. Between people, try the undo on a copy first, and refuse such
    // a one. It errs towards 1: in a game with anything hidden, any event or change of the hash
    // counts.
    int32_t revealed;
    // Zero.
    int32_t reserved[2];
} FudaUndone;

// Something of a checkpoint that the newer rules have no place for. Its keys lie in the checkpoint,
// with no zero byte after them.
typedef struct FudaLoss {
    // Its key.
    const char *key;
    // The length of that key in bytes.
    size_t key_length;
    // For a card, the key of the zone in which it lay.
    const char *zone;
    // The length of that key in bytes, or 0.
    size_t zone_length;
    // What it is.
    FudaLossKind kind;
    // For a card, whose zone it lay in. Else, or for a shared zone, `FUDA_NONE`.
    int32_t seat;
    // Zero.
    int32_t reserved[4];
} FudaLoss;

// Hears each loss, which lasts until it returns. It must not throw or `longjmp`.
typedef void (*FudaLossListener)(const FudaLoss *loss, void *user);

// The body of a `host rule` or a `host fn`. It returns `FUDA_OK`, or anything else to stop the
// game with a fault, and must not throw or `longjmp`. It has to keep its state and draw its
// randomness in the game, or saves, records and bots will go wrong. Games on several threads may
// call it at once.
typedef int32_t (*FudaBody)(FudaTable *table, void *user);

// What a body asks. Start from zeros, and fill in what its kind uses. Its messages are keys, and
// take no arguments.
typedef struct FudaQuestion {
    // The handles of the cards to pick from, or of up to 23 to put in order.
    const FudaHandle *cards;
    // The messages of up to 24 choices.
    const char *const *choices;
    // The message that words the question, or null.
    const char *saying;
    // The message that refuses a wrong card or number, or null.
    const char *refusing;
    // The key of a pure function of the seat and the wrong card or number, which may refuse it
    // with another message; or null.
    const char *reason;
    // How many cards or choices there are.
    size_t count;
    // A `FudaPromptKind`, other than a combination.
    int32_t kind;
    // Who is asked.
    int32_t seat;
    // The fewest cards, or the lowest number.
    int32_t min;
    // The most cards, or the highest number.
    int32_t max;
    // It comes back with the answer, to say where the body had got to.
    uint32_t tag;
    // Zero.
    int32_t reserved[5];
} FudaQuestion;

// The particulars of a move. Zeros put the card on top, facing as its zone says.
typedef struct FudaMove {
    // Whether it has a cause.
    int32_t has_cause;
    // If so, that cause: the position of one of the values of the game's `cause` enum.
    int32_t cause;
    // Whether it goes to the bottom.
    int32_t bottom;
    // Above 0, it arrives face up; below 0, face down.
    int32_t facing;
    // Zero.
    int32_t reserved[4];
} FudaMove;

// Something that a card can do through the chain.
typedef struct FudaEffectInfo {
    // How it comes to be a link.
    FudaTiming timing;
    // The speed of its links.
    int32_t speed;
    // Zero.
    int32_t reserved[6];
} FudaEffectInfo;

// Something that happened in a moment, with its card as that last was.
typedef struct FudaHappening {
    // What happened, as a value of the game's type of causes.
    FudaValue cause;
    // 0 for the last moment. Those that agree were simultaneous.
    int32_t moments_ago;
    // The card as it is now. Its handle is 0 if it has been shuffled away or destroyed.
    FudaCard card;
    // The card whose link did it, or one whose handle is 0.
    FudaCard by;
    // The face that the card had, or `FUDA_NONE` if the view did not know it.
    int32_t face;
    // Whether it was face up before.
    int32_t was_face_up;
    // Where it lay before, or `FUDA_NONE`.
    int32_t from_zone;
    // Whose zone that is, or `FUDA_NONE`.
    int32_t from_seat;
    // Where it lay after, or `FUDA_NONE`.
    int32_t to_zone;
    // Whose zone that is, or `FUDA_NONE`.
    int32_t to_seat;
    // The seat that it happened to, or `FUDA_NONE`.
    int32_t seat;
    // The game's own number, such as damage.
    int32_t amount;
    // Zero.
    int32_t reserved[5];
} FudaHappening;

// A link of the chain, a trigger that waits to be one, or a lasting effect.
typedef struct FudaLink {
    // What it answers; if it has missed the timing, what happened last instead. If there is no
    // such thing, the cause is `FUDA_VALUE_NONE`.
    FudaHappening happening;
    // Its `FUDA_KIND_EFFECT`, or `FUDA_NONE` for one that the game's rules make.
    int32_t effect;
    // Its source as that is now. The handle is 0 if it has been shuffled away or destroyed.
    FudaCard card;
    // The face that its source had, or `FUDA_NONE`.
    int32_t face;
    // Whether its source has left its zone since, and so is a new card.
    int32_t has_left;
    // Whose it is.
    int32_t seat;
    // Its speed, or 0 for a lasting effect.
    int32_t speed;
    // For a lasting effect, the game's number for when it ends, if it has one. Else `FUDA_NONE`.
    int32_t until;
    // Whether it was given targets: see `fuda_view_targets`.
    int32_t is_targeted;
    // The game's own number.
    int32_t value;
    // The game's number for what kind of thing it is, such as a boost or a ban.
    int32_t kind;
    // How much of it has been negated.
    FudaNegation negated;
    // Whether it has started to resolve.
    int32_t is_resolving;
    // Whether it is a trigger that has missed the timing.
    int32_t has_missed;
    // Zero.
    int32_t reserved[5];
} FudaLink;

// A zone of a `FudaDefinition`.
typedef struct FudaZoneDef {
    // Its key.
    const char *key;
    // A `FudaLayout`.
    int32_t layout;
    // Whether each seat has its own.
    int32_t per_seat;
    // Whether cards arrive face up.
    int32_t face_up;
    // Whether the seat that has it sees its face-down cards.
    int32_t owner_sees;
    // Zero.
    int32_t reserved[4];
} FudaZoneDef;

// An effect of a `FudaDefinition`.
typedef struct FudaEffectDef {
    // Its key.
    const char *key;
    // The face that has it.
    int32_t face;
    // A `FudaTiming`.
    int32_t timing;
    // The speed of its links. 0 stands for 1.
    int32_t speed;
    // The zones in which it works face up, a bit for each.
    uint32_t face_up_in;
    // The zones in which it works face down, a bit for each.
    uint32_t face_down_in;
    // The causes that it answers, a bit for each. Causes are your own numbers, from 0 to 30.
    uint32_t causes;
    // A `FudaWatch`.
    int32_t watch;
    // Zero.
    int32_t reserved[5];
} FudaEffectDef;

// A game of zones, faces and effects, whose rule cards all have bodies in C. The ID of each thing
// is its position here. The chain remembers 32 happenings, and has room for 16 of all else.
typedef struct FudaDefinition {
    // The game's key.
    const char *key;
    // Up to 32 zones.
    const FudaZoneDef *zones;
    // How many.
    size_t zone_count;
    // The keys of up to 128 faces.
    const char *const *faces;
    // How many.
    size_t face_count;
    // Up to 128 effects, in the order of their faces.
    const FudaEffectDef *effects;
    // How many.
    size_t effect_count;
    // The keys of 1 to 32 rule cards, for `fuda_rules_bind`. The game starts with the first.
    const char *const *rules;
    // How many.
    size_t rule_count;
    // The number of seats.
    int32_t seats;
    // How many cards can exist at once. 0 stands for 64.
    int32_t cards;
    // Zero.
    int32_t reserved[16];
} FudaDefinition;

// One part of a game's source. Start from zeros.
typedef struct FudaSource {
    // What diagnostics call it.
    const char *name;
    // Its text. If this is null, `name` is the path of a file or a folder to read.
    const char *text;
    // The length of the text in bytes.
    size_t length;
    // Zero.
    int32_t reserved[4];
} FudaSource;

// An error or a warning in a game's source. It and its strings last until the listener returns.
typedef struct FudaDiagnostic {
    // What is wrong.
    const char *message;
    // What to do about it, or "".
    const char *help;
    // The name of the source.
    const char *file;
    // All of it, with the source shown, on several lines.
    const char *rendered;
    // Whether it stops the game from compiling.
    int32_t is_error;
    // The line, from 1.
    int32_t line;
    // The column in characters, from 1.
    int32_t column;
    // Zero.
    int32_t reserved[3];
} FudaDiagnostic;

// Hears each diagnostic, errors first. It must not throw or `longjmp`.
typedef void (*FudaDiagnosticListener)(const FudaDiagnostic *diagnostic, void *user);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's `FUDA_ABI_VERSION`. A program works with any library whose version is at least
// that of the header that it was built with.
uint32_t fuda_abi_version(void);

// A few words of English for a `FudaStatus`. The string is static, and never null.
const char *fuda_status_message(int32_t status);

// Starts a game with a pack's default setup, more seats if the options name more players, and a seed
// from the operating system. The session keeps a copy of the pack. Like every new session, it has a
// stream open for each person, or if there are none for the `FUDA_SPECTATOR`.
FudaStatus fuda_session_from_pack(const uint8_t *pack,
                                  size_t pack_size,
                                  const FudaSessionOptions *options,
                                  FudaSession **session,
                                  FudaError *error);

// Starts a game with your own seed, seats, options, decks or bodies. The setup's rules must outlive
// the session.
FudaStatus fuda_session_new(const FudaSetup *setup,
                            const FudaSessionOptions *options,
                            FudaSession **session,
                            FudaError *error);

// Goes on from what `fuda_session_save` wrote, or from any other record or save, which need not be
// trusted. If `rules` is null, it plays under the pack that the save holds. Give rules, which must
// outlive the session, if the save has no pack or the game has bodies in C.
FudaStatus fuda_session_from_save(const uint8_t *save,
                                  size_t save_size,
                                  const FudaRules *rules,
                                  const FudaSessionOptions *options,
                                  FudaSession **session,
                                  FudaError *error);

// Goes on from a copy of a game, such as one that was edited or imported. No undo goes back further.
// The game's rules must outlive the session.
FudaStatus fuda_session_from_game(const FudaGame *game,
                                  const FudaSessionOptions *options,
                                  FudaSession **session,
                                  FudaError *error);

// Ends a session, which may be null, even after its rules have gone. Use neither it nor its views
// again. Messages that you have polled stay good.
FudaStatus fuda_session_free(FudaSession *session);

// Plays on, for about `fuel` events or decisions that a bot imagines, and no further than one bot's
// answer. `elapsed` is the milliseconds since the last call, which only time limits need. With
// nothing to do it allocates nothing, so call it every frame. After a fault every call gives that
// fault, until an answer is taken back.
FudaStatus fuda_session_run(FudaSession *session,
                            uint32_t fuel,
                            uint32_t elapsed,
                            FudaSessionState *state,
                            FudaError *error);

// Takes the next message from the stream of a seat or of the `FUDA_SPECTATOR`. `message` gets null
// if there is none, or the stream is not open. Else it is yours, to pass to `fuda_message_free`.
FudaStatus fuda_session_poll(FudaSession *session,
                             int32_t seat,
                             FudaMessage **message);

// Opens the stream of any seat or of the `FUDA_SPECTATOR`, in a language, or with null in that of
// the options. One that was open begins again. Its messages pile up until they are polled, or the
// request `{"quit": true}` closes it.
FudaStatus fuda_session_watch(FudaSession *session, int32_t seat, const char *language);

// Writes a save, at any moment: a record, in text, that resumes, undoes and replays. It grows with
// the game, so measure it each time. One `with_pack` still opens after the game's rules have changed.
// A save is all-seeing.
FudaStatus fuda_session_save(const FudaSession *session,
                             int32_t with_pack,
                             uint8_t *buffer,
                             size_t capacity,
                             size_t *size);

// Gives the engine's own view, as `fuda_game_view` does. It shows the game as it is now, which is
// ahead of any messages that wait. Its values last until the next run or request.
FudaStatus fuda_session_view(const FudaSession *session,
                             int32_t seat,
                             FudaView *view);

// Gives the rules, which know the IDs in that view. If the session loaded them, they go with it.
FudaStatus fuda_session_rules(const FudaSession *session, const FudaRules **rules);

// As `fuda_bot_take_fault`, for all of a session's bots.
FudaStatus fuda_session_take_bot_fault(FudaSession *session, FudaError *error);

// Answers a person's ask. If this or any of the next five is not granted, it changes nothing and
// gives `FUDA_ERROR_REFUSED`, and the seat's stream tells the player why. After a wrong answer, the
// ask is sent again.
FudaStatus fuda_session_answer(FudaSession *session,
                               int32_t seat,
                               const FudaAnswer *answer,
                               FudaError *error);

// Takes back a person's last answer and all that followed, if the `FudaUndoPolicy` allows.
FudaStatus fuda_session_undo(FudaSession *session, int32_t seat, FudaError *error);

// Asks what a bot, or with null the usual one, would answer. After as many runs as it takes, the
// stream gets a `FUDA_MESSAGE_HINT`.
FudaStatus fuda_session_hint(FudaSession *session,
                             int32_t seat,
                             const char *bot,
                             FudaError *error);

// Gives the game up. Until only one seat is left, the usual bot plays on for this one.
FudaStatus fuda_session_resign(FudaSession *session, int32_t seat, FudaError *error);

// Asks for a `FUDA_MESSAGE_STEP`: the moment after so many answers, as a watched seat saw it. The
// game stays where it is.
FudaStatus fuda_session_step(FudaSession *session,
                             int32_t seat,
                             uint32_t step,
                             FudaError *error);

// Passes on any request in JSON, as from a client elsewhere, which need not be trusted. `seat` is
// the one that you know that client to have.
FudaStatus fuda_session_request(FudaSession *session,
                                int32_t seat,
                                const char *json,
                                size_t json_length,
                                FudaError *error);

// Writes an answer as a request, on one line, for a client whose session is elsewhere. Given the
// message's `ask`, in place of `FUDA_NONE`, it is never taken for the answer to a later one.
FudaStatus fuda_answer_json(const FudaAnswer *answer,
                            int32_t ask,
                            char *buffer,
                            size_t capacity,
                            size_t *length);

// Makes the message that a session elsewhere gave as this `json`, which need not be trusted. It takes
// no pack and no session. Pass it to `fuda_message_free`.
FudaStatus fuda_message_parse(const char *json,
                              size_t json_length,
                              FudaMessage **message,
                              FudaError *error);

// Frees a message, which may be null, with all that it points to.
FudaStatus fuda_message_free(FudaMessage *message);

// Checks a pack, whatever its origin. The pack is read in place, so it must outlive the rules and
// stay as it is; it needs no alignment and can lie in flash. `memory` is `FUDA_RULES_BYTES` long.
FudaStatus fuda_rules_load(const uint8_t *pack,
                           size_t pack_size,
                           void *memory,
                           size_t memory_size,
                           FudaRules **rules,
                           FudaError *error);

// Makes the rules stale, and with them their setups, games and sessions. Closing is never required, as
// they own nothing; it turns a later use into an error.
FudaStatus fuda_rules_close(FudaRules *rules);

// Tells the pack's hash and its limits.
FudaStatus fuda_rules_info(const FudaRules *rules, FudaRulesInfo *info);

// How many things of a `FudaKind` the pack has.
FudaStatus fuda_rules_count(const FudaRules *rules, int32_t kind, int32_t *count);

// The ID of the thing of a `FudaKind` that has this key.
FudaStatus fuda_rules_find(const FudaRules *rules,
                           int32_t kind,
                           const char *key,
                           int32_t *id);

// Writes the stable key of a thing of a `FudaKind`.
FudaStatus fuda_rules_key(const FudaRules *rules,
                          int32_t kind,
                          int32_t id,
                          char *buffer,
                          size_t capacity,
                          size_t *length);

// Writes what people call a thing: its text in `language`, or else in the pack's first, or else
// its key.
FudaStatus fuda_rules_name(const FudaRules *rules,
                           int32_t kind,
                           int32_t id,
                           int32_t language,
                           char *buffer,
                           size_t capacity,
                           size_t *length);

// Writes a thing's longer description, such as a card's rules text. It is often empty.
FudaStatus fuda_rules_help(const FudaRules *rules,
                           int32_t kind,
                           int32_t id,
                           int32_t language,
                           char *buffer,
                           size_t capacity,
                           size_t *length);

// Tells about the option with this ID.
FudaStatus fuda_rules_option(const FudaRules *rules,
                             int32_t option,
                             FudaOptionInfo *info);

// Tells about the zone with this ID.
FudaStatus fuda_rules_zone(const FudaRules *rules, int32_t zone, FudaZoneInfo *info);

// Tells about the entry with this ID.
FudaStatus fuda_rules_entry(const FudaRules *rules,
                            int32_t entry,
                            FudaEntryInfo *info);

// Tells about the face with this ID.
FudaStatus fuda_rules_face(const FudaRules *rules, int32_t face, FudaFaceInfo *info);

// A face's attribute as a number, with no game at hand. `FUDA_ERROR_NOT_FOUND` also means that
// the attribute is none for this face, as a joker's suit is.
FudaStatus fuda_rules_face_attribute(const FudaRules *rules,
                                     int32_t face,
                                     const char *key,
                                     int32_t *number);

// Tells about the rule card or function with this ID.
FudaStatus fuda_rules_function(const FudaRules *rules,
                               int32_t function,
                               FudaFunctionInfo *info);

// Makes a setup with the pack's defaults and a seed from the operating system. Where there is none,
// it starts no game until you set one. `memory` is `FUDA_SETUP_BYTES` long.
FudaStatus fuda_setup_new(const FudaRules *rules,
                          void *memory,
                          size_t memory_size,
                          FudaSetup **setup);

// Sets the seed from 32 bytes.
FudaStatus fuda_setup_set_seed(FudaSetup *setup, const uint8_t *seed);

// Sets the seed from a number, as `fuda --seed` does. That is for tests and for deals to share:
// it can reach few of a deck's orders.
FudaStatus fuda_setup_set_seed_number(FudaSetup *setup, uint64_t number);

// Sets the number of seats.
FudaStatus fuda_setup_set_seats(FudaSetup *setup, int32_t seats, FudaError *error);

// Sets an option to a number. A switch is 0 or 1, and named values count from 0.
FudaStatus fuda_setup_set_option(FudaSetup *setup,
                                 const char *key,
                                 int32_t value,
                                 FudaError *error);

// Sets an option from text: a number, `true` or `false`, or the key of a named value.
FudaStatus fuda_setup_parse_option(FudaSetup *setup,
                                   const char *key,
                                   const char *text,
                                   FudaError *error);

// Adds a rule set or a module after those already added; the order is their priority. The first
// call replaces the pack's default rule set.
FudaStatus fuda_setup_add_rules(FudaSetup *setup, const char *key, FudaError *error);

// Switches one module on, last in order, or off. The others stay as they are.
FudaStatus fuda_setup_switch_module(FudaSetup *setup,
                                    const char *key,
                                    int32_t on,
                                    FudaError *error);

// Switches every module off, and undoes what rule sets have set.
FudaStatus fuda_setup_clear_rules(FudaSetup *setup);

// Adds `count` cards to the deck list of a zone that takes one. `zone` and `face` are keys, and
// `seat` is `FUDA_NONE` for a shared zone. The cards are there before the first rule card runs.
FudaStatus fuda_setup_add_cards(FudaSetup *setup,
                                const char *zone,
                                int32_t seat,
                                const char *face,
                                int32_t count,
                                FudaError *error);

// Stacks a deck: after the zone's first shuffle, the stacked faces are on top, the first one
// topmost. The arguments are as for `fuda_setup_add_cards`.
FudaStatus fuda_setup_stack_card(FudaSetup *setup,
                                 const char *zone,
                                 int32_t seat,
                                 const char *face,
                                 FudaError *error);

// Checks the seats, the modules' needs and exclusions and the host's bodies, as starting a game
// does.
FudaStatus fuda_setup_check(const FudaSetup *setup, FudaError *error);

// The number of seats, whether set, given by a rule set or the default.
FudaStatus fuda_setup_seats(const FudaSetup *setup, int32_t *seats);

// Writes the 32 bytes of the seed.
FudaStatus fuda_setup_seed(const FudaSetup *setup, uint8_t *seed);

// An option's value, whether set, given by a rule set or the default.
FudaStatus fuda_setup_option(const FudaSetup *setup, const char *key, int32_t *value);

// Lists the IDs of the modules that are on, in order of priority.
FudaStatus fuda_setup_modules(const FudaSetup *setup,
                              int32_t *modules,
                              size_t capacity,
                              size_t *count);

// How many bytes of memory a game of this setup should have: a few thousand for most. If its rules
// have `keeps_history`, this includes room for about 3,000 decisions. Such a game uses any more
// that it is lent, and also plays in less: see `fuda_game_has_history`.
FudaStatus fuda_setup_game_size(const FudaSetup *setup, size_t *size);

// Starts a game in `memory`, whose size `fuda_setup_game_size` gives. Events are on.
FudaStatus fuda_game_new(const FudaSetup *setup,
                         void *memory,
                         size_t memory_size,
                         FudaGame **game,
                         FudaError *error);

// Starts another game in the same memory. Events stay on or off.
FudaStatus fuda_game_restart(FudaGame *game,
                             const FudaSetup *setup,
                             FudaError *error);

// Makes the game stale, and with it its views and values, until another game is made in its memory.
FudaStatus fuda_game_close(FudaGame *game);

// Plays on, for at most about `fuel` jumps, calls and actions. After a fault, every call gives
// that fault.
FudaStatus fuda_game_advance(FudaGame *game,
                             uint32_t fuel,
                             FudaStep *step,
                             FudaError *error);

// How the game ended. Until it has, this is `FUDA_ERROR_OUT_OF_TURN`.
FudaStatus fuda_game_outcome(const FudaGame *game, FudaOutcome *outcome);

// Turns events on or off. The game goes the same way, and faster without them.
FudaStatus fuda_game_set_events(FudaGame *game, int32_t on);

// Asks for a `FUDA_EVENT_STARTED` as each rule card starts, while events are on.
FudaStatus fuda_game_set_trace(FudaGame *game, int32_t on);

// The hash of the game's whole state, which is the same on every target and in every release.
// Take it when the game asks or is over.
FudaStatus fuda_game_hash(const FudaGame *game, uint64_t *hash);

// Whether the game has all its history, without which `search` cannot imagine it. That ends when
// its memory is full, or at a `fuda_game_edit` once it has begun. Rules without `keeps_history`
// need none, and their games have none.
FudaStatus fuda_game_has_history(const FudaGame *game, int32_t *has_history);

// How many bytes of memory a copy should have, for its history so far and room for more.
FudaStatus fuda_game_size(const FudaGame *game, size_t *size);

// Makes a copy in other memory, whose size `fuda_game_size` gives. With room for the game but not
// for its history, the copy has none.
FudaStatus fuda_game_copy(const FudaGame *game,
                          void *memory,
                          size_t memory_size,
                          FudaGame **copy,
                          FudaError *error);

// Replaces the game's generator with one made from 32 bytes. A copy of a new game with another
// seed is that seed's game.
FudaStatus fuda_game_reseed(FudaGame *game, const uint8_t *seed);

// Replaces all that `seat` does not know with a guess, so that a bot of your own can look ahead
// without cheating. Do it to a copy, while that waits for an answer: at any other point this is
// `FUDA_ERROR_FAULT`, except that a finished game is left as it is. The copy may have moved on to
// another ask, if the guessed cards leave the asked seat nothing to decide.
FudaStatus fuda_game_redeal(FudaGame *game,
                            int32_t seat,
                            FudaRng *rng,
                            FudaError *error);

// Lists the IDs of the rule cards that are running, innermost first.
FudaStatus fuda_game_running_rules(const FudaGame *game,
                                   int32_t *functions,
                                   size_t capacity,
                                   size_t *count);

// Lists the IDs of the rule cards that wait on the stack, top first.
FudaStatus fuda_game_pushed_rules(const FudaGame *game,
                                  int32_t *functions,
                                  size_t capacity,
                                  size_t *count);

// Gives the view of a seat, of a `FUDA_SPECTATOR` or of the `FUDA_ALL_SEEING`.
FudaStatus fuda_game_view(const FudaGame *game, int32_t seat, FudaView *view);

// Tells how many seats there are, who is being asked, and the scores.
FudaStatus fuda_view_seats(const FudaView *view, FudaSeats *seats);

// Lists a zone's cards from the bottom up, or sorted if the zone says so. `seat` is whose zone it
// is, or `FUDA_NONE` for a shared one. A hidden hand gives its backs, then any cards that show.
FudaStatus fuda_view_cards(const FudaView *view,
                           int32_t zone,
                           int32_t seat,
                           FudaCard *cards,
                           size_t capacity,
                           size_t *count);

// Lists the faces that the view remembers among the backs of a hidden hand, lowest first. It keeps
// them through a shuffle of the hand, and loses them all when a card leaves it unseen.
FudaStatus fuda_view_somewhere_in(const FudaView *view,
                                  int32_t zone,
                                  int32_t seat,
                                  int32_t *faces,
                                  size_t capacity,
                                  size_t *count);

// The card with this handle. One that has lapsed, or that this view never had, is stale; but the
// current event's `old_handle` still finds the card, under its new handle.
FudaStatus fuda_view_card(const FudaView *view, FudaHandle handle, FudaCard *card);

// Reads an entry of the dictionary. `owner` is `FUDA_NONE`, a seat or a card's handle, as the
// entry's `FudaScope` says. An entry that the view may not read, as of a card that it has lost
// track of, is `FUDA_ERROR_HIDDEN`. A computed one that faults is `FUDA_ERROR_FAULT`; the game can
// go on.
FudaStatus fuda_view_entry(const FudaView *view,
                           const char *key,
                           int32_t owner,
                           FudaValue *value);

// Reads an attribute of a face.
FudaStatus fuda_view_attribute(const FudaView *view,
                               int32_t face,
                               const char *key,
                               FudaValue *value);

// Reads an option.
FudaStatus fuda_view_option(const FudaView *view, const char *key, FudaValue *value);

// Lists the IDs of the modules that are on, in order of priority.
FudaStatus fuda_view_modules(const FudaView *view,
                             int32_t *modules,
                             size_t capacity,
                             size_t *count);

// The event of the last `FUDA_STEP_EVENT`, as far as the view may know. It can be read through
// any number of views, until the game next advances.
FudaStatus fuda_view_event(const FudaView *view, FudaEvent *event);

// Writes a value as people read it: a message with its arguments filled in, a card's name, a
// number. Seats count from 1 there, and a card that the view does not know is `??`.
FudaStatus fuda_value_text(const FudaValue *value,
                           int32_t language,
                           char *buffer,
                           size_t capacity,
                           size_t *length);

// One of a value's `count` items.
FudaStatus fuda_value_item(const FudaValue *value, int32_t index, FudaValue *item);

// Lists the cards of a `FUDA_VALUE_CARDS`, in zone order.
FudaStatus fuda_value_cards(const FudaValue *value,
                            FudaCard *cards,
                            size_t capacity,
                            size_t *count);

// What the view's seat is being asked. If it is not, this and all the `fuda_prompt_` functions
// give `FUDA_ERROR_OUT_OF_TURN`.
FudaStatus fuda_view_prompt(const FudaView *view, FudaPrompt *prompt);

// Lists the cards to pick from or to put in order. Other kinds of prompt have none.
FudaStatus fuda_prompt_cards(const FudaView *view,
                             FudaCard *cards,
                             size_t capacity,
                             size_t *count);

// Lists the choices from position `first` on. Other kinds of prompt have none. A hand can have
// thousands, so a short buffer can page through them.
FudaStatus fuda_prompt_choices(const FudaView *view,
                               size_t first,
                               FudaChoice *choices,
                               size_t capacity,
                               size_t *count,
                               FudaError *error);

// How many legal answers there are, or `UINT64_MAX` if more. Each number of a choice counts.
FudaStatus fuda_prompt_count(const FudaView *view, uint64_t *count, FudaError *error);

// The legal answer at `index`, which is below `fuda_prompt_count`.
FudaStatus fuda_prompt_nth(const FudaView *view,
                           uint64_t index,
                           FudaAnswer *answer,
                           FudaError *error);

// A random legal answer: any choice and then any of its numbers, or any count of cards and then
// any cards.
FudaStatus fuda_prompt_sample(const FudaView *view,
                              FudaRng *rng,
                              FudaAnswer *answer,
                              FudaError *error);

// Answers a seat's prompt. An answer that is not legal changes nothing: it gives
// `FUDA_ERROR_REFUSED`, or `FUDA_ERROR_OUT_OF_TURN` if the seat is not being asked, and in both
// cases fills `refusal`, which may be null.
FudaStatus fuda_game_answer(FudaGame *game,
                            int32_t seat,
                            const FudaAnswer *answer,
                            FudaRefusal *refusal);

// Judges an answer as `fuda_game_answer` would, without giving it.
FudaStatus fuda_prompt_check(const FudaView *view,
                             const FudaAnswer *answer,
                             FudaRefusal *refusal);

// The answer by which the view's seat takes what `answer` names by all-seeing handles, even in a
// hidden hand. A handle that is no card's is `FUDA_ERROR_STALE`.
FudaStatus fuda_prompt_from_all_seeing(const FudaView *view,
                                       const FudaAnswer *answer,
                                       FudaAnswer *translated);

// The reverse of `fuda_prompt_from_all_seeing`. It shows what a blind pick takes, so keep its
// result from the players.
FudaStatus fuda_prompt_to_all_seeing(const FudaView *view,
                                     const FudaAnswer *answer,
                                     FudaAnswer *translated);

// Gives the answer that `fuda_prompt_sample` would, faster.
FudaStatus fuda_game_answer_randomly(FudaGame *game,
                                     int32_t seat,
                                     FudaRng *rng,
                                     FudaError *error);

// Plays on at random with no events, until the game ends or `limit` answers have been given.
// `given` gets how many were, and may be null. This is the fastest way to simulate.
FudaStatus fuda_game_play_randomly(FudaGame *game,
                                   FudaRng *rng,
                                   uint64_t limit,
                                   uint64_t *given,
                                   FudaError *error);

// Writes a save, at any moment, which any target can restore. A save fits only its own pack, so
// one `with_pack` still opens after the game's rules have changed. A save is all-seeing.
//
// It holds the game's history, and grows with that, so measure it each time. A buffer with room
// for the game alone gets a save with no history: see `fuda_game_has_history`.
FudaStatus fuda_game_save(const FudaGame *game,
                          int32_t with_pack,
                          uint8_t *buffer,
                          size_t capacity,
                          size_t *size);

// Checks a save's version and checksum, and tells what restoring it takes.
FudaStatus fuda_save_info(const uint8_t *save,
                          size_t save_size,
                          FudaSaveInfo *info,
                          FudaError *error);

// Goes on from a save, which need not be trusted and is not needed afterwards. Events are on.
// With room for the game but not for its history, it has none.
FudaStatus fuda_game_restore(const FudaRules *rules,
                             const uint8_t *save,
                             size_t save_size,
                             void *memory,
                             size_t memory_size,
                             FudaGame **game,
                             FudaError *error);

// Writes the first lines of a record. A record is text that you keep: these lines, then those of
// `fuda_record_answer` and `fuda_record_end`. One `with_pack` still plays after the game's rules
// have changed. A record is all-seeing.
FudaStatus fuda_record_begin(const FudaSetup *setup,
                             int32_t with_pack,
                             char *buffer,
                             size_t capacity,
                             size_t *length);

// Writes the line for an answer that the view's seat is about to give, unless it is not legal.
FudaStatus fuda_record_answer(const FudaView *view,
                              const FudaAnswer *answer,
                              char *buffer,
                              size_t capacity,
                              size_t *length);

// Writes a record's answers and undo marks again, without its hashes or a torn line. After a new
// `fuda_record_begin`, they make a record that can be added to, also under changed rules.
FudaStatus fuda_record_copy_answers(const char *record,
                                    size_t record_length,
                                    char *buffer,
                                    size_t capacity,
                                    size_t *length,
                                    FudaError *error);

// Writes a line with the game's hash, which a replay checks. More answers may follow. The text is
// empty unless the game asks or is over, as a replay stops nowhere else.
FudaStatus fuda_record_end(const FudaGame *game,
                           char *buffer,
                           size_t capacity,
                           size_t *length);

// Checks a record's version, and tells what it holds.
FudaStatus fuda_record_info(const char *record,
                            size_t record_length,
                            FudaRecordInfo *info,
                            FudaError *error);

// Writes the pack that a record holds.
FudaStatus fuda_record_pack(const char *record,
                            size_t record_length,
                            uint8_t *buffer,
                            size_t capacity,
                            size_t *size,
                            FudaError *error);

// Replaces a setup with that of a record of the same game.
FudaStatus fuda_setup_from_record(FudaSetup *setup,
                                  const char *record,
                                  size_t record_length,
                                  FudaError *error);

// Starts a game again from a record's setup, gives it all the answers, with no events, and checks
// the hashes. The game is then asking, or over. A record that has only answers and hashes after its
// first line goes on from where the game stands. A torn line is left out: see `FudaRecordInfo`.
//
// If the record is of another game, or its setup cannot be read or is too large for the game's
// memory, the game stays as it was; one made from `fuda_setup_from_record` has room. After any other
// failure it stands at the line that is wrong.
FudaStatus fuda_game_replay(FudaGame *game,
                            const char *record,
                            size_t record_length,
                            FudaError *error);

// As `fuda_game_replay`, for rules that may have changed: it goes on past a hash that the game does
// not reach, for as long as the answers are legal, and tells whether it met one.
//
// The old hashes would stop a later replay or undo, so go on recording after a new
// `fuda_record_begin` and `fuda_record_copy_answers`.
FudaStatus fuda_game_replay_lenient(FudaGame *game,
                                    const char *record,
                                    size_t record_length,
                                    FudaReplayed *replayed,
                                    FudaError *error);

// Takes a game back, by its record, to just before the last answer by any of `seats`, a bit for
// each. If they have given none, this is `FUDA_ERROR_OUT_OF_TURN` and the game stays as it is.
//
// It replays the record that far, so a failure leaves the game where `fuda_game_replay` would. If
// the record may be damaged, try the undo on a copy first.
FudaStatus fuda_game_undo(FudaGame *game,
                          const char *record,
                          size_t record_length,
                          int32_t seats,
                          FudaUndone *undone,
                          FudaError *error);

// At a `FUDA_EVENT_CHECKPOINT`, writes the game's entries, zones and chain by name, for this pack or
// a later one to go on from. A checkpoint is all-seeing.
FudaStatus fuda_game_export(const FudaGame *game,
                            uint8_t *buffer,
                            size_t capacity,
                            size_t *size,
                            FudaError *error);

// Replaces a setup with the seats, modules and options of a checkpoint, as far as the setup's
// rules still offer them.
FudaStatus fuda_setup_from_checkpoint(FudaSetup *setup,
                                      const uint8_t *checkpoint,
                                      size_t checkpoint_size,
                                      FudaError *error);

// As `fuda_game_new`, but goes on from a checkpoint, which need not be trusted. The setup usually
// comes from `fuda_setup_from_checkpoint`. What is new in the rules starts as in a new game, and
// `listener`, which may be null, hears of all that has no place any more.
FudaStatus fuda_game_import(const FudaSetup *setup,
                            const uint8_t *checkpoint,
                            size_t checkpoint_size,
                            FudaLossListener listener,
                            void *user,
                            void *memory,
                            size_t memory_size,
                            FudaGame **game,
                            FudaError *error);

// Supplies the body of the `host rule` or `host fn` with this key, and the pointer to pass it. A
// game cannot start until all are bound. Bind before other threads use the rules.
FudaStatus fuda_rules_bind(FudaRules *rules,
                           const char *key,
                           FudaBody body,
                           void *user,
                           FudaError *error);

// Changes a game from outside its rules, as a debugger or a cheat menu would: calls `body` once,
// with no events. What it has changed stays changed if it fails. A record does not hold the change.
FudaStatus fuda_game_edit(FudaGame *game,
                          FudaBody body,
                          void *user,
                          FudaError *error);

// Gives the all-seeing view of the table, through which a body reads zones, cards, entries and
// options. The game itself is `FUDA_ERROR_BUSY` while a body runs.
FudaStatus fuda_table_view(const FudaTable *table, FudaView *view);

// Reads one of the body's arguments.
FudaStatus fuda_table_argument(const FudaTable *table,
                               int32_t index,
                               FudaValue *value);

// Sets a function's result, as words: see `fuda_table_set_words`. It replaces the arguments. A
// function that has a result and ends without setting it stops the game with a fault.
FudaStatus fuda_table_set_result(FudaTable *table, const int32_t *words, size_t count);

// Asks a seat, once the body has returned. A body cannot wait, so it is called again from its
// start when the answer is in: see `fuda_table_answer`. A question that has no legal answer stops the
// game with a fault.
FudaStatus fuda_table_ask(FudaTable *table,
                          const FudaQuestion *question);

// The answer to the body's question, and that question's tag. On the body's first call, the
// answer's kind is `FUDA_ANSWER_NONE` and the tag is 0.
FudaStatus fuda_table_answer(const FudaTable *table,
                             uint32_t *tag,
                             FudaAnswer *answer);

// In a body that is a question's `reason`: refuses the answer with the message of this key, which
// takes no arguments.
FudaStatus fuda_table_refuse(FudaTable *table, const char *message);

// Reads a stored entry of one word. `key` and `owner` are as for `fuda_view_entry`.
FudaStatus fuda_table_get(const FudaTable *table,
                          const char *key,
                          int32_t owner,
                          int32_t *number);

// Sets a stored entry of one word. In a pure body, this and all that changes the game is
// `FUDA_ERROR_OUT_OF_TURN`.
FudaStatus fuda_table_set(FudaTable *table, const char *key, int32_t owner, int32_t number);

// Lists the words of a stored entry of any type.
FudaStatus fuda_table_words(const FudaTable *table,
                            const char *key,
                            int32_t owner,
                            int32_t *words,
                            size_t capacity,
                            size_t *count);

// Sets all the words of a stored entry of any type.
//
// A number, a Boolean, a seat, a set of seats, a face and an enum are each one word, and none is
// `INT32_MIN`. Cards, sets and places come from the next three functions. A record or an array is
// its items in turn, and a list or a map is its length and then room for all its items. An
// optional record or array, like any optional value that is wider than a word, comes after a word
// that is 0, or none. Here and in arguments and results, words that are no value of their type are
// `FUDA_ERROR_OUT_OF_RANGE`.
FudaStatus fuda_table_set_words(FudaTable *table,
                                const char *key,
                                int32_t owner,
                                const int32_t *words,
                                size_t count);

// The word that stands for a card. It stays good when a shuffle changes the card's handle.
FudaStatus fuda_table_card_word(const FudaTable *table, FudaHandle card, int32_t *word);

// Lists the words, 16 at most, that stand for the set of these cards.
FudaStatus fuda_table_cards_words(const FudaTable *table,
                                  const FudaHandle *cards,
                                  size_t card_count,
                                  int32_t *words,
                                  size_t capacity,
                                  size_t *count);

// The word that stands for a place: a shared zone, or one seat's part of a zone.
FudaStatus fuda_table_place_word(const FudaTable *table,
                                 int32_t zone,
                                 int32_t seat,
                                 int32_t *word);

// Makes a card on top of a zone. `card` gets its handle, and may be null.
FudaStatus fuda_table_add_card(FudaTable *table,
                               int32_t zone,
                               int32_t seat,
                               int32_t face,
                               FudaHandle *card);

// Takes a card out of the game.
FudaStatus fuda_table_destroy(FudaTable *table, FudaHandle card);

// Moves a card to a zone. `how` may be null.
FudaStatus fuda_table_move(FudaTable *table,
                           FudaHandle card,
                           int32_t zone,
                           int32_t seat,
                           const FudaMove *how);

// Moves the top card of one zone to another. `card` gets its handle, or 0 if there was none, and
// may be null.
FudaStatus fuda_table_draw(FudaTable *table,
                           int32_t from_zone,
                           int32_t from_seat,
                           int32_t to_zone,
                           int32_t to_seat,
                           FudaHandle *card);

// Turns a card face up or face down.
FudaStatus fuda_table_turn(FudaTable *table, FudaHandle card, int32_t face_up);

// Lets some seats see a card until it moves. `seats` has a bit for each, or is `FUDA_NONE` for all.
FudaStatus fuda_table_show(FudaTable *table, FudaHandle card, int32_t seats);

// Gives a card another face.
FudaStatus fuda_table_set_face(FudaTable *table, FudaHandle card, int32_t face);

// Shuffles a zone, which gives its cards new all-seeing handles.
FudaStatus fuda_table_shuffle(FudaTable *table, int32_t zone, int32_t seat);

// A number from 0 to `bound - 1`, from the game's generator.
FudaStatus fuda_table_random(FudaTable *table, int32_t bound, int32_t *number);

// Says the message of this key, with its arguments as words. `seats` has a bit for each seat that
// hears it, or is `FUDA_NONE` for all.
FudaStatus fuda_table_say(FudaTable *table,
                          const char *message,
                          const int32_t *words,
                          size_t count,
                          int32_t seats);

// Pushes the rule card of this key, with its arguments as words. It runs after the running one
// ends; the last one pushed runs first.
FudaStatus fuda_table_push(FudaTable *table,
                           const char *rule,
                           const int32_t *words,
                           size_t count);

// Sets a seat's score.
FudaStatus fuda_table_set_score(FudaTable *table, int32_t seat, int32_t score);

// Ends the game. `winners` has a bit for each seat that wins, or is `FUDA_NONE` for those with
// the highest score.
FudaStatus fuda_table_finish(FudaTable *table, int32_t winners);

// Tells about the effect with this ID.
FudaStatus fuda_rules_effect(const FudaRules *rules,
                             int32_t effect,
                             FudaEffectInfo *info);

// Lists the IDs of a face's effects.
FudaStatus fuda_rules_effects(const FudaRules *rules,
                              int32_t face,
                              int32_t *effects,
                              size_t capacity,
                              size_t *count);

// Lists what has happened lately, oldest first. In a game with no chain, this list and those of
// `fuda_view_chain` are empty.
FudaStatus fuda_view_happenings(const FudaView *view,
                                FudaHappening *happenings,
                                size_t capacity,
                                size_t *count);

// Lists the links, the triggers or the lasting effects: `part` is a `FudaChainPart`.
FudaStatus fuda_view_chain(const FudaView *view,
                           int32_t part,
                           FudaLink *links,
                           size_t capacity,
                           size_t *count);

// Lists the targets, other than those that have left their zones, of the item at `index` in the
// list that `fuda_view_chain` gives.
FudaStatus fuda_view_targets(const FudaView *view,
                             int32_t part,
                             int32_t index,
                             FudaCard *cards,
                             size_t capacity,
                             size_t *count);

// Whether the link that started to resolve last is part of an endless mandatory loop.
FudaStatus fuda_view_is_looping(const FudaView *view, int32_t *is_looping);

// Why the view's seat cannot use a card now. If the game gives a reason, this is
// `FUDA_ERROR_REFUSED` and fills `refusal`, which may be null.
FudaStatus fuda_view_why(const FudaView *view, FudaHandle card, FudaRefusal *refusal);

// Writes something other than a move into the open moment; a move with a cause writes itself.
// `card` may be 0 and `seat` may be `FUDA_NONE`. In a game with no chain, this and the functions
// down to `fuda_table_end_lasting` give `FUDA_ERROR_OUT_OF_TURN`.
FudaStatus fuda_table_note(FudaTable *table,
                           int32_t cause,
                           FudaHandle card,
                           int32_t seat,
                           int32_t amount);

// "Then": closes the open moment, so that what follows happens later.
FudaStatus fuda_table_next_moment(FudaTable *table);

// Closes the open moment, and judges which of the waiting triggers have missed the timing.
FudaStatus fuda_table_gather_triggers(FudaTable *table);

// Makes a link of a waiting trigger that has not missed the timing. Triggers and links go by their
// positions in the lists of the table's view. `link` gets the new one's, and may be null.
FudaStatus fuda_table_take_trigger(FudaTable *table, int32_t trigger, int32_t *link);

// Drops the triggers that still wait. Those that have missed the timing stay, to explain it.
FudaStatus fuda_table_drop_triggers(FudaTable *table);

// Starts a moment, in which to pay the cost, and adds a link, which every view sees. `link` gets
// its position, and may be null.
FudaStatus fuda_table_add_link(FudaTable *table,
                               int32_t effect,
                               FudaHandle card,
                               int32_t seat,
                               int32_t *link);

// Adds to a link's targets. One that leaves its zone stops being a target.
FudaStatus fuda_table_add_targets(FudaTable *table,
                                  int32_t link,
                                  const FudaHandle *cards,
                                  size_t count);

// Marks a link as negated. `negation` is a `FudaNegation` other than none.
FudaStatus fuda_table_negate(FudaTable *table, int32_t link, int32_t negation);

// Starts to resolve the last link, in a new moment. `goes_on` gets 0 if that shows an endless
// mandatory loop, and the game has ended in a draw.
FudaStatus fuda_table_start_resolving(FudaTable *table, int32_t *goes_on);

// Takes a link off the chain, as when it has resolved.
FudaStatus fuda_table_remove_link(FudaTable *table, int32_t link);

// Puts an effect in force on `count` cards, which may be none. It ends when all of them have left
// their zones, at `fuda_table_end_lasting` of `until`, or if that is `FUDA_NONE` when its source
// leaves. While it lasts, an effect that is a trigger works wherever its source is.
FudaStatus fuda_table_add_lasting(FudaTable *table,
                                  int32_t effect,
                                  FudaHandle source,
                                  const FudaHandle *cards,
                                  size_t count,
                                  int32_t value,
                                  int32_t until);

// Ends the lasting effects that last until `time`.
FudaStatus fuda_table_end_lasting(FudaTable *table, int32_t time);

// Writes the pack of a definition, which `fuda_rules_load` then checks. It needs no compiler.
FudaStatus fuda_define(const FudaDefinition *definition,
                       uint8_t *pack,
                       size_t capacity,
                       size_t *size,
                       FudaError *error);

// Seeds a generator from 32 bytes.
FudaStatus fuda_rng_seed(FudaRng *rng, const uint8_t *seed);

// Seeds a generator from a number, which becomes the first 8 of the 32 bytes.
FudaStatus fuda_rng_seed_number(FudaRng *rng, uint64_t number);

// How many bytes of memory a bot needs in this game. `name` is `default`, `random`, `search`,
// `search:N` for a budget of N imagined games, or the key of another `FUDA_KIND_BOT`. A bot makes
// do with as few as `least`, which may be null, and then plays differently: see
// `fuda_bot_take_unsearched`.
FudaStatus fuda_bot_size(const FudaGame *game,
                         const char *name,
                         size_t *size,
                         size_t *least);

// Makes a bot for this game and others of its setup. `name` and `memory` are as `fuda_bot_size`
// says. Do not seed it with the game's own seed.
FudaStatus fuda_bot_new(const FudaGame *game,
                        const char *name,
                        uint64_t seed,
                        void *memory,
                        size_t memory_size,
                        FudaBot **bot,
                        FudaError *error);

// Thinks about a seat's prompt for at most `fuel` imagined decisions, or to the end if that is
// `UINT32_MAX`. Until it has finished, the answer's kind is `FUDA_ANSWER_NONE`: call it again next
// frame. The answer does not depend on how the work was cut up, and is yours to give, or to show
// as a hint. To think on another thread, give it a copy of the game.
FudaStatus fuda_bot_think(FudaBot *bot,
                          const FudaGame *game,
                          int32_t seat,
                          uint32_t fuel,
                          FudaAnswer *answer,
                          FudaError *error);

// Has the next `fuda_bot_think` end the thought in progress with its best answer so far. With no
// thought in progress it does nothing.
FudaStatus fuda_bot_hurry(FudaBot *bot);

// Gives `FUDA_ERROR_FAULT`, once, if a `bot` block or an imagined game has faulted since the last
// call. The bot has answered legally all the same.
FudaStatus fuda_bot_take_fault(FudaBot *bot, FudaError *error);

// How often since the last call a search has answered without searching, as it found no game to
// imagine: the game had no history, or the bot had too little memory or time. It then answered by
// the bot that plays its playouts, or at random.
FudaStatus fuda_bot_take_unsearched(FudaBot *bot, uint32_t *times);

// Makes a deck with `copies[i]` of each of the `count` `cards[i]`. If `copies` is null, it has
// one of each. `memory` is `FUDA_DECK_BYTES` long.
FudaStatus fuda_deck_new(const int32_t *cards,
                         const uint32_t *copies,
                         size_t count,
                         void *memory,
                         size_t memory_size,
                         FudaDeck **deck);

// Makes a deck of `packs` packs of playing cards, each of 52 cards and `jokers` jokers. They are
// numbered as for `fuda_poker_value`.
FudaStatus fuda_deck_new_playing_cards(int32_t packs,
                                       int32_t jokers,
                                       void *memory,
                                       size_t memory_size,
                                       FudaDeck **deck);

// How many cards are left.
FudaStatus fuda_deck_count(const FudaDeck *deck, size_t *count);

// Draws `count` cards, each with the same chance. If fewer are left, it draws none and gives
// `FUDA_ERROR_OUT_OF_RANGE`.
FudaStatus fuda_deck_draw(FudaDeck *deck, FudaRng *rng, int32_t *cards, size_t count);

// The value of the best five of up to `FUDA_MAX_CARDS` playing cards; the higher value wins.
//
// Card `n` below 52 has the suit `n % 4` (spades, hearts, diamonds, clubs) and the rank
// `n / 4 + 1` (1 is the ace). `FUDA_JOKER` is wild. `value >> 20` is the kind of hand: high card
// (0), pair, two pair, three of a kind, straight, flush, full house, four of a kind, straight
// flush, five of a kind (9).
FudaStatus fuda_poker_value(const int32_t *cards, size_t count, int32_t *value);

// Writes the name of the best hand among some cards, in English: `pair of kings`.
FudaStatus fuda_poker_name(const int32_t *cards,
                           size_t count,
                           char *buffer,
                           size_t capacity,
                           size_t *length);

// Lists the cards, five at most, that make the best hand, most significant first.
FudaStatus fuda_poker_best_five(const int32_t *cards,
                                size_t card_count,
                                int32_t *best,
                                size_t capacity,
                                size_t *count);

// Compiles a game's sources and writes its pack; a megabyte holds nearly any. `listener` may be
// null. It allocates, and is the only function that reads files, but keeps nothing. A library
// that was built without the compiler gives `FUDA_ERROR_UNSUPPORTED`.
FudaStatus fuda_compile(const FudaSource *sources,
                        size_t source_count,
                        FudaDiagnosticListener listener,
                        void *user,
                        uint8_t *pack,
                        size_t capacity,
                        size_t *size,
                        FudaError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FUDA_H */
