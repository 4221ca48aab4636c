"""Pages and pieces of HTML, parsed once and laid out as text."""
