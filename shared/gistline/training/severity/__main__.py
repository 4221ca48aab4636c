"""`python -m gistline.training.severity TERMS OUTPUT` writes OUTPUT/severity.safetensors."""

from argparse import ArgumentParser
from pathlib import Path

from gistline.training.severity.build import train_severity

parser = ArgumentParser(description="Fit the weights that grade changes.")
parser.add_argument("terms", type=Path, help="the folder that has updates, modern and versions")
parser.add_argument("output", type=Path, help="the model folder to write to")
train_severity(**vars(parser.parse_args()))
