//! The compiler, in the builds that have it.

use core::ffi::{c_char, c_void};

use crate::FudaError;
use crate::FudaStatus::{self, *};
use crate::pointer::{List, array, list, unused};
use crate::status::{Done, Report, reporting};

/// One part of a game's source. Start from zeros.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaSource {
    /// What diagnostics call it.
    pub name: *const c_char,
    /// Its text. If this is null, `name` is the path of a file or a folder to read.
    pub text: *const c_char,
    /// The length of the text in bytes.
    pub length: usize,
    /// Zero.
    pub reserved: [i32; 4],
}

/// An error or a warning in a game's source. It and its strings last until the listener returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaDiagnostic {
    /// What is wrong.
    pub message: *const c_char,
    /// What to do about it, or "".
    pub help: *const c_char,
    /// The name of the source.
    pub file: *const c_char,
    /// All of it, with the source shown, on several lines.
    pub rendered: *const c_char,
    /// Whether it stops the game from compiling.
    pub is_error: i32,
    /// The line, from 1.
    pub line: i32,
    /// The column in characters, from 1.
    pub column: i32,
    /// Zero.
    pub reserved: [i32; 3],
}

/// Hears each diagnostic, errors first. It must not throw or `longjmp`.
pub type FudaDiagnosticListener =
    Option<unsafe extern "C" fn(diagnostic: *const FudaDiagnostic, user: *mut c_void)>;

/// Compiles a game's sources and writes its pack; a megabyte holds nearly any. `listener` may be
/// null. It allocates, and is the only function that reads files, but keeps nothing. A library
/// that was built without the compiler gives `FUDA_ERROR_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_compile(
    sources: *const FudaSource,
    source_count: usize,
    listener: FudaDiagnosticListener,
    user: *mut c_void,
    pack: *mut u8,
    capacity: usize,
    size: *mut usize,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (sources, out) =
            unsafe { (array(sources, source_count)?, list(pack, capacity, size)?) };
        sources.iter().try_for_each(|it| unused(&it.reserved))?;
        let mut hear = |diagnostic: &FudaDiagnostic| {
            if let Some(listener) = listener {
                unsafe { listener(diagnostic, user) };
            }
        };
        unsafe { build::write_pack(sources, &mut hear, out, report) }
    };
    unsafe { reporting(error, work) }
}

#[cfg(not(feature = "compiler"))]
mod build {
    use super::*;

    pub(super) unsafe fn write_pack(
        _: &[FudaSource],
        _: &mut dyn FnMut(&FudaDiagnostic),
        _: List<'_, u8>,
        report: &Report,
    ) -> Done {
        Err(report.tell(FudaErrorUnsupported, &"this build of fuda has no compiler"))
    }
}

#[cfg(feature = "compiler")]
mod build {
    use std::ffi::CString;

    use fuda_compiler::{Diagnostic, Severity, Source};

    use super::*;
    use crate::pointer::{string, utf8};

    pub(super) unsafe fn write_pack(
        given: &[FudaSource],
        hear: &mut dyn FnMut(&FudaDiagnostic),
        out: List<'_, u8>,
        report: &Report,
    ) -> Done {
        let mut sources = Vec::new();
        for source in given {
            let name = unsafe { string(source.name)? };
            if source.text.is_null() {
                let read = Source::load(name);
                sources.extend(read.map_err(|error| report.tell(FudaErrorCompile, &error))?);
            } else {
                sources.push(Source::new(name, unsafe {
                    utf8(source.text, source.length)?
                }));
            }
        }
        // Unlike the engine, the compiler is not built so that it cannot panic.
        let crashed = |_| report.tell(FudaErrorCompile, &"the compiler crashed; please report it");
        let result =
            std::panic::catch_unwind(|| fuda_compiler::compile(&sources)).map_err(crashed)?;
        let diagnostics = result.as_ref().map_or_else(|all| all, |it| &it.warnings);
        for diagnostic in diagnostics.iter() {
            let rendered =
                std::panic::catch_unwind(|| diagnostic.render(false)).map_err(crashed)?;
            pass_on(diagnostic, &rendered, hear);
        }
        match (&result, diagnostics.first()) {
            (Ok(compiled), _) => out.fill_with(compiled.pack.len(), |room| {
                room.copy_from_slice(&compiled.pack);
                Ok(())
            }),
            (
                _,
                Some(Diagnostic {
                    file,
                    line,
                    column,
                    message,
                    ..
                }),
            ) => Err(report.tell(
                FudaErrorCompile,
                &format_args!("{file}:{line}:{column}: {message}"),
            )),
            _ => Err(FudaErrorCompile),
        }
    }

    fn pass_on(diagnostic: &Diagnostic, rendered: &str, hear: &mut dyn FnMut(&FudaDiagnostic)) {
        let help = diagnostic.help.as_deref().unwrap_or("");
        let [message, help, file, rendered] =
            [&diagnostic.message, help, &diagnostic.file, rendered]
                .map(|text| CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default());
        hear(&FudaDiagnostic {
            message: message.as_ptr(),
            help: help.as_ptr(),
            file: file.as_ptr(),
            rendered: rendered.as_ptr(),
            is_error: (diagnostic.severity == Severity::Error).into(),
            line: diagnostic.line as i32,
            column: diagnostic.column as i32,
            reserved: [0; 3],
        });
    }
}
