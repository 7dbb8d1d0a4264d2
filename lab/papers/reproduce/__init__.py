"""Reruns the four papers' main tables, and computes the lattice schemes' failure rates."""
