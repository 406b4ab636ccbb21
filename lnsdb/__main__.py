from lnsdb.cli.main import main

main()
