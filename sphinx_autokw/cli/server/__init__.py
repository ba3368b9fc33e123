"""The MCP server. Only this package imports the SDK."""
