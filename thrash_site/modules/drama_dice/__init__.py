"""Drama Dice: big moves get cheaper the longer a fight lasts."""
