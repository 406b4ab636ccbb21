"""Running SQL that a user wrote, within what it is allowed to do."""
