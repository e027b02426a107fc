//! `fuda fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fuda_syntax::diagnostic::counted;
use fuda_syntax::source::{SOURCE_BYTES, Source, files_in};

use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, but name the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Files, or folders of .fuda files. `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let files: Vec<_> = args
        .paths
        .iter()
        .map(|path| files_in(path))
        .collect::<Result<_, _>>()?;
    let (mut changed, mut failed) = (String::new(), 0);
    for file in files.concat() {
        match format(&file, args.check, out) {
            Ok(true) => changed += &format!("{}\n", input::name(&file)),
            Ok(false) => {}
            Err(error) => {
                crate::report(&error);
                failed += 1;
            }
        }
    }
    let written = out.write_all(changed.as_bytes());
    ensure!(
        failed == 0,
        "{} could not be formatted",
        counted(failed, "file")
    );
    ensure!(
        !args.check || changed.is_empty(),
        "`fuda fmt` would change {}",
        counted(changed.lines().count(), "file")
    );
    Ok(written?)
}

/// Says whether to name the file as one that has changed, or would.
fn format(path: &Path, only_checks: bool, out: &mut dyn Write) -> Result<bool> {
    let (name, old) = (input::name(path), input::read_bytes(path, SOURCE_BYTES)?);
    let text = fuda_syntax::decode(&old).with_context(|| name.clone())?;
    let text = fuda_syntax::format(&Source::new(&name, text))?;
    let new = fuda_syntax::encode_like(&old, &text).with_context(|| name.clone())?;
    if !only_checks && (path == Path::new("-") || !path.is_file()) {
        out.write_all(&new)?;
        return Ok(false);
    }
    if !only_checks && new != old {
        let is_replaced = output::replace_if(path, &new, |held| Ok(held == old))?;
        ensure!(is_replaced, "{name} changed while it was being formatted");
    }
    Ok(new != old)
}
