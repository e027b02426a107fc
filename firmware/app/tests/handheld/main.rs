//! The handheld on a pretend board.

mod bench;
mod cartridges;
mod concentration;
mod duels;
mod flash;
mod general;
mod input;
mod menus;
mod newer;
mod picture;
mod poker;
mod power_cuts;
mod released;
mod secrets;
