//! ML-KEM, Aigis-enc and AKCN-MLWE, on every back end and schedule.

mod against_fips_203;
mod fips_203;
mod key_checks;
mod known_answers;
mod rejection;
