"""Pretrained models from Hugging Face, behind the `neural` extra. PyTorch is imported on first use."""
