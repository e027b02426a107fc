//! The engine's invariants, each tested on every game by seeded random play.

mod answers;
mod beliefs;
mod bots;
mod damage;
mod destroyed;
mod faults;
mod fixtures;
mod following;
mod golden;
mod hidden;
mod hosts;
mod learning;
mod lots;
mod manual;
mod names;
mod randomness;
mod saves;
mod secrets;
mod subjects;
