//! What one analysis has found so far. It is only data: `infer` and `declare` fill it in.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use fuda_syntax::ast;
use fuda_syntax::source::Span;

use crate::index::Index;
use crate::names::Names;
use crate::passes::evaluate::Workspace;
use crate::passes::order::Unsettled;
use crate::report::{Checked, Report};
use crate::tree::{Expr, Program, Type};

pub struct Session<'a> {
    pub program: Program,
    pub report: Report,
    /// Kept only for an editor.
    pub index: Option<Index>,
    pub resolved: Resolved,
    pub faces: Faces,
    pub messages: Messages<'a>,
    pub constants: Constants,
    pub obligations: Obligations,
}

/// What a declared name stands for.
#[derive(Clone)]
pub enum Meaning {
    Type(Type),
    Value(Expr),
    Entry(usize),
    Attribute(usize),
    /// A family of faces, by its kind.
    Family(usize),
}

#[derive(Clone)]
pub enum Progress<T> {
    Waiting,
    /// To need it now is to need it for itself.
    Started,
    Done(Checked<T>),
}

/// The type of each of a routine's parameters, unless that depends on the call.
pub type Parameters = Rc<[Option<Type>]>;

/// The declarations of [`Names`], as far as they have been worked out.
#[derive(Default)]
pub struct Resolved {
    /// By declaration.
    pub meanings: Vec<Progress<Meaning>>,
    /// By routine.
    pub parameters: Vec<Option<Checked<Parameters>>>,
    pub functions: Vec<Progress<usize>>,
    /// The routine of each function that has one.
    pub routines: HashMap<usize, usize>,
    /// The functions whose bodies are yet to be checked.
    pub pending: HashMap<usize, Pending>,
    /// The routines that some call has expanded.
    pub expanded: HashSet<usize>,
    /// The functions that come with a query, by its routine.
    pub companions: HashMap<(usize, Companion), usize>,
    /// The position of each of the program's lists of handlers.
    pub handler_lists: HashMap<Vec<Option<usize>>, usize>,
}

#[derive(Clone, Copy)]
pub enum Pending {
    Routine(usize),
    /// An effect, by its position. All its functions are checked together.
    Effect(usize, EffectFunctions),
}

/// What an effect's lines become. It has only those that its lines call for.
#[derive(Clone, Copy, Default)]
pub struct EffectFunctions {
    /// Whether it has its `needs`, its targets and what its steps need.
    pub needs: Option<usize>,
    /// Whether the steps of its `cost` have what they need.
    pub affords: Option<usize>,
    pub cost: Option<usize>,
    pub target: Option<usize>,
    pub effect: Option<usize>,
    /// Its `where`.
    pub condition: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Companion {
    Explain,
    MightAllow,
    MightChange,
}

#[derive(Default)]
pub struct Faces {
    /// The declaration of each kind of card.
    pub declarations: Vec<usize>,
    /// The kind that `♠3` is of.
    pub playing: Option<usize>,
    /// The built-in attribute `number`, once it is used.
    pub number: Option<usize>,
    pub are_all_listed: bool,
}

#[derive(Default)]
pub struct Messages<'a> {
    pub by_key: HashMap<String, usize>,
    /// Those to which the library gives a text.
    pub of_library: HashSet<usize>,
    /// What declares each one that the source has, and its parameters.
    pub written: HashMap<usize, (Span, &'a [ast::Field])>,
    /// The tag of each that an `offer` statement offers.
    pub offer_tags: HashMap<usize, u16>,
    /// The one that each module's `forbid`s give if they have no reason.
    pub reasons: HashMap<String, usize>,
}

#[derive(Default)]
pub struct Constants {
    pub workspace: Workspace,
    /// Functions whose bodies are checked, with those of all that they call.
    pub runnable: HashSet<usize>,
}

/// What bodies leave for the passes, which know what each function does.
#[derive(Default)]
pub struct Obligations {
    /// Functions that are used as pure values.
    pub must_be_pure: Vec<(usize, Span)>,
    pub order: Unsettled,
}

impl Session<'_> {
    pub fn new(names: &Names, report: Report, index: Option<Index>) -> Self {
        Self {
            program: Program::default(),
            report,
            index,
            resolved: Resolved {
                meanings: vec![Progress::Waiting; names.declarations.len()],
                parameters: vec![None; names.routines.len()],
                functions: vec![Progress::Waiting; names.routines.len()],
                ..Resolved::default()
            },
            faces: Faces::default(),
            messages: Messages::default(),
            constants: Constants::default(),
            obligations: Obligations::default(),
        }
    }
}
