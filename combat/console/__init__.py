"""The GM's last word on a live fight: rulings, newcomers, corrected dice, who is here, and a player's-eye view."""
