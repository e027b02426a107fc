//! The instruction set. The compiler, the verifier, the disassembler and the machine all read
//! this one table.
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

macro_rules! instructions {
    ($($purity:ident $name:ident($($operand:ident),*) $doc:literal;)*) => {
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

            /// Whether a pure function may hold it. A call is as pure as what it calls.
            pub const fn is_pure(self) -> bool {
                match self { $(Op::$name => instructions!(@$purity),)* }
            }
        }
    };
    (@pure) => { true };
    (@acts) => { false };
}

instructions! {
    pure Move(Reg, Reg, No, No, No) "a = b";
    pure MoveMany(Many, Many, Num, No, No) "a.. = b.., for #c words";
    pure Const(Reg, No, No, Long, No) "a = #n";
    pure Zero(Many, No, Num, No, No) "a.. = 0, for #c words";

    pure Add(Reg, Reg, Reg, No, No) "a = b + c; like all arithmetic, a fault on overflow";
    pure Sub(Reg, Reg, Reg, No, No) "a = b - c";
    pure Mul(Reg, Reg, Reg, No, No) "a = b * c";
    pure Div(Reg, Reg, Reg, No, No) "a = b / c, such that the remainder is never negative";
    pure Mod(Reg, Reg, Reg, No, No) "a = the remainder of b / c, never negative";
    pure AddConst(Reg, Reg, No, Long, No) "a = b + #n";
    pure MulConst(Reg, Reg, No, Long, No) "a = b * #n";
    pure DivConst(Reg, Reg, No, Long, No) "a = b / #n";
    pure ModConst(Reg, Reg, No, Long, No) "a = the remainder of b / #n";
    pure Min(Reg, Reg, Reg, No, No) "a = the lesser of b and c";
    pure Max(Reg, Reg, Reg, No, No) "a = the greater of b and c";
    pure And(Reg, Reg, Reg, No, No) "a = the bits in both b and c";
    pure Or(Reg, Reg, Reg, No, No) "a = the bits in b or c";
    pure Xor(Reg, Reg, Reg, No, No) "a = the bits in just one of b and c";
    pure Shift(Reg, Reg, Reg, No, No) "a = b's bits moved up by c, or down if c is negative";
    pure CountBits(Reg, Reg, No, No, No) "a = how many bits of b are set";
    pure Not(Reg, Reg, No, No, No) "a = (b == 0)";
    pure Equal(Reg, Reg, Reg, No, No) "a = (b == c)";
    pure Unequal(Reg, Reg, Reg, No, No) "a = (b != c)";
    pure Less(Reg, Reg, Reg, No, No) "a = (b < c)";
    pure AtMost(Reg, Reg, Reg, No, No) "a = (b <= c)";
    pure EqualMany(Reg, Wide, Wide, Num, No) "a = (b.. == c..), for #j words";

    pure Jump(No, No, No, No, Jump) "jump";
    pure JumpEqual(Reg, Reg, No, No, Jump) "jump if a == b";
    pure JumpUnequal(Reg, Reg, No, No, Jump) "jump if a != b";
    pure JumpLess(Reg, Reg, No, No, Jump) "jump if a < b";
    pure JumpAtMost(Reg, Reg, No, No, Jump) "jump if a <= b";
    pure JumpEqualConst(Reg, No, No, Int, Jump) "jump if a == #j";
    pure JumpUnequalConst(Reg, No, No, Int, Jump) "jump if a != #j";
    pure JumpLessConst(Reg, No, No, Int, Jump) "jump if a < #j";
    pure JumpGreaterConst(Reg, No, No, Int, Jump) "jump if a > #j";
    pure JumpNone(Reg, No, No, No, Jump) "jump if a is none";
    pure JumpSome(Reg, No, No, No, Jump) "jump unless a is none";
    pure Loop(Reg, Reg, No, No, Jump) "if a < b, add 1 to a and jump";
    pure TakeBit(Reg, Reg, No, No, Jump) "if b != 0, clear its lowest set bit, a = that bit's number, and jump";
    pure Switch(Reg, No, No, Cases, No) "skip a instructions, or #j if a is not in 0..#j";
    pure Call(Args, No, No, Function, No) "call function #j at a";
    pure CallValue(Reg, Reg, Num, No, No) "call function b at a; if #c is 1 it must be pure";
    pure Return(Many, No, Num, No, No) "return #c words from a..";
    pure Fail(No, No, Num, Num, No) "fault of kind #c; if it is `Failed`, with the pack's note #j";
    pure Host(No, No, No, Function, No) "run the host's body for function #j on this frame";
    pure Native(Args, No, No, Primitive, No) "a.. = primitive #j of a..";

    pure Load(Reg, No, No, Global, No) "a = global word #j; the options are the first words";
    acts Store(Reg, No, No, Global, No) "global word #j = a";
    pure LoadSeat(Reg, Reg, No, PerSeat, No) "a = word #j of seat b";
    acts StoreSeat(Reg, Reg, No, PerSeat, No) "word #j of seat b = a";
    pure LoadCard(Reg, Reg, No, PerCard, No) "a = word #j of card b";
    acts StoreCard(Reg, Reg, No, PerCard, No) "word #j of card b = a";
    pure LoadItem(Reg, Reg, No, Global, Num) "a = global word #j + b, where b is in 0..#k";
    acts StoreItem(Reg, Reg, No, Global, Num) "global word #j + b = a, where b is in 0..#k";
    pure SeatAddress(Reg, Reg, No, PerSeat, No) "a = the address of word #j of seat b; a global word's address is its number";
    pure CardAddress(Reg, Reg, No, PerCard, No) "a = the address of word #j of card b";
    pure Offset(Reg, Reg, Reg, Num, Num) "a = b + c * #j, where c is in 0..#k";
    pure LoadMany(Many, Reg, Num, Num, No) "a.. = #c words at address b + #j";
    acts StoreMany(Many, Reg, Num, Num, No) "#c words at address b + #j = a..";
    pure LoadLocal(Many, Reg, Num, Num, Num) "a.. = #c registers from number #j + b, where b + #c <= #k";
    pure StoreLocal(Many, Reg, Num, Num, Num) "#c registers from number #j + b = a.., where b + #c <= #k";
    pure LoadTable(Many, Reg, Num, Num, Num) "a.. = #c of the pack's constants from #j + b, where b + #c <= #k";
    pure CheckIndex(Reg, Reg, No, No, No) "fault unless a is in 0..b";

    pure Seats(Reg, No, No, No, No) "a = the number of seats";
    pure NextSeat(Reg, Reg, No, No, No) "a = the seat after b";
    pure SeatPlace(Reg, Reg, No, Where, No) "a = seat b's place in the zone whose first place is #j";
    pure PlaceSeat(Reg, Reg, No, No, No) "a = the seat that has place b, or none";
    pure PlaceSize(Reg, Reg, No, No, No) "a = how many cards lie in place b";
    pure Top(Reg, Reg, No, No, No) "a = the last card of place b, or none";
    pure CardAt(Reg, Reg, Reg, No, No) "a = the card at position c of place b, or none";
    pure Position(Reg, Reg, No, No, No) "a = card b's position in its place, from 0 at the bottom";
    pure PlaceOf(Reg, Reg, No, No, No) "a = the place of card b";
    pure HomeOf(Reg, Reg, No, No, No) "a = the place in which card b was made";
    pure FaceOf(Reg, Reg, No, No, No) "a = the face of card b";
    pure IsFaceUp(Reg, Reg, No, No, No) "a = whether card b is face up";
    pure Attribute(Reg, Reg, No, Column, No) "a = attribute #j of card b's face";
    pure FaceAttribute(Reg, Reg, No, Column, No) "a = attribute #j of face b";

    pure CardsIn(Set, Reg, No, No, No) "a = the cards in place b";
    pure CardsInConst(Set, No, No, Where, No) "a = the cards in place #j";
    pure Union(Set, Set, Set, No, No) "a = the cards in b or c";
    pure Intersect(Set, Set, Set, No, No) "a = the cards in both b and c";
    pure Without(Set, Set, Set, No, No) "a = the cards in b but not in c";
    pure Insert(Set, Reg, No, No, No) "put card b in set a";
    pure Remove(Set, Reg, No, No, No) "take card b out of set a";
    pure Contains(Reg, Set, Reg, No, No) "a = whether set b holds card c; it never holds none";
    pure Count(Reg, Set, No, No, No) "a = how many cards set b holds";
    pure JumpEmpty(Set, No, No, No, Jump) "jump if set a is empty";
    pure JumpAny(Set, No, No, No, Jump) "jump unless set a is empty";
    pure TakeAny(Reg, Set, No, No, Jump) "if b has a card, move one to a and jump; only for loops whose order cannot show";
    pure TakeFirst(Reg, Set, Reg, No, Jump) "if b has a card, move the first in zone order to a and jump; c is a cursor that starts at 0";
    pure WhereFacing(Set, Set, Num, No, No) "a = the cards of b that are face up if #c is 1, else face down";
    pure WhereAttribute(Set, Set, Reg, Column, Num) "a = the cards of b whose attribute #j compares with c as #k says";
    pure WhereEntry(Set, Set, Reg, PerCard, Num) "a = the cards of b whose word #j compares with c as #k says";

    acts AddCard(Reg, Reg, Reg, No, No) "a = a new card with face c, on top of place b";
    acts AddCards(Reg, Reg, Reg, No, No) "add c cards to place a, with faces counting up from b; uses up b and c";
    acts Destroy(Reg, No, No, No, No) "take card a out of the game, which frees its slot";
    acts MoveCard(Reg, Reg, Reg, Num, No) "move card a to place b, as flags #j say";
    acts MoveCards(Set, Reg, Reg, Num, No) "move the cards of a to place b in zone order, as flags #j say; empties a";
    acts Turn(Reg, No, Num, No, No) "turn card a face up if #c is 1, else face down, which ends any showing";
    acts Show(Reg, Reg, No, No, No) "let the set of seats b see card a until it is moved, turned down or shuffled";
    acts SetFace(Reg, Reg, No, No, No) "give card a the face b";
    acts Shuffle(Reg, No, No, No, No) "shuffle place a";
    acts Random(Reg, Reg, No, No, No) "a = a random number in 0..b";
    acts Say(Args, Reg, Num, Message, No) "say message #j with a.. to all, or if #c is 1 to the set of seats b";

    acts Push(Args, No, No, Function, No) "push rule card #j with arguments a..";
    acts PushValue(Reg, Reg, No, No, No) "push rule card b with arguments a..";
    pure Depth(Reg, No, No, No, No) "a = a measure of the rule stack that grows with each push";
    acts RunTop(Reg, No, No, No, No) "pop the top rule card and call it at a";
    acts Score(Reg, Reg, No, No, No) "seat a's score = b";
    acts Finish(Reg, No, No, No, No) "end the game; a is the set of seats that won, or none for the highest scores";

    acts Ask(Args, No, No, Question, Jump) "put ask #j with a.. and wait; a.. = the answer. To ask afresh, the engine jumps";
    acts Open(Args, No, No, Question, No) "put ask #j with a.., one of several at once";
    acts Await(No, No, No, No, Jump) "wait until all are answered. To ask afresh, the engine jumps";
    acts Collect(Many, Reg, Num, No, No) "a.. = #c words of seat b's answer";
    pure Offer(Args, Reg, Num, Message, Num) "in a generator, offer choice #j with a.. and tag #k; if #c is 1, with a number from b to the register after; if 2, once for each meld among the cards a that the search b.. finds";
    pure Refuse(Args, No, No, Message, No) "in a reason, stop and give message #j with a..";

    pure NextHandler(Reg, Reg, No, Num, Jump) "if hook #j has an active handler number b, a = its case, add 1 to b and jump";
    pure ModuleOn(Reg, No, No, Num, No) "a = whether module #j is switched on";

    pure SetBit(Reg, Reg, Reg, No, No) "a = b with bit number c set";
    pure ClearBit(Reg, Reg, Reg, No, No) "a = b with bit number c clear";
    pure NextBit(Reg, Reg, Reg, No, No) "a = the number of b's first set bit above bit c, or else of its lowest, or none";
    pure JumpBit(Reg, Reg, No, No, Jump) "jump if a has bit number b set";
    pure JumpNoBit(Reg, Reg, No, No, Jump) "jump unless a has bit number b set";

    pure PlaceOrNone(Reg, Reg, No, No, No) "a = the place of card b, or none if there is no such card";
    pure Number(Reg, Reg, No, No, No) "a = b, which overflows if it is the word for none";
}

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

    pub(crate) fn encode(self) -> [u8; 8] {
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
