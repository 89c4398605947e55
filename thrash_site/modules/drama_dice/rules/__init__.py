"""The rules of Drama Dice. Pure: no Django."""

ID = "drama-dice"
