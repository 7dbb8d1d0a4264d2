"""Simulation, synthesis and measurement of the multipliers with open tools."""
