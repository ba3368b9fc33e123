"""Whether Python code still works: names that are not there, calls that do not fit, the public interface."""
