// Made from the Rust types: web/types.sh >web/client/types.d.ts

export type Any =
  | Message
  | Description
  | Opened
  | Progress
  | Deck
  | Site
  | Notice
  | RelayProgress
  | RelayCall
  | Command
  | Request
  | Call
  | DeckCall;
/**
 * One message to one seat. Its `seat` says whose stream it is in, and is null in a spectator's.
 */
export type Message =
  | {
      catalog: Catalog;
      /**
       * The game's key.
       */
      game: string;
      /**
       * What the messages call each seat.
       */
      names: string[];
      /**
       * For each seat, `human` or the name of its bot.
       */
      players: string[];
      /**
       * The protocol's version.
       */
      protocol: number;
      seat: number | null;
      /**
       * How many seats there are.
       */
      seats: number;
      type: "start";
      /**
       * The table as the stream opens, which for a new game is before the deal.
       */
      view: View;
    }
  | {
      event: Event;
      seat: number | null;
      type: "event";
    }
  | {
      seat: number | null;
      /**
       * Milliseconds until a bot answers for the people who are asked, if any are and there
       * is a limit.
       */
      time_left?: number | null;
      type: "view";
      view: View;
    }
  | {
      /**
       * An answer that gives this number is never taken for the answer to a later ask.
       */
      ask: number;
      prompt: Prompt;
      seat: number | null;
      /**
       * Milliseconds until a bot answers for the seat, if there is a limit.
       */
      time_left?: number | null;
      type: "ask";
      view: View;
    }
  | {
      /**
       * Why, in words for the player.
       */
      message: string;
      seat: number | null;
      type: "refused";
    }
  | {
      answer: Answer;
      seat: number | null;
      /**
       * That answer in words.
       */
      text: string;
      type: "hint";
      /**
       * Whether a search found no game to imagine, so that this is only a guess.
       */
      unsearched?: boolean;
    }
  | {
      card: number;
      /**
       * Null if it can.
       */
      reason: string | null;
      seat: number | null;
      type: "why";
    }
  | {
      seat: number | null;
      /**
       * That, in words.
       */
      text: string;
      type: "undone";
    }
  | {
      /**
       * That answer in words, if it was this seat's own.
       */
      answer: string | null;
      /**
       * Who gave the last of them. Null at step 0, the deal.
       */
      by: number | null;
      /**
       * What followed from it.
       */
      events: Event[];
      /**
       * How the game ended, if it did at this step.
       */
      outcome: Outcome | null;
      seat: number | null;
      /**
       * How many answers had been given.
       */
      step: number;
      /**
       * How many have been given by now, which is the last step.
       */
      steps: number;
      type: "step";
      /**
       * The table after those events.
       */
      view: View;
    }
  | {
      /**
       * How many answers were given.
       */
      decisions: number;
      /**
       * The game's hash, as 16 hexadecimal digits.
       */
      hash: string;
      /**
       * Each seat's score.
       */
      scores: number[];
      seat: number | null;
      /**
       * The verdict in words.
       */
      text: string;
      type: "over";
      view: View;
      /**
       * The seats that won. There may be none.
       */
      winners: number[];
    }
  | {
      type: "fault";
    }
  | {
      /**
       * The line of a `print`.
       */
      printed?: string | null;
      /**
       * The rule cards that are running, innermost first.
       */
      running: string[];
      seat: number | null;
      /**
       * Those that wait, top first.
       */
      stack: string[];
      type: "trace";
    };
/**
 * The value of an entry, an attribute or an option. The catalog has the words for its key.
 */
export type Fact = {
  /**
   * Which it is.
   */
  key: string;
  /**
   * Whose it is, if each seat has one.
   */
  seat?: number | null;
  /**
   * Whether a table should show it.
   */
  shown?: boolean;
  /**
   * It in the stream's language.
   */
  text: string;
} & Fact1;
export type Fact1 =
  | {
      kind: "none";
    }
  | {
      kind: "int";
      value: number;
    }
  | {
      kind: "bool";
      value: boolean;
    }
  | {
      kind: "seat";
      value: number;
    }
  | {
      kind: "seats";
      value: number[];
    }
  | {
      kind: "card";
      value: Card;
    }
  | {
      kind: "cards";
      value: Card[];
    }
  | {
      kind: "face";
      value: string;
    }
  | {
      kind: "place";
      value: Place;
    }
  | {
      kind: "rule";
      value: string;
    }
  | {
      kind: "enum";
      value: {
        /**
         * Its position.
         */
        index: number;
        /**
         * Its name in the source.
         */
        key: string;
      };
    }
  | {
      kind: "record";
      value: Field[];
    }
  | {
      kind: "list";
      value: Value[];
    }
  | {
      kind: "map";
      value: [Value, Value][];
    }
  | {
      kind: "text";
      value: Text;
    };
