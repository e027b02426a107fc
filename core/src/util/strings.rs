//! Reading and writing text with no heap and no path to a panic.

use core::fmt::{self, Display, Formatter};

/// A closure as something that can be displayed.
pub(crate) fn displayed(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Displayed<F>(F);
    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Displayed<F> {
        fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
            self.0(out)
        }
    }
    Displayed(write)
}

/// The text before and after the first `mark`, which is ASCII.
pub(crate) fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

/// A writer that succeeds only while it is given the text that it holds, which it uses up.
pub(crate) struct Expect<'a>(pub &'a str);

impl fmt::Write for Expect<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
        Ok(())
    }
}
