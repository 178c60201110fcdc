from commlab.cli import run

run()
