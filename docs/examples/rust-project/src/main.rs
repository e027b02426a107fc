use fuda_core::rand_core::SeedableRng;
use fuda_core::{Game, Rng, Setup, Step};

mod game {
    include!(concat!(env!("OUT_DIR"), "/game.rs"));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = game::NATIVE.rules()?;
    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()])?;
    let mut rng = Rng::from_seed([1; 32]);
    loop {
        match game.advance(10_000)? {
            Step::Ask(seat) => game.answer_randomly(seat, &mut rng)?,
            Step::Event | Step::Paused => {}
            Step::Over => break,
        }
    }
    println!("Scores: {:?}", game.spectator_view().scores());
    Ok(())
}
