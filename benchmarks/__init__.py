"""Commands that measure the product. Run one as `python -m benchmarks.NAME`."""
