"""Which spans of a text name a member of each set."""
