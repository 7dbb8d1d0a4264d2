//! ML-KEM, Aigis-enc and AKCN-MLWE, on every back end and schedule.

mod key_checks;
mod known_answers;
mod rejection;
