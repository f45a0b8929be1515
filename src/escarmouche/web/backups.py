"""Saving everything to a file, and restoring it."""

from starlette.routing import Route

routes: list[Route] = []
