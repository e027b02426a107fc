//! Writes the messages, functions, asks and modules.

use super::{Writer, flags, narrow};
use crate::pack::format::{
    ABSENT, AskRecord, FunctionRecord, HandlerRecord, HolderRecord, LineRecord, MessageRecord,
    ModuleRecord, NoteRecord, RuleSetRecord, Section, ask_flags, function_flags,
};
use crate::pack::{FunctionDef, Instruction, Name, Op, PackError};

impl Writer<'_, '_> {
    pub(super) fn program(&mut self) -> Result<(), PackError> {
        let game = self.game;
        for message in game.messages {
            let words = narrow(game.words(message.parameters)?, "arguments in one message")?;
            let name = self.name(message.name)?;
            self.put(
                Section::Messages,
                &MessageRecord::encode(name, message.parameters.0, words),
            );
        }
        for (index, function) in game.functions.iter().enumerate() {
            if !function.is_host {
                self.function(function)?;
                continue;
            }
            let parameter_words = narrow(game.words(function.parameters)?, "arguments")?;
            let result_words = narrow(game.words(function.result)?, "words in one result")?;
            let code = &[
                Instruction::new(Op::Host, 0, 0, 0).j(index as u16),
                Instruction::new(Op::Return, 0, 0, result_words),
            ];
            let frame = u8::max(parameter_words, result_words).into();
            self.function(&FunctionDef {
                parameter_words,
                frame,
                code,
                ..*function
            })?;
        }
        for ask in game.asks {
            let record = AskRecord::encode(
                ask.kind as u8,
                flags([
                    (ask.optional, ask_flags::OPTIONAL),
                    (ask.discreet, ask_flags::DISCREET),
                ]),
                ask.capture_words,
                ask.answer_words,
                ask.question.map_or(ABSENT, |id| id.0),
                ask.generator.map_or(ABSENT, |id| id.0),
                ask.reason.map_or(ABSENT, |id| id.0),
                ask.refusal.map_or(ABSENT, |id| id.0),
            );
            self.put(Section::Asks, &record);
        }
        let has_text = |phrase: &Name<'_>| phrase.text.iter().any(|text| !text.is_empty());
        let phrases = game.phrases.iter().copied().filter(has_text);
        for note in game.notes.iter().map(|note| Name::new(note)).chain(phrases) {
            let name = self.name(note)?;
            self.put(Section::Notes, &NoteRecord::encode(name));
        }
        Ok(())
    }

    fn function(&mut self, function: &FunctionDef<'_>) -> Result<(), PackError> {
        let start = (self.length(Section::Code) / 8) as u32;
        let record = FunctionRecord::encode(
            self.name(Name {
                text: function.text,
                ..Name::new(function.name)
            })?,
            start,
            // An unused register field reads 0, so register 0 must exist.
            function.frame.max(1),
            function.parameter_words,
            flags([
                (function.is_rule, function_flags::RULE),
                (function.is_pure, function_flags::PURE),
                (function.is_host, function_flags::HOST),
            ]),
            function.file.unwrap_or(ABSENT),
            function.parameters.0,
            function.result.0,
        );
        self.put(Section::Functions, &record);
        for holder in function.holders {
            let record = HolderRecord::encode(
                start.wrapping_add(holder.start),
                holder.length,
                holder.register,
                holder.is_answer.into(),
                holder.what,
            );
            self.put(Section::Holders, &record);
        }
        for (index, instruction) in function.code.iter().enumerate() {
            self.put(Section::Code, &instruction.encode());
            self.put(
                Section::Lines,
                &LineRecord::encode(function.lines.get(index).copied().unwrap_or(0)),
            );
        }
        Ok(())
    }

    pub(super) fn modules(&mut self) -> Result<(), PackError> {
        for module in self.game.modules {
            let record = ModuleRecord::encode(
                self.name(module.name)?,
                self.pool(
                    module
                        .needs
                        .iter()
                        .chain(module.excludes)
                        .map(|id| id.0.into()),
                ),
                narrow(module.needs.len(), "modules")?,
                narrow(module.excludes.len(), "modules")?,
            );
            self.put(Section::Modules, &record);
        }
        for set in self.game.rule_sets {
            let options = set
                .options
                .iter()
                .flat_map(|&(id, value)| [id.0.into(), value]);
            let record = RuleSetRecord::encode(
                self.name(set.name)?,
                self.pool(set.modules.iter().map(|id| id.0.into()).chain(options)),
                narrow(set.modules.len(), "modules")?,
                narrow(set.options.len(), "options")?,
                set.seats.unwrap_or(0),
            );
            self.put(Section::RuleSets, &record);
        }
        for handler in self.game.handlers {
            let module = handler.module.map_or(ABSENT, |id| id.0);
            self.put(
                Section::Handlers,
                &HandlerRecord::encode(handler.hook, module, handler.case),
            );
        }
        Ok(())
    }
}