/**
 * A value with its type, and as people read it.
 */
export type Value = {
  /**
   * It in the stream's language.
   */
  text: string;
} & Value1;
export type Value1 =
  | {
      kind: "none";
    }
  | {
      kind: "int";
      value: number;
    }
  | {
      kind: "bool";
      value: boolean;
    }
  | {
      kind: "seat";
      value: number;
    }
  | {
      kind: "seats";
      value: number[];
    }
  | {
      kind: "card";
      value: Card;
    }
  | {
      kind: "cards";
      value: Card[];
    }
  | {
      kind: "face";
      value: string;
    }
  | {
      kind: "place";
      value: Place;
    }
  | {
      kind: "rule";
      value: string;
    }
  | {
      kind: "enum";
      value: {
        /**
         * Its position.
         */
        index: number;
        /**
         * Its name in the source.
         */
        key: string;
      };
    }
  | {
      kind: "record";
      value: Field[];
    }
  | {
      kind: "list";
      value: Value[];
    }
  | {
      kind: "map";
      value: [Value, Value][];
    }
  | {
      kind: "text";
      value: Text;
    };
/**
 * A piece of a message.
 */
export type Part = string | number;
/**
 * What kind of playing card a face is.
 */
export type Suit = "spades" | "hearts" | "diamonds" | "clubs" | "joker";
/**
 * How the cards of a zone lie.
 */
export type Layout = "deck" | "hand" | "row" | "grid" | "pile";
/**
 * How much of a link has been negated.
 */
export type Negation = "activation" | "effect";
/**
 * How a place is drawn.
 */
export type Drawing = "empty" | "count" | "top" | "spread" | "grid";
/**
 * One thing to animate.
 *
 * To follow a card, take it out of its place by the handle that it had, and put it in at
 * `position`, or else after the last back. Then replace any places that are `relisted`. Rules
 * can also change the table with no event, so draw each view as it comes.
 */
export type Event = {
  /**
   * The chain as it is now, if its links or its triggers have changed.
   */
  chain?: Chain | null;
  /**
   * The handle that it ends, if it ends one.
   */
  lapse?: Lapse | null;
  /**
   * Its line in a log, if it needs one: the game's own words, or a card's move that those leave
   * out. Cards that went the same way share one line, which the first of their events has.
   */
  news?: string | null;
  /**
   * Where its card was among its place's `cards`, from 0, if the seat may know.
   */
  old_position?: number | null;
  /**
   * Where it is now, likewise.
   */
  position?: number | null;
  /**
   * Places whose other cards have changed their order or their handles, as they are now.
   */
  relisted?: Contents[];
  /**
   * The same line in parts, with its cards as values, if it tells of cards.
   */
  report?: Text | null;
} & Event1;
export type Event1 =
  | {
      card: Card;
      kind: "added";
      place: Place;
    }
  | {
      card: Card;
      /**
       * Why, as the game tells it.
       */
      cause: {
        [k: string]: unknown;
      };
      /**
       * The same with its type, unless it is null.
       */
      cause_value?: Value | null;
      /**
       * Where it was.
       */
      from: Place;
      kind: "moved";
      place: Place;
    }
  | {
      card: Card;
      kind: "turned";
      place: Place;
    }
  | {
      card: Card;
      kind: "shown";
      place: Place;
    }
  | {
      card: Card;
      kind: "changed";
      place: Place;
    }
  | {
      card: Card;
      kind: "destroyed";
      place: Place;
    }
  | {
      kind: "shuffled";
      place: Place;
    }
  | {
      kind: "said";
      message: Text;
    }
  | {
      entry: Fact;
      /**
       * The card that has it, if it is a card's.
       */
      handle?: number | null;
      kind: "entry";
    }
  | {
      kind: "score";
      score: number;
      seat: number;
    }
  | {
      kind: "resigned";
      seat: number;
    }
  | {
      kind: "timed_out";
      seat: number;
    };
/**
 * A question to one seat, with every answer that it takes.
 */
