from topicproof.cli import main

main()
