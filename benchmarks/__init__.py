"""Measurements for docs/performance.md. `make bench` runs them all; `make bench ONLY=load` runs one."""