export type Prompt = {
  /**
   * Whether there is only one answer, and the seat is asked so that the others cannot tell.
   */
  formality?: boolean;
  /**
   * The positions in `choices` in the order in which to list them, which follows the seat's
   * hand. It is left out if that is their own order.
   */
  order?: number[];
  /**
   * The question, if the game words it.
   */
  question: Text | null;
} & Prompt1;
export type Prompt1 =
  | {
      cards: Card[];
      kind: "cards";
      max: number;
      min: number;
    }
  | {
      cards: Card[];
      kind: "order";
    }
  | {
      kind: "number";
      max: number;
      min: number;
    }
  | {
      choices: Choice[];
      kind: "choice";
    }
  | {
      choices: Choice[];
      kind: "combination";
    };
/**
 * What a seat says to a prompt.
 */
export type Answer =
  | {
      choice: number;
      number: number;
    }
  | {
      cards: number[];
    }
  | {
      number: number;
    };
export type AttributeStyle = "big" | "hidden";
export type EntryStyle = "chips" | "badge" | "big" | "turned" | "hidden";
/**
 * The table's outline, if its cloth is not to fill the screen.
 */
export type Shape = "oval";
export type ZoneStyle = "fan" | "row" | "column" | "stack" | "grid" | "trick";
/**
 * What a room says to a client, besides the session's messages.
 */
export type Notice =
  | (RoomState & {
      type: "room";
    })
  | {
      /**
       * The number of the ask that it answered.
       */
      ask: number;
      type: "stored";
    }
  | {
      /**
       * Its record, with the pack, and the proof of a fair deal.
       */
      record: string;
      type: "record";
    }
  | (RoomError & {
      type: "error";
    })
  | {
      type: "pong";
    };
/**
 * Who runs a room's rules.
 */
export type Kind = "hosted" | "relayed";
/**
 * How far a room has got.
 */
export type Phase = "lobby" | "playing" | "over";
/**
 * A kind of refusal.
 */
export type Code =
  | (
      | "unreadable"
      | "wrong_version"
      | "no_such_room"
      | "no_such_game"
      | "bad_plan"
      | "bad_name"
      | "name_taken"
      | "seat_taken"
      | "room_full"
      | "not_host"
      | "not_seated"
      | "wrong_phase"
      | "too_large"
      | "too_fast"
      | "too_many_rooms"
      | "too_many_clients"
    )
  | "too_long"
  | "not_stored"
  | "unavailable"
  | "replaced"
  | "bad_pack"
  | "wrong_leader";
/**
 * What a page asks of its [`Relay`]. Each call gives [`RelayProgress`].
 */
export type RelayCall =
  | {
      open: {
        /**
         * Drawn at random.
         */
        device: number;
        /**
         * The tag of the player's language.
         */
        language: string;
        /**
         * In Base64, from whoever creates the room.
         */
        pack?: string | null;
      };
    }
  | {
      step: {
        /**
         * The socket's messages.
         */
        from_server?: string[];
        /**
         * The player's commands and requests, but for `create` and `join`.
         */
        from_user?: string[];
        /**
         * Milliseconds from any fixed moment.
         */
        now: number;
      };
    };
/**
 * What a client says to a room, besides the session's requests.
 */
export type Command =
  | (Create & {
      type: "create";
    })
  | (Hello & {
      type: "join";
    })
  | {
      /**
       * 32 to 64 random hexadecimal digits in lower case, which go into the seed. Draw them
       * after the room's `commitment` has come.
       */
      entropy: string;
      /**
       * Up to 32 characters on one line. With none, the seat is "Player 2".
       */
      name?: string;
      /**
       * Which seat, if not the first that is open.
       */
      seat?: number | null;
      type: "sit";
    }
  | {
      type: "stand";
    }
  | {
      /**
       * The whole of the new plan.
       */
      plan: Plan;
      type: "plan";
    }
  | {
      type: "start";
    }
  | {
      type: "decline";
    }
  | {
      /**
       * As for `sit`.
       */
      entropy: string;
      type: "rematch";
    }
  | {
      type: "ping";
    };
/**
 * What a page asks of an [`Engine`]. A pack or a save is in Base64.
 */
