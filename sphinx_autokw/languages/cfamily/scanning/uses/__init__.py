"""What each definition uses. `reader` goes through its words, and `writer` notes the names."""
