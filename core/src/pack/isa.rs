//! The instruction set. The compiler, the verifier, the disassembler, the interpreter and the
//! generator of native code all read this one table. `vm/ops` has a method for each row.
//!
//! Every instruction is eight bytes, little-endian:
//!
//! ```text
//! | op | a | b | c |   j   |   k   |      n is j and k read as one signed 32-bit number
//! ```
//!
//! A register is a 32-bit word of the running function's frame, and a wider value takes
//! consecutive registers. In the table, `a` is the register that field a names, `#c` is the
//! field itself, and `a..` is the registers from there on. A jump goes `k` (signed) instructions
//! on from the next one. Registers have no types: whatever is used as a card, seat, place or
//! index is checked when it is used, and is a fault if it is none.
//!
//! A call at register `a` keeps its return address there, takes its arguments from `a + 1` on,
//! which become the callee's registers from 0, and leaves its results from `a` on. It destroys
//! every register from `a` up.

/// The word that stands for "none" in an optional value.
pub const NONE: i32 = i32::MIN;

/// Bits of the `#j` field of [`Op::MoveCard`] and [`Op::MoveCards`].
pub mod move_flags {
    /// Register `c` holds the cause.
    pub const CAUSE: u16 = 1;
    /// The card goes to the bottom, not the top.
    pub const BOTTOM: u16 = 2;
    /// The card arrives face up, whatever the zone says.
    pub const FACE_UP: u16 = 4;
    /// The card arrives face down, whatever the zone says.
    pub const FACE_DOWN: u16 = 8;
    /// The cards of a hidden hand do not go in zone order: by face if all will see them, else by lot.
    pub const ANY_ORDER: u16 = 16;
}

/// Bits of the `#j` field of [`Op::TakeFirst`]: what it goes by in a hidden hand, the weightiest
/// first. With none, that is zone order.
pub mod hand_order {
    /// In a generator: backs come first, and then by face the cards that the asked seat sees. Its
    /// own hand is not hidden.
    pub const FOR_ASKER: u16 = 4;
    /// The lowest face comes first.
    pub const BY_FACE: u16 = 2;
    /// A lot decides.
    pub const BY_LOT: u16 = 1;
}

/// Bits of the `#k` field of the `Where` instructions: which outcomes of comparing a card's
/// value with the operand keep the card.
pub mod keep {
    /// The card's value is less.
    pub const LESS: u16 = 1;
    /// They are equal.
    pub const EQUAL: u16 = 2;
    /// The card's value is greater.
    pub const GREATER: u16 = 4;
}

/// What one field of an instruction holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Nothing.
    No,
    /// A register.
    Reg,
    /// The first register of a card set.
    Set,
    /// The first of `#c` registers.
    Many,
    /// The first of `#j` registers.
    Wide,
    /// The first register of the arguments that the thing named by `#j` takes.
    Args,
    /// An unsigned number.
    Num,
    /// A signed number.
    Int,
    /// With the next field, a signed 32-bit number.
    Long,
    /// A jump's distance.
    Jump,
    /// How many jumps follow, besides the one for "anything else".
    Cases,
    /// A function or rule card.
    Function,
    /// A message.
    Message,
    /// One of the pack's asks.
    Question,
    /// A [`Native`](super::Native).
    Primitive,
    /// A word of the global entries.
    Global,
    /// A word of a seat's entries.
    PerSeat,
    /// A word of a card's entries.
    PerCard,
    /// An attribute.
    Column,
    /// A place.
    Where,
}

/// Where the machine goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next one.
    Next,
    /// To the next one, unless it faults or has to wait.
    Check,
    /// To its jump's target or to the next one. A jump burns fuel.
    Branch,
    /// To one of those that follow.
    Cases,
    /// Out of the running function, perhaps to come back.
    Stop,
}

