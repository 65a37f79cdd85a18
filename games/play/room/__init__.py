"""What outlasts a game: settings, matches, who sets the code, and a public race's start."""
