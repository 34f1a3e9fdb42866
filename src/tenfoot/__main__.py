"""Starts the `tenfoot` command."""

import gc


def run() -> None:
    # Importing makes no garbage, and looking through it for some took a fifth of the time of `tenfoot do`.
    gc.disable()
    from tenfoot.cli.main import main

    gc.freeze()
    gc.enable()
    main(prog_name="tenfoot")


if __name__ == "__main__":
    run()
