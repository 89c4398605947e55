# Our own rule for djLint. Its other settings are in pyproject.toml.
- rule:
    name: L001
    message: Line is over 160 characters. Break it between attributes or block elements, or where the text has a space.
    flags: re.MULTILINE
    patterns:
      - (?<=^.{161,})\n
