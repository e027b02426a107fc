//! Writes the catalogue of phrases as Rust, and the tables of the `fast-poker` feature.

mod phrases;
#[cfg(feature = "fast-poker")]
mod poker_tables;

fn main() {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=phrases");
    if let Err(error) = phrases::write() {
        println!("cargo::error={error}");
    }
    #[cfg(feature = "fast-poker")]
    poker_tables::write();
}
