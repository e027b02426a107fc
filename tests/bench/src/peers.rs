//! Other engines, each as a [contender](crate::measure::Contender).

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rs_poker::arena::action::AgentAction;
use rs_poker::arena::agent::RandomAgent;
use rs_poker::arena::{Agent, GameState, GameStateBuilder, HoldemSimulationBuilder};

use crate::measure::{repository, timed};

/// A program in `tests/bench/peers`. For each line that it reads it times one batch of work, so
/// that it can take turns with fuda.
struct Script(Child);

impl Script {
    /// `need` is a helper of `.ci/lib.sh` that finds its tools.
    fn start(need: &str, command: &str) -> Result<Self> {
        let line = format!("source .ci/lib.sh && {need} >&2 </dev/null && exec {command}");
        let mut bash = Command::new("bash");
        bash.args(["-c", &line]).current_dir(repository());
        Ok(Self(
            bash.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?,
        ))
    }

    fn time(&mut self) -> Result<f64> {
        let mut line = String::new();
        writeln!(self.0.stdin.as_mut().context("it has no input")?)?;
        BufReader::new(self.0.stdout.as_mut().context("it has no output")?).read_line(&mut line)?;
        Ok(line.trim().parse()?)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        let _ = self.0.wait();
    }
}

/// `job` is a file in `tests/bench/peers`, with its arguments.
pub fn lua(job: &str) -> Result<impl FnMut() -> Result<f64> + use<>> {
    let need = "{ have lua5.4 || need_apt lua5.4; }";
    let mut script = Script::start(need, &format!("lua5.4 tests/bench/peers/{job}"))?;
    Ok(move || script.time().context("Lua 5.4 gave no time"))
}

/// A decision of `holdem` or `dou_dizhu`, or a deal of `hearts`.
pub fn open_spiel(game: &str) -> Result<impl FnMut() -> Result<f64> + use<>> {
    let command = format!("python tests/bench/peers/rollouts.py {game}");
    let mut script = Script::start("need_python open_spiel==2.0.2", &command)?;
    Ok(move || script.time().context("OpenSpiel gave no time"))
}

pub fn six_seats() -> Result<GameState> {
    let table = GameStateBuilder::new().num_players_with_stack(6, 200.0);
    Ok(table.blinds(2.0, 1.0).build()?)
}

struct Counted(RandomAgent, Arc<AtomicU64>);

// Written out as `async_trait` would expand it, to pass the agent's future on without a second box.
impl Agent for Counted {
    fn act<'agent, 'state, 'future>(
        &'agent mut self,
        id: u128,
        state: &'state GameState,
    ) -> std::pin::Pin<Box<dyn Future<Output = AgentAction> + Send + 'future>>
    where
        'agent: 'future,
        'state: 'future,
    {
        self.1.fetch_add(1, Relaxed);
        self.0.act(id, state)
    }

    fn name(&self) -> &str {
        self.0.name()
    }
}

/// A decision of six-seat no-limit hold'em: fold, call or raise, each a third of the time.
pub fn arena() -> Result<impl FnMut() -> Result<f64>> {
    let (start, runtime) = (
        six_seats()?,
        tokio::runtime::Builder::new_current_thread().build()?,
    );
    let decisions = Arc::new(AtomicU64::new(0));
    Ok(timed(move || {
        let agent = |seed| -> Box<dyn Agent> {
            let random = RandomAgent::new_with_seed("", vec![1.0 / 3.0], vec![0.5], seed);
            Box::new(Counted(random, decisions.clone()))
        };
        runtime.block_on(async {
            for hand in 0..5000 {
                let builder = HoldemSimulationBuilder::default().game_state(start.clone());
                let builder = builder.agents((hand * 6..hand * 6 + 6).map(agent).collect());
                let built = builder.build_with_rng(SmallRng::seed_from_u64(hand));
                built.expect("it has a state and agents").run().await;
            }
        });
        Ok(decisions.swap(0, Relaxed))
    }))
}
