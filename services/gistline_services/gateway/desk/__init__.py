"""The server's side of the page: messages put into words, so that the scripts only lay them out."""
