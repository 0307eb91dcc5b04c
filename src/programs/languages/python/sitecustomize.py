"""Python imports this at every start. The judge has only the standard library."""

import sys

sys.path[:] = [path for path in sys.path if not path.endswith(("site-packages", "dist-packages"))]
AT_START = set(sys.modules) | {"__main__"}  # the runner hides any other module that it imports