macro_rules! instructions {
    ($($purity:ident $flow:ident $name:ident($($operand:ident),*) $doc:literal;)*) => {
        /// An operation. Its number is its position here, so new ones go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Op { $(#[doc = $doc] $name,)* }

        /// The operations as bytes, for the machine to match on.
        #[allow(non_upper_case_globals)]
        pub(crate) mod code { $(pub const $name: u8 = super::Op::$name as u8;)* }

        impl Op {
            /// Every operation, in the order of their numbers.
            pub const ALL: &[Op] = &[$(Op::$name),*];

            /// The name that the disassembler shows.
            pub const fn name(self) -> &'static str {
                match self { $(Op::$name => stringify!($name),)* }
            }

            /// What it does, in the notation of this module.
            pub const fn summary(self) -> &'static str {
                match self { $(Op::$name => $doc,)* }
            }

            /// What the fields a, b, c, j and k hold.
            pub fn operands(self) -> [Operand; 5] {
                static TABLE: &[[Operand; 5]] = &[$([$(Operand::$operand),*]),*];
                TABLE.get(self as usize).copied().unwrap_or([Operand::No; 5])
            }

            /// Where the machine goes after it.
            pub const fn flow(self) -> Flow {
                match self { $(Op::$name => Flow::$flow,)* }
            }

            /// Whether a pure function may hold it. A call is as pure as what it calls.
            pub const fn is_pure(self) -> bool {
                match self { $(Op::$name => instructions!(@$purity),)* }
            }
        }
    };
    (@pure) => { true };
    (@acts) => { false };
}

