"""GitHub, Gitea and Forgejo: their APIs, git over HTTP with their token, and the text that is sent to them."""