export type Call =
  | {
      describe: {
        language: string;
        pack: string;
        settings: Settings;
      };
    }
  | {
      start: {
        names: string[];
        pack: string;
        players: string[];
        settings: Settings;
      };
    }
  | {
      resume: {
        /**
         * Plays as many of its answers as are legal under `pack`, whatever pack it holds.
         */
        follow: boolean;
        /**
         * For a save that holds none.
         */
        pack?: string | null;
        save: string;
      };
    }
  | {
      watch: {
        language: string;
        seat?: number | null;
        session: number;
      };
    }
  | {
      request: {
        request: Request;
        seat?: number | null;
        session: number;
      };
    }
  | {
      run: {
        fuel: number;
        session: number;
        taken?: number | null;
      };
    }
  | {
      save: {
        session: number;
      };
    }
  | {
      close: {
        session: number;
      };
    };
/**
 * What a page asks about the deck list in `text`.
 */
export type DeckCall =
  | {
      read: {
        text: string;
      };
    }
  | {
      draw: {
        hand: number;
        seed: string;
        text: string;
      };
    }
  | {
      odds: {
        most: number;
        text: string;
        want: string;
      };
    }
  | {
      bring: {
        pack: string;
        seat: number;
        settings: Settings;
        text: string;
      };
    };

/**
 * All that the keys in later messages stand for, in the stream's language.
 */
export interface Catalog {
  /**
   * What faces have, such as a rank.
   */
  attributes: Label[];
  /**
   * The bots that can give a hint.
   */
  bots: BotInfo[];
  /**
   * The entries of the dictionary.
   */
  entries: Label[];
  /**
   * Every kind of card.
   */
  faces: FaceInfo[];
  /**
   * The game's key, title and help.
   */
  game: Label;
  /**
   * The tag of the stream's language, such as `en`.
   */
  language: string;
  /**
   * The modules that are on, in order of priority.
   */
  modules: Label[];
  /**
   * The options, with their values in this game.
   */
  options: OptionInfo[];
  /**
   * The tag of their language. It is not `language` for a reader of one that the game lacks.
   */
  phrase_language: string;
  /**
   * The engine's own phrases by their keys, as the game words them.
   */
  phrases: {
    [k: string]: string;
  };
  /**
   * Whether the game declares hidden hands or entries, so that people who share a screen must
   * take turns at it.
   */
  secrets: boolean;
  /**
   * The zones.
   */
  zones: ZoneInfo[];
}
/**
 * A key, and what people are shown for it.
 */
export interface Label {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  /**
   * What messages call it.
   */
  key: string;
  /**
   * Its name, or else its key.
   */
  name: string;
}
/**
 * A computer player.
 */
export interface BotInfo {
  /**
   * What requests call it.
   */
  key: string;
  /**
   * What people are shown.
   */
  name: string;
  /**
   * Whether it is the game's usual one.
   */
  usual?: boolean;
}
/**
 * A kind of card.
 */
export interface FaceInfo {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * Those of its attributes that are not none.
   */
  attributes?: Fact[];
  /**
   * Its colour as `#rrggbb`, if it has one.
   */
  color?: string | null;
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  /**
   * What messages call it.
   */
  key: string;
  /**
   * Its name, or else its key.
   */
  name: string;
  /**
   * Its number, if it is of a numbered family.
   */
  number?: number | null;
  /**
   * From 1 for an ace to 13 for a king, if it is a playing card that has a rank.
   */
  rank?: number | null;
  /**
   * Its suit, if it is a playing card.
   */
  suit?: Suit | null;
}
/**
 * A card, as far as one seat can see it.
 */
export interface Card {
  /**
   * Its entries that the seat may read, by key.
   */
  entries?: {
    [k: string]: unknown;
  };
  /**
   * The key of its face, if that can be seen now. This is what to draw.
   */
  face: string | null;
  /**
   * Whether it is face up.
   */
  face_up: boolean;
  /**
   * The same with their types and words, but for those that are none, false or the number 0.
   */
  facts?: Fact[];
  /**
   * How this seat points at it.
   */
  handle: number;
  /**
   * Where it lies, for a card in a value. Such a card comes without its entries.
   */
  place?: Place | null;
  /**
   * The key of its face, if the seat has seen that and has followed the card since.
   */
  remembered: string | null;
}
/**
 * Where cards lie: a shared zone, or one seat's part of a zone that each seat has.
 */
export interface Place {
  /**
   * Whose it is; null for a shared zone.
   */
  seat: number | null;
  /**
   * The zone's key.
   */
  zone: string;
}
/**
 * One of a record's fields.
 */
export interface Field {
  /**
   * Its name in the source.
   */
  key: string;
  /**
   * Its value.
   */
  value: Value;
}
/**
 * Something that the game says, asks or offers.
 */