/// Hands the table of instructions to another macro. A row gives an operation's purity, its
/// [`Flow`], its name, its [`Operand`]s and what it does.
macro_rules! with_instructions {
    ($reader:ident) => { $reader! {
        pure Next   Move(Reg, Reg, No, No, No) "a = b";
        pure Next   MoveMany(Many, Many, Num, No, No) "a.. = b.., for #c words";
        pure Next   Const(Reg, No, No, Long, No) "a = #n";
        pure Next   Zero(Many, No, Num, No, No) "a.. = 0, for #c words";

        pure Check  Add(Reg, Reg, Reg, No, No) "a = b + c; like all arithmetic, a fault on overflow";
        pure Check  Sub(Reg, Reg, Reg, No, No) "a = b - c";
        pure Check  Mul(Reg, Reg, Reg, No, No) "a = b * c";
        pure Check  Div(Reg, Reg, Reg, No, No) "a = b / c, such that the remainder is never negative";
        pure Check  Mod(Reg, Reg, Reg, No, No) "a = the remainder of b / c, never negative";
        pure Check  AddConst(Reg, Reg, No, Long, No) "a = b + #n";
        pure Check  MulConst(Reg, Reg, No, Long, No) "a = b * #n";
        pure Check  DivConst(Reg, Reg, No, Long, No) "a = b / #n";
        pure Check  ModConst(Reg, Reg, No, Long, No) "a = the remainder of b / #n";
        pure Check  Min(Reg, Reg, Reg, No, No) "a = the lesser of b and c";
        pure Check  Max(Reg, Reg, Reg, No, No) "a = the greater of b and c";
        pure Check  And(Reg, Reg, Reg, No, No) "a = the bits in both b and c";
        pure Check  Or(Reg, Reg, Reg, No, No) "a = the bits in b or c";
        pure Check  Xor(Reg, Reg, Reg, No, No) "a = the bits in just one of b and c";
        pure Check  Shift(Reg, Reg, Reg, No, No) "a = b's bits moved up by c, or down if c is negative";
        pure Check  CountBits(Reg, Reg, No, No, No) "a = how many bits of b are set";
        pure Check  Not(Reg, Reg, No, No, No) "a = (b == 0)";
        pure Check  Equal(Reg, Reg, Reg, No, No) "a = (b == c)";
        pure Check  Unequal(Reg, Reg, Reg, No, No) "a = (b != c)";
        pure Check  Less(Reg, Reg, Reg, No, No) "a = (b < c)";
        pure Check  AtMost(Reg, Reg, Reg, No, No) "a = (b <= c)";
        pure Next   EqualMany(Reg, Wide, Wide, Num, No) "a = (b.. == c..), for #j words";

        pure Branch Jump(No, No, No, No, Jump) "jump";
        pure Branch JumpEqual(Reg, Reg, No, No, Jump) "jump if a == b";
        pure Branch JumpUnequal(Reg, Reg, No, No, Jump) "jump if a != b";
        pure Branch JumpLess(Reg, Reg, No, No, Jump) "jump if a < b";
        pure Branch JumpAtMost(Reg, Reg, No, No, Jump) "jump if a <= b";
        pure Branch JumpEqualConst(Reg, No, No, Int, Jump) "jump if a == #j";
        pure Branch JumpUnequalConst(Reg, No, No, Int, Jump) "jump if a != #j";
        pure Branch JumpLessConst(Reg, No, No, Int, Jump) "jump if a < #j";
        pure Branch JumpGreaterConst(Reg, No, No, Int, Jump) "jump if a > #j";
        pure Branch JumpNone(Reg, No, No, No, Jump) "jump if a is none";
        pure Branch JumpSome(Reg, No, No, No, Jump) "jump unless a is none";
        pure Branch Loop(Reg, Reg, No, No, Jump) "if a < b, add 1 to a and jump";
        pure Branch TakeBit(Reg, Reg, No, No, Jump) "if b != 0, clear its lowest set bit, a = that bit's number, and jump";
        pure Cases  Switch(Reg, No, No, Cases, No) "skip a instructions, or #j if a is not in 0..#j";
        pure Stop   Call(Args, No, No, Function, No) "call function #j at a";
        pure Stop   CallValue(Reg, Reg, Num, No, No) "call function b at a; if #c is 1 it must be pure";
        pure Stop   Return(Many, No, Num, No, No) "return #c words from a..";
        pure Stop   Fail(No, No, Num, Num, No) "fault of kind #c; if it is `Failed`, with the pack's note #j";
        pure Stop   Host(No, No, No, Function, No) "run the host's body for function #j on this frame";
        pure Check  Native(Args, No, No, Primitive, No) "a.. = primitive #j of a..";

        pure Next   Load(Reg, No, No, Global, No) "a = global word #j; the options are the first words";
        acts Next   Store(Reg, No, No, Global, No) "global word #j = a";
        pure Check  LoadSeat(Reg, Reg, No, PerSeat, No) "a = word #j of seat b";
        acts Check  StoreSeat(Reg, Reg, No, PerSeat, No) "word #j of seat b = a";
        pure Check  LoadCard(Reg, Reg, No, PerCard, No) "a = word #j of card b";
        acts Check  StoreCard(Reg, Reg, No, PerCard, No) "word #j of card b = a";
        pure Check  LoadItem(Reg, Reg, No, Global, Num) "a = global word #j + b, where b is in 0..#k";
        acts Check  StoreItem(Reg, Reg, No, Global, Num) "global word #j + b = a, where b is in 0..#k";
        pure Check  SeatAddress(Reg, Reg, No, PerSeat, No) "a = the address of word #j of seat b; a global word's address is its number";
        pure Check  CardAddress(Reg, Reg, No, PerCard, No) "a = the address of word #j of card b";
        pure Check  Offset(Reg, Reg, Reg, Num, Num) "a = b + c * #j, where c is in 0..#k";
        pure Check  LoadMany(Many, Reg, Num, Num, No) "a.. = #c words at address b + #j";
        acts Check  StoreMany(Many, Reg, Num, Num, No) "#c words at address b + #j = a..";
        pure Check  LoadLocal(Many, Reg, Num, Num, Num) "a.. = #c registers from number #j + b, where b + #c <= #k";
        pure Check  StoreLocal(Many, Reg, Num, Num, Num) "#c registers from number #j + b = a.., where b + #c <= #k";
        pure Check  LoadTable(Many, Reg, Num, Num, Num) "a.. = #c of the pack's constants from #j + b, where b + #c <= #k";
        pure Check  CheckIndex(Reg, Reg, No, No, No) "fault unless a is in 0..b";

        pure Next   Seats(Reg, No, No, No, No) "a = the number of seats";
        pure Check  NextSeat(Reg, Reg, No, No, No) "a = the seat after b";
        pure Check  SeatPlace(Reg, Reg, No, Where, No) "a = seat b's place in the zone whose first place is #j";
        pure Check  PlaceSeat(Reg, Reg, No, No, No) "a = the seat that has place b, or none";
        pure Check  PlaceSize(Reg, Reg, No, No, No) "a = how many cards lie in place b";
        pure Check  Top(Reg, Reg, No, No, No) "a = the last card of place b, or none";
        pure Check  CardAt(Reg, Reg, Reg, No, No) "a = the card at position c of place b, or none";
        pure Check  Position(Reg, Reg, No, No, No) "a = card b's position in its place, from 0 at the bottom";
        pure Check  PlaceOf(Reg, Reg, No, No, No) "a = the place of card b";
        pure Check  HomeOf(Reg, Reg, No, No, No) "a = the place in which card b was made";
        pure Check  FaceOf(Reg, Reg, No, No, No) "a = the face of card b";
        pure Check  IsFaceUp(Reg, Reg, No, No, No) "a = whether card b is face up";
        pure Check  Attribute(Reg, Reg, No, Column, No) "a = attribute #j of card b's face";
        pure Check  FaceAttribute(Reg, Reg, No, Column, No) "a = attribute #j of face b";

        pure Check  CardsIn(Set, Reg, No, No, No) "a = the cards in place b";
        pure Next   CardsInConst(Set, No, No, Where, No) "a = the cards in place #j";
        pure Next   Union(Set, Set, Set, No, No) "a = the cards in b or c";
        pure Next   Intersect(Set, Set, Set, No, No) "a = the cards in both b and c";
        pure Next   Without(Set, Set, Set, No, No) "a = the cards in b but not in c";
        pure Check  Insert(Set, Reg, No, No, No) "put card b in set a";
        pure Next   Remove(Set, Reg, No, No, No) "take card b out of set a";
        pure Next   Contains(Reg, Set, Reg, No, No) "a = whether set b holds card c; it never holds none";
        pure Next   Count(Reg, Set, No, No, No) "a = how many cards set b holds";
        pure Branch JumpEmpty(Set, No, No, No, Jump) "jump if set a is empty";
        pure Branch JumpAny(Set, No, No, No, Jump) "jump unless set a is empty";
        pure Branch TakeAny(Reg, Set, No, No, Jump) "if b has a card, move one to a and jump; only for loops whose order cannot show";
        pure Branch TakeFirst(Reg, Set, Reg, Num, Jump) "if b has a card, move the first in zone order, or in a hand as #j says, to a and jump; c is a cursor that starts at 0";
        pure Next   WhereFacing(Set, Set, Num, No, No) "a = the cards of b that are face up if #c is 1, else face down";
        pure Next   WhereAttribute(Set, Set, Reg, Column, Num) "a = the cards of b whose attribute #j compares with c as #k says";
        pure Next   WhereEntry(Set, Set, Reg, PerCard, Num) "a = the cards of b whose word #j compares with c as #k says";

        acts Check  AddCard(Reg, Reg, Reg, No, No) "a = a new card with face c, on top of place b";
        acts Check  AddCards(Reg, Reg, Reg, No, No) "add c cards to place a, with faces counting up from b; uses up b and c";
        acts Stop   Destroy(Reg, No, No, No, No) "take card a out of the game, which frees its slot";
        acts Check  MoveCard(Reg, Reg, Reg, Num, No) "move card a to place b, as flags #j say";
        acts Check  MoveCards(Set, Reg, Reg, Num, No) "move the cards of a to place b in zone order, as flags #j say; empties a";
        acts Check  Turn(Reg, No, Num, No, No) "turn card a face up if #c is 1, else face down, which ends any showing";
        acts Check  Show(Reg, Reg, No, No, No) "let the set of seats b see card a until it is moved, turned down or shuffled";
        acts Check  SetFace(Reg, Reg, No, No, No) "give card a the face b";
        acts Check  Shuffle(Reg, No, No, No, No) "shuffle place a";
        acts Check  Random(Reg, Reg, No, No, No) "a = a random number in 0..b";
        acts Check  Say(Args, Reg, Num, Message, No) "say message #j with a.. to all, or if #c is 1 to the set of seats b";

        acts Check  Push(Args, No, No, Function, No) "push rule card #j with arguments a..";
        acts Check  PushValue(Reg, Reg, No, No, No) "push rule card b with arguments a..";
        pure Next   Depth(Reg, No, No, No, No) "a = a measure of the rule stack that grows with each push";
        acts Stop   RunTop(Reg, No, No, No, No) "pop the top rule card and call it at a";
        acts Check  Score(Reg, Reg, No, No, No) "seat a's score = b";
        acts Stop   Finish(Reg, No, No, No, No) "end the game; a is the set of seats that won, or none for the highest scores";

        acts Check  Ask(Args, No, No, Question, Jump) "put ask #j with a.. and wait; a.. = the answer. To ask afresh, the engine jumps";
        acts Check  Open(Args, No, No, Question, No) "put ask #j with a.., one of several at once";
        acts Check  Await(No, No, No, No, Jump) "wait until all are answered. To ask afresh, the engine jumps";
        acts Check  Collect(Many, Reg, Num, No, No) "a.. = #c words of seat b's answer";
        pure Check  Offer(Args, Reg, Num, Message, Num) "in a generator, offer choice #j with a.. and tag #k; if #c is 1, with a number from b to the register after; if 2, once for each meld among the cards a that the search b.. finds";
        pure Stop   Refuse(Args, No, No, Message, No) "in a reason, stop and give message #j with a..";

        pure Branch NextHandler(Reg, Reg, No, Num, Jump) "if hook #j has an active handler number b, a = its case, add 1 to b and jump";
        pure Next   ModuleOn(Reg, No, No, Num, No) "a = whether module #j is switched on";

        pure Next   SetBit(Reg, Reg, Reg, No, No) "a = b with bit number c set";
        pure Next   ClearBit(Reg, Reg, Reg, No, No) "a = b with bit number c clear";
        pure Next   NextBit(Reg, Reg, Reg, No, No) "a = the number of b's first set bit above bit c, or else of its lowest, or none";
        pure Branch JumpBit(Reg, Reg, No, No, Jump) "jump if a has bit number b set";
        pure Branch JumpNoBit(Reg, Reg, No, No, Jump) "jump unless a has bit number b set";

        pure Next   PlaceOrNone(Reg, Reg, No, No, No) "a = the place of card b, or none if there is no such card";
        pure Check  Number(Reg, Reg, No, No, No) "a = b, which overflows if it is the word for none";
        pure Check  NextDrawn(Reg, Reg, No, No, No) "a = the last card of place b, or of a hidden hand one by lot, or none";
    } };
}
pub(crate) use with_instructions;

