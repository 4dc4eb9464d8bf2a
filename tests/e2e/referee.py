"""`turnpost referee`, to check the daemon against."""

import subprocess


class Referee:
    def __init__(self, binary):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([binary, "referee"], text=True, bufsize=1, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self._process.communicate(timeout=30)

    def ask(self, line):
        """What follows "ok"."""
        print(line, file=self._process.stdin)
        word, _, rest = self._process.stdout.readline().rstrip("\n").partition(" ")
        assert word == "ok", f"{line}: {word} {rest}"
        return rest

    def scores(self):
        return [int(score) for score in self.ask("score").split()]
