"""What a mode adds to its roles' prompts, tools and validators."""