export interface Text {
  /**
   * Its arguments.
   */
  arguments: unknown[];
  /**
   * Which message it is.
   */
  key: string;
  /**
   * Its pieces in order, for a client that draws cards and seats in its own way. They are left
   * out if it is only words.
   */
  parts?: Part[];
  /**
   * The whole of it, in the stream's language.
   */
  text: string;
  /**
   * The same with their types and words.
   */
  values?: Value[];
}
/**
 * A choice that was made before the game started.
 */
export interface OptionInfo {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  /**
   * What messages call it.
   */
  key: string;
  /**
   * Its name, or else its key.
   */
  name: string;
  /**
   * What was chosen.
   */
  value: Value;
}
/**
 * An ordered place for cards.
 */
export interface ZoneInfo {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * The most cards that it holds, if it has a limit.
   */
  capacity: number | null;
  /**
   * Whether cards arrive face up.
   */
  face_up: boolean;
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  /**
   * What messages call it.
   */
  key: string;
  /**
   * How its cards lie.
   */
  layout: Layout;
  /**
   * Its name, or else its key.
   */
  name: string;
  /**
   * Whether the seat that has it sees its face-down cards.
   */
  owner_sees: boolean;
  /**
   * Whether each seat has its own.
   */
  per_seat: boolean;
}
/**
 * All that one seat can see of a game.
 */
export interface View {
  /**
   * The chain, if the game has one.
   */
  chain?: Chain | null;
  /**
   * The global entries that the seat may read, by key.
   */
  entries: {
    [k: string]: unknown;
  };
  /**
   * Both of those with their types and words, in the game's own order.
   */
  facts: Fact[];
  /**
   * The positions in `places` of those that a table should show, from far to near: the other
   * seats' in turn order, the shared ones, and the seat's own.
   */
  order: number[];
  /**
   * Every place, in the order of the zones.
   */
  places: Contents[];
  /**
   * The seats that have resigned.
   */
  resigned?: number[];
  /**
   * Each seat's score so far.
   */
  scores: number[];
  /**
   * The same for each seat's entries.
   */
  seats: {
    [k: string]: unknown;
  }[];
  /**
   * The seats that have been asked and have not answered.
   */
  waiting: number[];
}
/**
 * The chain, and what waits to join it.
 */
export interface Chain {
  /**
   * What has happened lately, oldest first.
   */
  happenings: Happening[];
  /**
   * The lasting effects that are in force.
   */
  lasting: Link[];
  /**
   * The links, from the first, which resolves last.
   */
  links: Link[];
  /**
   * The triggers that wait, and those that have missed the timing.
   */
  triggers: Link[];
}
/**
 * Something that effects can answer.
 */
export interface Happening {
  /**
   * The game's own number, such as damage.
   */
  amount: number;
  /**
   * The card whose link did it.
   */
  by: number | null;
  /**
   * Its card, unless the seat has lost track of that.
   */
  card: number | null;
  /**
   * What happened, as one of the game's causes.
   */
  cause: Value;
  /**
   * The face that the card had, if the seat knew it.
   */
  face: string | null;
  /**
   * Where the card lay before.
   */
  from: Place | null;
  /**
   * 0 for the last moment. Those that agree were simultaneous.
   */
  moments_ago: number;
  /**
   * The seat that it happened to.
   */
  seat: number | null;
  /**
   * Where it lay after.
   */
  to: Place | null;
  /**
   * Whether the card was face up before.
   */
  was_face_up: boolean;
}
/**
 * A link of the chain, a trigger or a lasting effect.
 */
export interface Link {
  /**
   * Its source, unless the seat has lost track of that.
   */
  card: number | null;
  /**
   * Its effect's key, unless the game's rules made it.
   */
  effect: string | null;
  /**
   * The face that its source had.
   */
  face: string | null;
  /**
   * What it answers. If it has missed the timing, what happened last instead.
   */
  happening?: Happening | null;
  /**
   * Whether its source has left its zone since.
   */
  has_left?: boolean;
  /**
   * The game's number for what kind of thing it is.
   */
  kind: number;
  /**
   * Whether it is a trigger that has missed the timing.
   */
  missed: boolean;
  /**
   * Whether it has been negated.
   */
  negated: boolean;
  /**
   * How much of it.
   */
  negation?: Negation | null;
  /**
   * Whether it has started to resolve.
   */
  resolving?: boolean;
  /**
   * Whose it is.
   */
  seat: number;
  /**
   * Its speed, or 0 for a lasting effect.
   */
  speed: number;
  /**
   * Whether it was given targets.
   */
  targeted?: boolean;
  /**
   * Those of its targets that have not left their zones.
   */
  targets: number[];
  /**
   * What the game calls that effect, if it has words for it.
   */
  text?: string | null;
  /**
   * For a lasting effect, the game's number for when it ends.
   */
  until: number | null;
  /**
   * The game's own number.
   */
  value: number;
}
/**
 * A place and what lies there.
 */
