"""A campaign to try the app on. It is made through the same services as a real one."""
