from tenfoot.cli.main import main

main()
