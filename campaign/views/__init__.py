"""State into results and documents, through the one viewer filter."""
