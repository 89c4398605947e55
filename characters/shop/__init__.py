"""The shop, where a fighter spends Destiny and Advances between sessions."""
