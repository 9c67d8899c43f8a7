"""A scene as a picture: PNG, SVG and GIF."""
