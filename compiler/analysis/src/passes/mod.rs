//! Passes over the typed tree. Each is a plain function of a [`Program`](crate::tree::Program), and
//! none knows of syntax, names or scopes.
//!
//! [`evaluate`], [`bounds`] and [`footprint`] answer questions while bodies are being checked. The
//! rest run once all bodies are known, in this order: [`purity`], [`order`], [`sight`] and
//! [`hand_order`]. [`stale`] explains a test that has failed.

pub mod bounds;
pub mod evaluate;
pub mod footprint;
pub mod hand_order;
pub mod order;
pub mod purity;
pub mod sight;
pub mod stale;
