"""Dojo: martial styles with dan ranks and forms, secret arts, and rolled fighters."""
