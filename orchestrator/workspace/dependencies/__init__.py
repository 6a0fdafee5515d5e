"""Links the user's installed dependencies into a workspace, read-only, so that they import the workspace's code."""
