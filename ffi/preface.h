// fuda: a rules engine for card games. This header is generated from the crate in ffi/.
//
// A game is written in the rule language and compiled to a *pack* (`fuda build`, or
// `fuda_add_game` in CMake). Your program owns the loop and the memory: the library never blocks,
// reads a clock or allocates, and keeps nothing of its own.
//
//
// A FIRST PROGRAM
//
// Load the rules, settle a setup, and start a game, each in memory that you lend:
//
//     static uint64_t rules_memory[FUDA_RULES_BYTES / 8], setup_memory[FUDA_SETUP_BYTES / 8];
//     static uint64_t game_memory[4096]; // fuda_setup_game_size tells what it takes
//     FudaRules *rules;
//     FudaSetup *setup;
//     FudaGame *game;
//     FudaError error;
//     if (fuda_rules_load(pack, pack_size, rules_memory, sizeof rules_memory, &rules, &error))
//         return puts(error.message);
//     fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup);
//     if (fuda_game_new(setup, game_memory, sizeof game_memory, &game, &error))
//         return puts(error.message);
//
// Read the game through one seat's *view*, which shows nothing that the seat may not know:
//
//     FudaView me;
//     fuda_game_view(game, 0, &me);
//
// Then advance it. It stops at each event, for you to show, and at each question:
//
//     FudaRng rng;
//     FudaStep step;
//     fuda_rng_seed_number(&rng, 1);
//     do {
//         if (fuda_game_advance(game, 10000, &step, &error))
//             return puts(error.message);
//         if (step.kind == FUDA_STEP_EVENT) {
//             FudaEvent event;
//             char line[200];
//             fuda_view_event(&me, &event);
//             if (event.kind == FUDA_EVENT_SAID) {
//                 fuda_value_text(&event.value, 0, line, sizeof line, NULL);
//                 puts(line);
//             }
//         } else if (step.kind == FUDA_STEP_ASK) {
//             fuda_game_answer_randomly(game, step.seat, &rng, NULL);
//         }
//     } while (step.kind != FUDA_STEP_OVER);
//
// For a person, show `fuda_view_prompt` and pass their choice to `fuda_game_answer`. A prompt lists
// what may be answered, so an interface needs to know nothing of the rules.
//
//
// THE PARTS, IN THE ORDER OF THIS FILE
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
// Ownership. Everything is yours. Memory that you lend (`memory`, `memory_size`) is aligned
// as `malloc` and arrays of `uint64_t` are, and need not be cleared. Do not move it, change
// it or lend it again while its object is in use; afterwards, just reuse or free it. A pack outlives
// its rules, and the memory of rules outlives their setups and games. Nothing else that you pass is
// kept, except a body and its user pointer. Once memory holds a new object, drop the pointers, views
// and values of the old one: the library may take them for the new one's.
//
// Threads. Once their bodies are bound, rules may be shared by any number of threads. Every other
// object, with its views and values, is for one thread at a time, even to read.
//
// Text is UTF-8. It goes into your buffer (`buffer`, `capacity`, `length`) as with `snprintf`: it
// always ends in a zero byte, and `length`, which may be null, gets the full length without that
// byte. If it does not fit, it is cut between characters and the call gives
// `FUDA_ERROR_SHORT_BUFFER`. A null buffer with a capacity of 0 only measures. Lists (`capacity`,
// `count`) and bytes (`capacity`, `size`) work alike, with no zero at the end; bytes that do not fit
// are not written at all.
//
// Numbers. Seats count from 0, and a set of seats has a bit for each. Booleans are 0 or 1. Zones,
// faces and languages go by IDs, which `fuda_rules_find` gives for their keys; language 0 is the
// pack's first.
//
// Growth. Later releases add functions, values of enums and meanings of `reserved` fields, and never
// change the size of a struct or the number of a constant. Start the structs that you fill in from
// zeros, and be ready for kinds that you do not know. The memory that a game or a bot needs may
// change, so ask for its size, or leave room to spare.

