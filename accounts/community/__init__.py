"""What makes a site its organiser's: its name, its members, its log-ins and its chat."""
