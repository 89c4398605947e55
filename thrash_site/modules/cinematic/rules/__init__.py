"""The rules of Fire and Grit. Pure: no Django."""

ID = "cinematic"
