"""Practice fights: encounters between copies of fighters (doubles), which only their players can open."""
