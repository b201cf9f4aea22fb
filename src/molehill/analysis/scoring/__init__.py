"""What finished seasons say about the viewer."""
