"""Where the program that `make app` builds begins. It has no Python beside it, so it is its own worker process too."""

import multiprocessing
import os
import sys
import webbrowser


def main() -> None:
    multiprocessing.freeze_support()  # A playtest's worker goes no further.
    from tenfoot.formats import isolation

    if sys.argv[1:] == [isolation.CHILD_FLAG]:
        isolation.serve()
        return
    from tenfoot.__main__ import run

    if sys.platform == "linux" and "BROWSER" not in os.environ:
        _keep_our_libraries_from_the_browser()
    try:
        run()
    except SystemExit as ending:
        if ending.code and sys.platform == "win32" and not sys.argv[1:] and sys.stdin.isatty():
            input("Press Enter to close this window.")  # It would close before the message could be read.
        raise


def _keep_our_libraries_from_the_browser() -> None:
    """PyInstaller points LD_LIBRARY_PATH at its own copies, which the workers need and which can break a browser."""
    usual = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    opener = webbrowser.GenericBrowser(["env", f"LD_LIBRARY_PATH={usual}", "xdg-open", "%s"])
    webbrowser.register("desktop", None, opener, preferred=True)


if __name__ == "__main__":
    main()
