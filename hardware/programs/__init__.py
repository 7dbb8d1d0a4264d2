"""Writes the KEM core's programs and constants, as rtl/kem/kem_programs_pkg.sv."""
