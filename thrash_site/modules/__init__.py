"""The optional modules, one package each. The core finds them by looking here, so this file must stay empty."""