export interface Contents {
  /**
   * From the bottom up, or sorted if the zone says so. A hidden hand has backs, which all look
   * alike.
   */
  cards: Card[];
  /**
   * How to draw it now.
   */
  drawing: Drawing;
  /**
   * What people call it, such as "Ann's hand".
   */
  name: string;
  /**
   * Whose it is; null for a shared zone.
   */
  seat: number | null;
  /**
   * Faces that the seat knows to be among those backs.
   */
  somewhere?: string[];
  /**
   * The zone's key.
   */
  zone: string;
}
/**
 * The end of a handle, as a card goes into a hidden hand or comes out of one.
 */
export interface Lapse {
  /**
   * What it calls it now.
   */
  new: number;
  /**
   * What the seat called the card before the event.
   */
  old: number;
}
/**
 * One thing that a prompt offers.
 */
export interface Choice {
  /**
   * What else a player may type for it: its text in the game's other languages, and any words
   * that its help puts in backquotes.
   */
  aliases?: string[];
  /**
   * Its arguments.
   */
  arguments: unknown[];
  /**
   * The game's longer account of it.
   */
  help?: string;
  /**
   * The number that takes it.
   */
  index: number;
  /**
   * Which message it is.
   */
  key: string;
  /**
   * The highest.
   */
  max?: number | null;
  /**
   * The lowest number that may go with it, if it takes one.
   */
  min?: number | null;
  /**
   * Its pieces in order, for a client that draws cards and seats in its own way. They are left
   * out if it is only words.
   */
  parts?: Part[];
  /**
   * The whole of it, in the stream's language.
   */
  text: string;
  /**
   * The same with their types and words.
   */
  values?: Value[];
}
/**
 * How a game ended.
 */
export interface Outcome {
  /**
   * Each seat's score.
   */
  scores: number[];
  /**
   * The verdict in words.
   */
  text: string;
  /**
   * The seats that won. There may be none.
   */
  winners: number[];
}
/**
 * What can be chosen for a game, and what some settings come to.
 */
export interface Description {
  bots: Label[];
  game: Label;
  max_seats: number;
  min_seats: number;
  /**
   * In the game's own order.
   */
  modules: Switch[];
  options: Dial[];
  /**
   * Who sits where unless the players say.
   */
  players: string[];
  /**
   * The keys of those that are on, in order of priority.
   */
  priority: string[];
  /**
   * Why the game cannot start with these settings, if it cannot.
   */
  problem: string | null;
  rule_sets: Switch[];
  seats: number;
  /**
   * Whether a seat can bring a deck list.
   */
  takes_deck: boolean;
}
/**
 * A rule set or a module.
 */
export interface Switch {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  /**
   * What messages call it.
   */
  key: string;
  /**
   * Its name, or else its key.
   */
  name: string;
  on: boolean;
}
/**
 * An option. A module's has the key `module.option`.
 */
export interface Dial {
  /**
   * Its names in the game's other languages, which a player may type too.
   */
  aliases?: string[];
  /**
   * Its longer description, such as a card's rules text.
   */
  help?: string;
  is_boolean: boolean;
  /**
   * What messages call it.
   */
  key: string;
  max: number;
  min: number;
  /**
   * Its name, or else its key.
   */
  name: string;
  value: number;
  /**
   * The names of an enum's values.
   */
  variants: string[];
}
/**
 * A session that has been opened.
 */
export interface Opened {
  /**
   * The game's key.
   */
  game: string;
  /**
   * The hash of its pack.
   */
  pack_hash: string;
  /**
   * For each seat, `human` or the name of its bot.
   */
  players: string[];
  /**
   * What later calls name it by.
   */
  session: number;
  /**
   * The settings that deal the same game, if any do.
   */
  settings: Settings | null;
}
/**
 * How a game is set up. What is left out is as the game has it.
 */
