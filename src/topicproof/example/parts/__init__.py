"""One module for each part of the example study."""
