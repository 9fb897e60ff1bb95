"""The `caravan` command. It imports nothing before it is ready for Ctrl-C."""

INTERRUPTED = 130


def main() -> int:
    try:
        from caravan import cli
    except KeyboardInterrupt:
        return INTERRUPTED
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
