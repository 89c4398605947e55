"""The fighter builder: its steps, the editor of one maneuver, and its views."""
