"""The facts about frameworks that both the scanner and the linker need."""

#: As the methods of routers, clients and views are called.
HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
#: A class that descends from one of these reads its fields from the environment.
SETTINGS_BASES = ("pydantic_settings.BaseSettings", "pydantic.BaseSettings", "pydantic.v1.BaseSettings")
