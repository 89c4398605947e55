"""Trials that make their own data and drive a real server over loopback. See docs/development/speed.md."""
