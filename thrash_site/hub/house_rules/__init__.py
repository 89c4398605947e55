"""House rules: changed numbers, bans, homebrew and rules packs."""
