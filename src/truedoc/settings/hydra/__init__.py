"""Hydra and OmegaConf: the config that a program composes, and the overrides that its command line may give."""
