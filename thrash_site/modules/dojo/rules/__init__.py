"""The rules of the Dojo. Pure: no Django."""

ID = "dojo"
