from escarmouche.cli.main import main

main()
