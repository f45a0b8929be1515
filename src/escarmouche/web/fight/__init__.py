"""A fight under way: its screens, its dialogs and its orders."""
