"""What the Coach finds and says. docs/coach.md explains it."""
