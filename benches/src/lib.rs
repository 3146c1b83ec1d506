//! Benchmarks of Adit, and the comparison with other meshers.
