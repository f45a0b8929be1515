"""Taking a fight out: as posts, stories, files and paper."""
