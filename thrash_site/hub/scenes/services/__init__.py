"""Every change to a run sheet. Each is made under the campaign's lock."""
