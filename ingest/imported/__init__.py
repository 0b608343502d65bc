"""Reading topic models that other programs fitted."""
