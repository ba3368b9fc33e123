"""Which files there are, and what is known of each before it is scanned."""
