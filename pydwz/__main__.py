"""Where a process begins. It imports nothing before it can take Ctrl-C quietly."""

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    try:
        import os
        import signal

        # An import may swallow a KeyboardInterrupt or turn it into another error, as numpy's does.
        # Until the command runs there is nothing to put in order, so the process just ends.
        usual = signal.getsignal(signal.SIGINT)
        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        from pydwz.cli import prepare

        run = prepare(argv)
        signal.signal(signal.SIGINT, usual)
        run()
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
