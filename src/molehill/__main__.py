from molehill.cli.main import main

raise SystemExit(main())
