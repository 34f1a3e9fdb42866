"""The OpenAPI description of the public routes."""
