//! The puzzle chart: against brute force, on generated games, and as a command.

mod command;
mod properties;
