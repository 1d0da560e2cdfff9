"""Knows each site as its generator does, without building it: its URLs, anchors, labels and includes."""
