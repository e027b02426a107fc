//! Fills in the engine's [`Definition`] from a planned program, and has it written.

mod chain;
mod labels;
mod modules;
mod types;

use fuda_core::pack::{
    AskDef, Definition, EntryDef, FunctionDef, HolderDef, KindDef, MessageDef, OptionDef,
    PackError, ZoneDef,
};
use fuda_core::{AttributeId, MessageId, RuleId, Rules, Setup, SetupError, TypeId, limits};

use crate::codegen::holders::Contents;
use crate::codegen::{self, Compiled, Notes};
use crate::ir::Program;
use crate::plan::Plan;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Files;
use labels::{Labels, borrowed, labelled};
use types::Types;

struct Assembler<'p> {
    program: &'p Program,
    plan: &'p Plan,
    labels: &'p Labels<'p>,
    types: Types,
}

pub fn assemble(program: &Program, plan: &Plan, files: &Files) -> Result<Vec<u8>, Vec<Problem>> {
    let (mut notes, mut compiled, mut problems) = (Notes::default(), Vec::new(), Vec::new());
    for function in plan
        .functions
        .order
        .iter()
        .map(|&id| &program.functions[id])
    {
        match codegen::generate(program, plan, files, &mut notes, function) {
            Ok(code) => compiled.push(code),
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let labels = Labels::new(program);
    let assembler = Assembler {
        program,
        plan,
        labels: &labels,
        types: Types::default(),
    };
    let pack = assembler.write(&compiled, notes, files).map_err(explain);
    pack.and_then(verify)
        .map_err(|message| vec![Problem::error(program.span, message)])
}

fn explain(error: PackError) -> String {
    match error {
        PackError::TooMany("bytes") => format!(
            "a game's pack may take {} MiB at most",
            limits::PACK_BYTES >> 20
        ),
        error => error.to_string(),
    }
}

/// Checks that the engine loads the pack, and can start it with the most seats.
fn verify(pack: Vec<u8>) -> Result<Vec<u8>, String> {
    let rules = Rules::load(&pack).map_err(explain)?;
    let mut setup = Setup::new(&rules);
    setup
        .set_seats(*rules.seats().end())
        .map_err(|error| error.to_string())?;
    if setup.check() == Err(SetupError::TooLarge) {
        let (bytes, most) = (4 * setup.least_memory_words(), limits::STATE_BYTES >> 20);
        return Err(format!(
            "a game's state may take {most} MiB at most, and this takes {bytes} bytes"
        ));
    }
    Ok(pack)
}

impl<'p> Assembler<'p> {
    fn rule(&self, function: usize) -> RuleId {
        RuleId(self.plan.functions.of(function))
    }

    fn write(
        mut self,
        compiled: &'p [Compiled],
        mut notes: Notes,
        files: &Files,
    ) -> Result<Vec<u8>, PackError> {
        let Self {
            program,
            plan,
            labels,
            ..
        } = self;
        let initial_words = self.initial_words();
        let message_texts: Vec<_> = plan
            .messages
            .order
            .iter()
            .map(|&id| borrowed(&program.messages[id].label))
            .collect();
        let (options, entries, messages) = (
            self.options(),
            self.entries(&initial_words),
            self.messages(&message_texts),
        );
        let holders = Vec::from_iter(compiled.iter().map(|code| self.holders(code)));
        let (functions, asks, zones, kinds) = (
            self.functions(compiled, &holders, &mut notes, files),
            self.asks(),
            self.zones(),
            self.kinds(),
        );
        let columns = || {
            plan.attributes
                .order
                .iter()
                .map(|&id| &program.attributes[id])
        };
        let attributes: Vec<_> = columns()
            .map(|column| (labels.name(&column.key), self.types.id(&column.ty)))
            .collect();
        let mut attribute_values = Vec::new();
        for face in 0..program.faces {
            columns().for_each(|column| plan.flatten(&column.values[face], &mut attribute_values));
        }
        let languages: Vec<_> = program.languages.iter().map(String::as_str).collect();
        if notes.texts.len() > usize::from(u16::MAX) {
            return Err(PackError::TooMany(
                "files, `assert`s and `fail`s: 65535 is the most",
            ));
        }
        let notes: Vec<_> = notes.texts.iter().map(String::as_str).collect();
        let phrase_texts = Vec::from_iter(program.phrases.values().map(borrowed));
        let phrases = program.phrases.keys().zip(&phrase_texts);
        let phrases = Vec::from_iter(phrases.map(|(key, texts)| labelled(key, Some(texts))));
        let chain = program.chain.as_ref();
        let effect_data = chain.map(|it| chain::data(it, plan)).unwrap_or_default();
        let effects = chain
            .map(|it| chain::effects(it, plan, &effect_data, |key| labels.name(key)))
            .unwrap_or_default();
        let sizes = codegen::stack::measure(program, plan, compiled);

        let (lists, handlers) = (
            modules::ModuleLists::new(program),
            modules::handlers(program),
        );
        let modules = lists.modules(program, |key| labels.name(key));
        let rule_sets = lists.rule_sets(program, |key| labels.name(key));

        let mut game = Definition::new(&program.name)
            .seats(program.min_seats, program.max_seats)
            .languages(&languages)
            .phrases(&phrases);
        game.name = labelled(&program.name, labels.either("game", &program.name));
        game.default_seats = program.default_seats;
        // A test makes cards of its own, so it gets all the room that sets of this width have.
        game.cards = if plan.for_tests {
            program.cards.next_multiple_of(64)
        } else {
            program.cards
        };
        game.stack_words = sizes.stack.try_into().unwrap_or(u16::MAX);
        game.query_words = sizes.query.min(limits::QUERY_WORDS) as u16;
        game.step_limit = program.steps.unwrap_or(limits::DEFAULT_STEPS);
        (game.options, game.entries, game.zones, game.kinds) = (&options, &entries, &zones, &kinds);
        (game.attributes, game.attribute_values) = (&attributes, &attribute_values);
        (game.messages, game.functions, game.asks) = (&messages, &functions, &asks);
        (game.modules, game.rule_sets, game.handlers) = (&modules, &rule_sets, &handlers);
        game.default_rule_set = program.default_rule_set.map(|index| index as _);
        (game.constants, game.notes) = (&plan.constants, &notes);
        game.first_rule = program
            .first_rule
            .map_or(RuleId(0), |function| self.rule(function));
        game.chain = chain.map(|it| chain::definition(it, plan, &effects));
        game.redeal = program.redeal.map(|function| self.rule(function));
        game.intercept = program.intercept.map(|function| self.rule(function));
        game.cause = program
            .cause
            .as_ref()
            .map_or(TypeId::INT, |ty| self.types.id(ty));
        self.types
            .with_definitions(labels, plan.widths.text, |types| {
                let game = game.types(types);
                let mut pack = vec![0; game.size()?];
                game.write(&mut pack)?;
                Ok(pack)
            })
    }

    fn options(&mut self) -> Vec<OptionDef<'p>> {
        let definitions = self.program.options.iter().map(|option| {
            let mut definition =
                OptionDef::new(&option.key, option.min, option.max, option.default);
            (definition.name, definition.ty) =
                (self.labels.name(&option.key), self.types.id(&option.ty));
            definition
        });
        definitions.collect()
    }

    fn initial_words(&self) -> Vec<Vec<i32>> {
        let all = self.program.entries.iter().map(|entry| {
            let mut words = Vec::new();
            self.plan.flatten(&entry.initial, &mut words);
            words.truncate(
                words
                    .iter()
                    .rposition(|&word| word != 0)
                    .map_or(0, |last| last + 1),
            );
            words
        });
        all.collect()
    }

    fn entries<'e>(&mut self, initial_words: &'e [Vec<i32>]) -> Vec<EntryDef<'e>>
    where
        'p: 'e,
    {
        let for_tests = self.plan.for_tests;
        let held = self
            .program
            .entries
            .iter()
            .zip(initial_words)
            .filter(|(entry, _)| for_tests || !entry.is_for_tests);
        let definitions = held.map(|(entry, initial)| {
            let mut definition = EntryDef::new(&entry.key, self.types.id(&entry.ty))
                .visibility(entry.visibility)
                .initial(initial);
            (definition.name, definition.scope) = (self.labels.name(&entry.key), entry.scope);
            definition.computed = entry.computed.map(|function| self.rule(function));
            definition
        });
        definitions.collect()
    }

    fn zones(&self) -> Vec<ZoneDef<'p>> {
        let definitions = self.program.zones.iter().map(|zone| {
            let mut definition = ZoneDef::new(&zone.key, zone.layout).capacity(zone.capacity);
            definition.name = self.labels.name(&zone.key);
            (definition.per_seat, definition.face_up) = (zone.per_seat, zone.face_up);
            (definition.owner_sees, definition.takes_list) = (zone.owner_sees, zone.takes_list);
            definition.sorted_by = zone
                .sorted_by
                .map(|attribute| AttributeId(self.plan.attributes.of(attribute)));
            definition
        });
        definitions.collect()
    }

    fn kinds(&self) -> Vec<KindDef<'p>> {
        let definitions = self.program.kinds.iter().map(|kind| {
            let mut definition = KindDef::new("").family(kind.family);
            (definition.name, definition.color) = (self.labels.name(&kind.key), kind.color);
            definition
        });
        definitions.collect()
    }

    fn messages<'m>(&mut self, texts: &'m [[Vec<&'m str>; 2]]) -> Vec<MessageDef<'m>>
    where
        'p: 'm,
    {
        let definitions = self
            .plan
            .messages
            .order
            .iter()
            .zip(texts)
            .map(|(&id, text)| {
                let message = &self.program.messages[id];
                let mut definition = MessageDef::new("", &[])
                    .parameters(self.types.of_parameters(&message.parameters));
                definition.name = labelled(&message.key, Some(text));
                definition
            });
        definitions.collect()
    }

    fn holders(&mut self, code: &Compiled) -> Vec<HolderDef> {
        let definitions = code.holders.iter().map(|(span, holder)| HolderDef {
            start: span.start as u32,
            length: span.len() as u16,
            register: holder.registers.start as u8,
            is_answer: matches!(holder.contents, Contents::Answer(_)),
            what: match &holder.contents {
                Contents::Value(ty) => self.types.id(ty).0,
                Contents::Answer(ask) => self.plan.asks.of(*ask),
            },
        });
        definitions.collect()
    }

    fn functions<'f>(
        &mut self,
        compiled: &'f [Compiled],
        holders: &'f [Vec<HolderDef>],
        notes: &mut Notes,
        files: &Files,
    ) -> Vec<FunctionDef<'f>>
    where
        'p: 'f,
    {
        let program = self.program;
        let definitions = self
            .plan
            .functions
            .order
            .iter()
            .zip(compiled.iter().zip(holders))
            .map(|(&id, (code, holders))| {
                let function = &program.functions[id];
                let mut definition =
                    FunctionDef::new(&function.name, code.frame as u16, &code.code);
                if function.is_host {
                    let named = |&local: &usize| {
                        (
                            program.locals[local]
                                .named
                                .map_or("", |span| files.text(span))
                                .to_owned(),
                            program.locals[local].ty.clone(),
                        )
                    };
                    let parameters = self
                        .types
                        .of_parameters(&function.parameters.iter().map(named).collect::<Vec<_>>());
                    definition = FunctionDef::host_function(
                        &function.name,
                        parameters,
                        self.types.id(&function.result),
                    );
                } else {
                    (definition.parameter_words, definition.lines) =
                        (code.parameter_words as u8, &code.lines);
                    definition.holders = holders;
                    definition.file = Some(notes.add(&files.of(function.span).short_name()));
                }
                if program.scripts.binary_search(&id).is_ok() {
                    definition.text = self.labels.name(&function.name).text;
                }
                (definition.is_rule, definition.is_pure) = (function.is_rule, function.is_pure);
                definition
            });
        definitions.collect()
    }

    fn asks(&self) -> Vec<AskDef> {
        let message = |id| MessageId(self.plan.messages.of(id));
        let definitions = self.plan.asks.order.iter().map(|&id| {
            let ask = &self.program.asks[id];
            let mut definition = AskDef::new(ask.kind, self.plan.widths.of(&ask.answer) as u8);
            (definition.optional, definition.capture_words) =
                (ask.is_optional, self.plan.widths.sum(&ask.captures) as u8);
            definition.discreet = ask.is_discreet;
            (definition.question, definition.refusal) =
                (ask.question.map(message), ask.refusal.map(message));
            (definition.generator, definition.reason) = (
                ask.generator.map(|id| self.rule(id)),
                ask.reason.map(|id| self.rule(id)),
            );
            definition
        });
        definitions.collect()
    }
}
