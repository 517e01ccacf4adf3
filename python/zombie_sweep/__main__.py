"""The `zombie-sweep` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command sees to Ctrl-C itself. If its parent has it ignored, Python has left that so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["zombie-sweep", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
