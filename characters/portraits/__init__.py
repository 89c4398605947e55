"""Fighters' portraits: reading an upload, cropping it, and storing and serving the result."""
