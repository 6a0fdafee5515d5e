"""Benchmark checks: parsing a metric, and distinguishing a change in it from noise."""

from orchestrator.gate.benchmarks.comparison import BenchmarkResult, compare_commits, measure_commit
from orchestrator.gate.benchmarks.samples import Sample, Sampler

__all__ = ["BenchmarkResult", "Sample", "Sampler", "compare_commits", "measure_commit"]
