"""The rules of Drama Dice. Pure: no Django."""
