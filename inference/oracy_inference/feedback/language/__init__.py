"""The small language of templates. Its text is parsed and looked up, and never run as code."""
