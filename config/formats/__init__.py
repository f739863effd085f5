"""Where Django's formats for a language differ from those that browsers give the scripts."""
