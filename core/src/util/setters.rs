//! Builder methods for the structs that hosts fill in.

/// Adds `const` builder methods that each set one field.
macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($($argument:ident: $type:ty),*) => $($field:ident).+ = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $method(mut self, $($argument: $type),*) -> Self {
            self.$($field).+ = $value;
            self
        }
    )*};
}
pub(crate) use setters;
