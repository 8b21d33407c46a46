#!/usr/bin/env bash
# Lints the repository's Python, then tests exported projects. Arguments go to pytest.
# It needs target/debug/loopwright. Strict type checks run as one of the tests, on exported projects.
set -euo pipefail
cd "$(dirname "$0")/.."

python() { scripts/with python -- python -m "$@"; }

status=0
python ruff check --no-cache || status=1
python ruff format --no-cache --check --quiet || status=1
python pytest tests/python "$@" || status=1
exit $status