with_instructions!(instructions);

/// One instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)] // The module's diagram explains the fields.
pub struct Instruction {
    pub op: Op,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub j: u16,
    pub k: u16,
}

impl Instruction {
    /// An instruction whose `j` and `k` are zero.
    pub const fn new(op: Op, a: u8, b: u8, c: u8) -> Self {
        Self {
            op,
            a,
            b,
            c,
            j: 0,
            k: 0,
        }
    }

    /// Sets `j`.
    pub const fn j(self, j: u16) -> Self {
        Self { j, ..self }
    }

    /// Sets `k`.
    pub const fn k(self, k: u16) -> Self {
        Self { k, ..self }
    }

    /// Sets `j` and `k` to one 32-bit number.
    pub const fn n(self, n: i32) -> Self {
        self.j(n as u16).k((n >> 16) as u16)
    }

    /// `j` and `k` as one 32-bit number.
    pub const fn long(self) -> i32 {
        (self.j as u32 | (self.k as u32) << 16) as i32
    }

    /// The fields in the order of [`Op::operands`].
    pub const fn fields(self) -> [u16; 5] {
        [self.a as u16, self.b as u16, self.c as u16, self.j, self.k]
    }

    /// Its bytes in a pack.
    pub fn encode(self) -> [u8; 8] {
        let ([j0, j1], [k0, k1]) = (self.j.to_le_bytes(), self.k.to_le_bytes());
        [self.op as u8, self.a, self.b, self.c, j0, j1, k0, k1]
    }

    pub(crate) fn decode([op, a, b, c, j0, j1, k0, k1]: [u8; 8]) -> Option<Self> {
        let op = *Op::ALL.get(usize::from(op))?;
        Some(
            Self::new(op, a, b, c)
                .j(u16::from_le_bytes([j0, j1]))
                .k(u16::from_le_bytes([k0, k1])),
        )
    }
}
