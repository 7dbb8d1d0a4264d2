"""What `scripts/arm` runs, and the generator of the NEON back end's Keccak."""
