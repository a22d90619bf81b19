"""From bytes to lines or rows of cells, whatever the container."""
