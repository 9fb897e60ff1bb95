"""Benchmarks. Run one as `python -m tests.bench.throughput`; each prints ratios from one run."""
