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

