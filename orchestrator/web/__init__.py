"""The dashboard: a NiceGUI frontend for the API. Every request passes through auth_middleware.py first."""
