"""Benchmarks and crash tests of a real server, on throwaway data over loopback. See docs/development/speed.md."""
