import sys

from .graph import graph
from .runtime.cli import main
from .settings import WORKFLOW

sys.exit(main(graph, WORKFLOW))
