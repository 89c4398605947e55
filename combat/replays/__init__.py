"""The pages of finished fights: replays, and each fighter's career."""
