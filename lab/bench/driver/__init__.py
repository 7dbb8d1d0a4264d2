"""Builds the benchmark's workers, interleaves their samples and reports the medians."""
