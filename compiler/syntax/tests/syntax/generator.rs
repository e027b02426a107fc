//! Random programs that parse, from a grammar that is written apart from the parser's.

use crate::Random;

/// Each rule has its name, then its forms. Where depth has run out, the first form is taken.
/// `/` is a line end or `;`, and `~` a place where a line may end.
const GRAMMAR: &[(&str, &[&str])] = &[
    (
        "ITEM",
        &[
            "const NAME = ~ VALUE",
            "use NAME",
            "game NAME { ~ seats 2 .. 4 = 3 / option NAME : 1 .. 9 = VALUE / text ja TEXT TEXT ~ }",
            "enum Suit { ~ NAME , ~ NAME / NAME , NAME ~ }",
            "record Play { ~ NAME : TYPE / NAME : TYPE = VALUE ~ }",
            "private var NAME : TYPE per seat = ~ VALUE",
            "zone NAME : hand , ~ per seat , face down , capacity 3 , sorted by NAME",
            "card TEXT { ~ NAME = VALUE / color 0xFF / text en TEXT ~ TEXT / effect NAME HEAD { ~ EFFECT / EFFECT ~ } ~ }",
            "style NAME HEAD { NAME = VALUE }",
            "first rule NAME BLOCK",
            "rule NAME ( ~ PARAMETER ~ ) { ~ attribute NAME : TYPE / STATEMENT ~ }",
            "inline fn NAME < T , U > ( ~ PARAMETER , ~ PARAMETER , ~ ) -> TYPE BLOCK",
            "fn NAME ( PARAMETER ) = ~ VALUE",
            "step NAME ( ) { ~ needs TERM if TERM ~ else VALUE / STATEMENT ~ }",
            "text pt - BR { ~ WORDS / WORDS / WORDS ~ }",
            "test TEXT { ~ setup NAME = TERM , ~ NAME = TERM / STEP / STEP ~ }",
            "module NAME { ~ needs NAME , ~ NAME / HANDLER / HANDLER ~ }",
            "default ruleset NAME = [ ~ LIST ~ ] with NAME = TERM , NAME = VALUE",
            "query NAME ( PARAMETER ) -> TYPE = VALUE",
            "bot search { ~ redeal / score ( NAME ) = VALUE / until VALUE ~ }",
            "bot NAME { on NAME ( NAME ) BLOCK / answer best { ~ NAME if TERM => TERM with 1 / else => VALUE ~ } }",
        ],
    ),
    (
        "HANDLER",
        &[
            "allow NAME overriding NAME ~ if VALUE",
            "forbid NAME ( NAME ) as NAME ~ if TERM ~ else VALUE",
            "adjust NAME . NAME if TERM => ~ VALUE",
            "on NAME ( _ , NAME ) ~ if TERM BLOCK",
        ],
    ),
    (
        "HEAD",
        &[
            "speed 2",
            "from NAME , face down NAME may when any NAME where TERM",
            "must if NAME",
        ],
    ),
    (
        "EFFECT",
        &[
            "needs VALUE",
            "cost TERM , ~ TERM",
            "target 1 .. 2 NAME : VALUE",
            "CALL ~ then ~ CALL and CALL",
        ],
    ),
    (
        "WORDS",
        &[
            "NAME TEXT",
            "NAME ( NAME : TYPE ) ~ TEXT ~ + ~ TEXT",
            "\"Imp\" TEXT",
            "NAME . NAME TEXT ~ TEXT",
            "@ NAME . NAME TEXT",
        ],
    ),
    (
        "STEP",
        &[
            "expect not over",
            "expect VALUE",
            "given NAME = TERM , ~ NAME [ 0 ] = VALUE",
            "given BLOCK",
            "seat 0 picks TERM , ~ TERM refused NAME",
            "seat 1 chooses CALL 5",
            "expect winners [ 1 ]",
        ],
    ),
    (
        "PARAMETER",
        &[
            "NAME : TYPE",
            "var NAME : TYPE = VALUE",
            "NAME ( it : TYPE ) -> TYPE",
        ],
    ),
    (
        "TYPE",
        &[
            "Int",
            "Card ?",
            "List < TYPE , 8 >",
            "Map < TYPE , Set < Int > >",
            "[ TYPE ; Seat ]",
            "( fn ( TYPE , TYPE ) -> TYPE ) ?",
        ],
    ),
    (
        "BLOCK",
        &[
            "{ }",
            "{ STATEMENT }",
            "{ ~ STATEMENT ~ }",
            "{ ~ STATEMENT / STATEMENT ~ }",
        ],
    ),
    (
        "STATEMENT",
        &[
            "CALL",
            "let NAME = ~ VALUE",
            "var NAME : TYPE",
            "NAME [ TERM ] += ~ VALUE",
            "for NAME in TERM , ~ NAME in TERM ~ if TERM BLOCK",
            "while let NAME = TERM BLOCK",
            "if TERM and TERM BLOCK ~ else ~ if TERM BLOCK else BLOCK",
            "push CALL , ~ NAME",
            "say CALL to ( VALUE )",
            "assert ( VALUE )",
            "offer CALL in TERM",
            "answer NAME 3",
            "return",
            "return VALUE",
            "fail TEXT",
        ],
    ),
    (
        "VALUE",
        &[
            "TERM",
            "SUM",
            "SUM == ~ SUM",
            "TERM not in ~ SUM ~ and not TERM ~ or ~ SUM < SUM and can CALL",
            "TERM ~ ?? ~ TERM ?? return",
            "if TERM ~ then TERM ~ else if TERM then TERM ~ else VALUE",
            "if TERM then return \n else VALUE",
            "if TERM BLOCK ~ else BLOCK",
            "match TERM { ~ 1 , ~ 2 if TERM => ~ STATEMENT / TERM => BLOCK / else => VALUE ~ }",
            "ask ? TERM discreetly ~ saying CALL ~ pick 2 of TERM ~ else VALUE",
            "ask each NAME in TERM order up to 3 of TERM",
            "ask TERM ~ choose { ~ CALL NAME in SUM if TERM => ~ STATEMENT / offered CALL => BLOCK ~ } ~ else NAME",
        ],
    ),
    (
        "SUM",
        &[
            "TERM",
            "TERM + ~ SUM",
            "TERM * ~ TERM - ~ - TERM",
            "TERM >> ~ TERM | TERM",
            "TERM ..< ~ TERM",
        ],
    ),
    (
        "TERM",
        &[
            "NAME",
            "12",
            "♠A",
            "true",
            "\"Fire Imp\"",
            "CALL",
            "( ~ VALUE ~ )",
            "[ ~ LIST ~ ]",
            "[ 0 ; ~ SUM ]",
            "NAME ~ . ~ CALL ~ ?. CALL ! ~ . NAME",
        ],
    ),
    (
        "LIST",
        &[
            "NAME",
            "TERM , ~ LIST",
            "NAME , NAME , ~ NAME , NAME , LIST",
            "TERM ~ , ~",
        ],
    ),
    (
        "CALL",
        &[
            "NAME ( )",
            "NAME ( ~ VALUE ~ )",
            "NAME ( ~ TERM ~ , ~ NAME : ~ VALUE ~ )",
            "NAME ( NAME => ~ BLOCK )",
        ],
    ),
    (
        "NAME",
        &[
            "a",
            "hand",
            "turn",
            "手札の枚数",
            "ｆｕｌｌ",
            "cards_that_are_left",
            "a_name_that_takes_a_third_of_a_line",
        ],
    ),
    (
        "TEXT",
        &[
            "\"#\"",
            "\"Say \\\"{n|one card|many cards}\\\"; then wait. It is a long while before anything else is said, so long that one line is too short for it.\"",
            "\"カードを2枚めくります。同じ数字なら自分のペアになり、続けてめくれます。ペアの多い人の勝ちで、同点なら引き分けです。\"",
        ],
    ),
];

