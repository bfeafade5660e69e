"""Measurements for the docs. `make bench` runs them all; `make bench ONLY=load` runs one."""
