"""A scene in characters: plain text, a colour terminal, and the classic frames."""