export interface Settings {
  /**
   * The cards of deck lists.
   */
  cards?: Copies[];
  /**
   * The modules that are on, in order of priority, in place of that rule set's.
   */
  modules?: string[] | null;
  /**
   * Options by their keys. A Boolean is 0 or 1, and an enum's value its position.
   */
  options?: {
    [k: string]: number;
  };
  /**
   * A rule set in place of the game's default, or "" for none.
   */
  rule_set?: string | null;
  /**
   * How many seats there are.
   */
  seats?: number | null;
  /**
   * The seed, as 64 hexadecimal digits.
   */
  seed?: string | null;
}
/**
 * Some copies of a card, and where they start.
 */
export interface Copies {
  /**
   * How many.
   */
  count: number;
  /**
   * The face's key.
   */
  face: string;
  /**
   * Whose it is; null for a shared zone.
   */
  seat: number | null;
  /**
   * The zone's key.
   */
  zone: string;
}
/**
 * What a session has done.
 */
export interface Progress {
  /**
   * Whether more fuel would do more.
   */
  busy: boolean;
  /**
   * What went wrong, if the game has stopped.
   */
  error: string | null;
  /**
   * Whether the game has ended.
   */
  over: boolean;
  /**
   * The new messages of each stream that has any.
   */
  streams: Stream[];
  /**
   * Changes whenever the save does.
   */
  version: string;
}
export interface Stream {
  messages: Message[];
  seat: number | null;
}
/**
 * A deck list as it was understood.
 */
export interface Deck {
  /**
   * The main deck first, and then any other sections that have cards.
   */
  sections: DeckSection[];
  warnings: string[];
}
export interface DeckSection {
  /**
   * Each card's name and count.
   */
  cards: [string, number][];
  heading: string;
}
/**
 * What `site.json` holds.
 */
export interface Site {
  /**
   * Whether it has the engine as WebAssembly.
   */
  engine: boolean;
  games: Listing[];
  /**
   * The tags of the languages that `phrases/` has.
   */
  languages: string[];
  /**
   * Null unless the page is to call its server. The path of the save to begin with.
   */
  opening: string | null;
  /**
   * Whether its server has rooms.
   */
  rooms: boolean;
}
/**
 * One of a site's games.
 */
export interface Listing {
  hints: Hints;
  key: string;
  /**
   * Its title and help for a reader of each of the site's languages.
   */
  labels: {
    [k: string]: Label;
  };
  max_seats: number;
  min_seats: number;
  /**
   * The path of its pack.
   */
  pack: string;
  pack_hash: string;
  /**
   * Paths by a face's key, or `back`.
   */
  pictures: {
    [k: string]: string;
  };
}
/**
 * All of a game's hints. A zone that they leave out is still drawn.
 */
export interface Hints {
  attributes: {
    [k: string]: AttributeHints;
  };
  /**
   * Rows of shared zones, from the top.
   */
  centre: string[][];
  entries: {
    [k: string]: EntryHints;
  };
  /**
   * The colour of the cloth, as `#rrggbb`.
   */
  felt: string | null;
  /**
   * Rows of each seat's zones, from the centre outwards.
   */
  seat: string[][];
  shape: Shape | null;
  zones: {
    [k: string]: ZoneHints;
  };
}
export interface AttributeHints {
  /**
   * For each of its values, the colour of the faces that have it and none of their own.
   */
  colors: {
    [k: string]: string;
  };
  style: AttributeStyle | null;
}
export interface EntryHints {
  style: EntryStyle | null;
}
export interface ZoneHints {
  /**
   * How many cards lie side by side in a grid.
   */
  columns: number | null;
  /**
   * Whether it takes no room while it has no cards.
   */
  hide_empty: boolean;
  /**
   * Empty places are drawn for this many cards.
   */
  slots: number | null;
  /**
   * Whether its cards are drawn small, as they matter little.
   */
  small: boolean;
  style: ZoneStyle | null;
}
/**
 * A room, as one client is shown it.
 */
export interface RoomState {
  /**
   * In a relayed room with no majority awake: it goes on when enough of these seats return.
   */
  awaits?: number[];
  /**
   * The SHA-256 of the server's part of the seed: for the game being played, or else the next.
   */
  commitment: string;
  /**
   * The game's key.
   */
  game: string;
  /**
   * The last part of its link.
   */
  id: string;
  /**
   * Whether this client may change the plan and start the game.
   */
  is_host: boolean;
  /**
   * Who runs the rules.
   */
  kind: Kind;
  /**
   * In a relayed room, the seat whose device runs the bots and the clock.
   */
  leader?: number | null;
  /**
   * What to send to others. A browser opens it as a page, and a program as a WebSocket.
   */
  link: string;
  /**
   * How far it has got.
   */
  phase: Phase;
  /**
   * What is played.
   */
  plan: Plan;
  /**
   * How many games have started.
   */
  round: number;
  /**
   * Who sits where.
   */
  seats: SeatState[];
  /**
   * How many clients have no seat.
   */
  spectators: number;
  /**
   * The undo that is being voted on.
   */
  undo: UndoVote | null;
  /**
   * This client's seat; null for a spectator.
   */
  you: number | null;
}
/**
 * What is to be played, and by whom.
 */
