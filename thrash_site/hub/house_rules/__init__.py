"""Where the GM bends the rules: changed numbers, bans, homebrew and rules packs."""
