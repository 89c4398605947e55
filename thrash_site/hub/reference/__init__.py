"""The rules reference: the catalogue and the prose topics, as one campaign plays them."""
