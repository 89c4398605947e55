"""Practice fights: real encounters between doubles, which only those in them can open."""
