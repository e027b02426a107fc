//! `fuda phrases`.

use std::io::Write;

use anyhow::{Context, Result};
use fuda_core::{Locale, phrases};

#[derive(clap::Args)]
pub struct Args {
    /// The language to start from
    #[arg(long, value_name = "TAG", default_value = "en")]
    lang: String,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let locale = Locale::built_in(&args.lang).with_context(|| {
        let known = phrases::LANGUAGES.join(", ");
        format!("the engine has no language `{}`; it has {known}", args.lang)
    })?;
    writeln!(out, "text {} {{", locale.template(phrases::ALL[0]).1)?;
    for &phrase in phrases::ALL {
        let mut text = locale
            .text(phrase)
            .replace('"', "\\\"")
            .replace('\n', "\\n");
        for (number, parameter) in phrase.parameters().iter().enumerate() {
            text = text.replace(&format!("{{{number}"), &format!("{{{}", parameter.name));
        }
        writeln!(out, "  @{} \"{text}\"", phrase.key())?;
    }
    Ok(writeln!(out, "}}")?)
}
