//! Has cargo notice a change to the page's files, which `src/site.rs` embeds.

fn main() {
    println!("cargo::rerun-if-changed=client");
}
