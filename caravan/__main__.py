from caravan.cli import main

raise SystemExit(main())
