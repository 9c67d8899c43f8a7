"""All the guessing, for text and for pictures. A guess is checked before it is believed."""