export interface Plan {
  /**
   * The seconds that people have for each ask, after which a bot answers for them.
   */
  clock: number | null;
  /**
   * For each seat, `human` if a person may take it, or else its bot. In a hosted room, none
   * means that all of the settings' seats are open.
   */
  players: string[];
  /**
   * The game's rules and options. A hosted room takes no `seed`.
   */
  settings: Settings;
  /**
   * Whether the game starts by itself once every open seat is taken.
   */
  start_when_full: boolean;
}
/**
 * One seat of a room.
 */
export interface SeatState {
  /**
   * Its bot, if it has one.
   */
  bot: string | null;
  /**
   * Its person's name, which may be empty.
   */
  name: string;
  /**
   * Whether that person is connected.
   */
  present: boolean;
  /**
   * Whether they have asked for a rematch.
   */
  rematch: boolean;
  /**
   * Whether a bot plays for them until they return.
   */
  stand_in: boolean;
  /**
   * Whether a person has it.
   */
  taken: boolean;
}
/**
 * An undo that waits for everyone to [agree](crate::UndoPolicy::Agreed).
 */
export interface UndoVote {
  /**
   * Who has agreed so far, that seat first.
   */
  agreed: number[];
  /**
   * Whose last answer is to be taken back.
   */
  by: number;
}
/**
 * Why something was refused.
 */
export interface RoomError {
  /**
   * What kind of refusal it is.
   */
  code: Code;
  /**
   * Whether the connection now ends for good. After any other end, connect again.
   */
  fatal: boolean;
  /**
   * The cause, in English.
   */
  message: string;
}
/**
 * What a replica has done.
 */
export interface RelayProgress {
  /**
   * Messages for the socket. They may be dropped while it is closed.
   */
  to_server: string[];
  /**
   * The lines that a hosted room would have sent.
   */
  to_user: string[];
  /**
   * Milliseconds until the next `step` is due, though nothing comes.
   */
  wake_in: number | null;
}
/**
 * A room to make.
 */
export interface Create {
  /**
   * The game's key.
   */
  game: string;
  /**
   * Who is to run the rules.
   */
  kind?: Kind & string;
  /**
   * The tag of the language that it reads.
   */
  language?: string;
  /**
   * What is to be played.
   */
  plan?: Plan;
  /**
   * The protocol's version, which is 1.
   */
  protocol: number;
  /**
   * 32 to 128 characters that the client draws at random for this room, and keeps. Whoever
   * shows them has the seat that was taken with them.
   */
  token: string;
}
/**
 * Who a client is.
 */
export interface Hello {
  /**
   * The tag of the language that it reads.
   */
  language?: string;
  /**
   * The protocol's version, which is 1.
   */
  protocol: number;
  /**
   * 32 to 128 characters that the client draws at random for this room, and keeps. Whoever
   * shows them has the seat that was taken with them.
   */
  token: string;
}
/**
 * One thing that a client asks of its session.
 */
export interface Request {
  /**
   * With an answer: it is refused unless this is the number of the open ask.
   */
  ask?: number | null;
  /**
   * With `hint`: which bot, if not the usual one.
   */
  bot?: string | null;
  /**
   * Answers with these cards, in this order.
   */
  cards?: number[] | null;
  /**
   * Starts the stream again, from the game as it stands.
   */
  catch_up?: boolean;
  /**
   * Answers with the choice that has this index.
   */
  choice?: number | null;
  /**
   * Asks what a bot would answer.
   */
  hint?: boolean;
  /**
   * Answers with a number, or gives a choice its number.
   */
  number?: number | null;
  /**
   * Ends the stream.
   */
  quit?: boolean;
  /**
   * Gives the game up.
   */
  resign?: boolean;
  /**
   * Asks for the moment after so many answers.
   */
  step?: number | null;
  /**
   * Takes an answer back.
   */
  undo?: boolean;
  /**
   * Asks why this card cannot be used now.
   */
  why?: number | null;
}