pub struct Generator {
    random: Random,
    /// How many in 100 of the places where a line may end get a line end.
    line_ends: usize,
    pub comments: Vec<String>,
    pub text: String,
}

impl Generator {
    pub fn program(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut generator = Self {
            line_ends: random.pick(&[0, 0, 5, 40]),
            random,
            comments: Vec::new(),
            text: String::new(),
        };
        generator.write("~ ITEM / ITEM ~", 3 + seed as usize % 5);
        generator
    }

    fn write(&mut self, form: &str, depth: usize) {
        for word in form.split(' ') {
            let ends_line = self.random.below(100) < self.line_ends;
            match (word, GRAMMAR.iter().find(|(name, _)| *name == word)) {
                ("~" | "/", _) if ends_line => self.end_line(),
                ("~", _) => {}
                ("/", _) => self.text += "; ",
                (_, Some((_, forms))) if depth == 0 && word != "NAME" => self.write(forms[0], 0),
                (_, Some((_, forms))) => {
                    let form = self.random.pick(forms);
                    self.write(form, depth.saturating_sub(1));
                }
                _ => self
                    .text
                    .extend([word, self.random.pick(&[" ", " ", "  ", "\u{3000}"])]),
            }
        }
    }

    fn end_line(&mut self) {
        for _ in 0..self.random.pick(&[1, 1, 2, 3]) {
            if self.random.below(3) == 0 {
                self.comments
                    .push(format!("# note {}", self.comments.len()));
                self.text += &self.comments[self.comments.len() - 1];
            }
            self.text += self.random.pick(&["\n", "\n", "\r\n", "\n\t"]);
        }
    }
}
