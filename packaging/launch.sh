#!/bin/sh
# Runs launch.py in the project's environment, or in any Python that is new enough to make it.
here=${0%/*}
own=${here%/*}/.venv/bin/python
[ -x "$own" ] && exec "$own" "$here/launch.py" "$@"

for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$here/launch.py" "$@"
    fi
done
echo "Unriddle needs Python 3.11 or later, and none was found." >&2
exit 1
