//! Lines to and from the terminal, or the pipes that stand in for it.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};

use super::Typed;
use crate::input;
use crate::terminal::safe;

const LONGEST_LINE: usize = 64 << 10;
/// Clears the screen and what has scrolled off it.
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

/// The next line of `from` without its end, or `None` at the end of the input.
pub fn read_line(from: &mut dyn BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    from.take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut bytes)?;
    ensure!(
        bytes.len() <= LONGEST_LINE,
        "a line of input is longer than the limit of {} KiB",
        LONGEST_LINE >> 10
    );
    let text = input::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
    Ok((!bytes.is_empty()).then(|| text.trim().to_owned()))
}

pub struct Console<'o> {
    out: &'o mut dyn Write,
    /// Whether someone is both typing and watching.
    is_live: bool,
    /// What was typed during a pause.
    typed_ahead: Option<String>,
    has_ended: bool,
}

impl<'o> Console<'o> {
    pub fn new(out: &'o mut dyn Write) -> Self {
        Self {
            out,
            is_live: io::stdin().is_terminal() && io::stdout().is_terminal(),
            typed_ahead: None,
            has_ended: false,
        }
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    pub fn line(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.out, "{}", line.trim_end())?)
    }

    pub fn lines(&mut self, lines: &[String]) -> Result<()> {
        lines.iter().try_for_each(|line| self.line(line))
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Reads a line after `lead`. Input from a pipe is echoed, so that the output reads as a dialogue.
    pub fn read(&mut self, lead: &str) -> Result<Option<String>> {
        self.read_from(lead, Typed::read).map(Typed::line)
    }

    /// The same, where `input` does the waiting.
    pub fn read_from(
        &mut self,
        lead: &str,
        input: impl FnOnce() -> Result<Typed>,
    ) -> Result<Typed> {
        write!(self.out, "{lead}")?;
        self.out.flush()?;
        let is_echoed = self.is_live && self.typed_ahead.is_none();
        let typed = match self.typed_ahead.take() {
            None if !self.has_ended => input()?,
            line => line.map_or(Typed::End, Typed::Line),
        };
        self.has_ended = typed == Typed::End;
        match &typed {
            Typed::Line(_) if is_echoed => {}
            Typed::Line(line) => writeln!(self.out, "{}", safe(line))?,
            _ => writeln!(self.out)?,
        }
        Ok(typed)
    }

    /// Waits for Enter, then hides the screen. Anything typed instead is kept for the next read.
    pub fn pause(&mut self, lead: &str, input: impl FnOnce() -> Result<Typed>) -> Result<()> {
        if !self.is_live || self.typed_ahead.is_some() {
            return Ok(());
        }
        let line = self.read_from(lead, input)?.line();
        self.typed_ahead = line.filter(|line| !line.is_empty());
        self.clear()
    }

    /// Hides the screen until the next person presses Enter.
    pub fn hand_over(&mut self, notice: &str) -> Result<()> {
        self.clear()?;
        self.typed_ahead = None;
        if self.is_live {
            self.read(&format!("{notice} "))?;
            self.clear()
        } else {
            self.line(&format!("\n{notice}"))
        }
    }

    pub fn clear(&mut self) -> Result<()> {
        if io::stdout().is_terminal() {
            write!(self.out, "{CLEAR}")?;
        }
        Ok(())
    }
}
