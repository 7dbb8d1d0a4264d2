//! The command, run as a user runs it.
//!
//! To test another build than cargo's, put its absolute path in `FLEETKEM_PROGRAM`, and the emulator
//! that it needs in `FLEETKEM_RUNNER`. The tests in `shell` always run cargo's.

mod commands;
mod files;
mod folder;
mod plan;
#[cfg(target_os = "linux")]
mod shell;
