"""From texts to numbered terms. `pipeline` is the way in."""
