"""What Python source states, file by file. The modules of `python` draw the conclusions."""
