"""The art of the deck, as paths that Pillow fills and strokes. No font or picture is read."""
