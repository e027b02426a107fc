fn main() {
    fuda_compiler::build_native("game");
}
