from mallbots_cli.main import main

main()
