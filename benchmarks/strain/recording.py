"""Records with strace what a program writes, names and syncs in one folder, and when it answers a request."""

import re
from pathlib import Path

from benchmarks.strain.disk import Answer, Folder, Name, Sync, Truncate, Write

_CALLS = "/^(open|mkdir|rename|link|unlink|rmdir|write|pwrite64|ftruncate|fsync|fdatasync|sendto|sendmsg)"
_CALL = re.compile(r"\d+ +(?P<name>\w+)\((?P<arguments>.*)\) += (?P<result>\d+)")
_TEXT = re.compile(r'([<"])((?:\\x[0-9a-f]{2})*)[>"]')


def strace(log):
    """To go before a command. Each string is given whole and in hexadecimal, and each descriptor with its path."""
    options = ["--follow-forks", "--seccomp-bpf", "--successful-only", "-qq", "-y", "-xx", "--string-limit=50000000"]
    return ["strace", *options, f"--trace={_CALLS}", "--signal=none", f"--output={log}"]


def operations_in(log, root):
    """In the order in which they ended. The folder `root` is file 0, and was empty at first."""
    reader = _Reader(root)
    for line in log.read_text().splitlines():
        if call := _CALL.match(line):
            reader.read(call["name"], call["arguments"], int(call["result"]))
    return reader.operations


class _Reader:
    def __init__(self, root):
        self.operations = []
        self._root = root
        self._numbers = {root: 0}
        """Of the file or folder that now has each path."""
        self._offsets = {}

    def read(self, call, arguments, result):
        texts = [(mark, bytes.fromhex(text.replace("\\x", ""))) for mark, text in _TEXT.findall(arguments)]
        if call.startswith(("send", "write")) and any(text.startswith(b"HTTP/1.1 ") for _, text in texts):
            self.operations.append(Answer())
        elif call.startswith(("open", "mkdir", "rename", "link", "unlink", "rmdir")):
            if any(path.is_relative_to(self._root) for path in _paths(texts)):
                self._name(call, arguments, result, *_paths(texts))
        elif texts and (file := self._numbers.get(Path(texts[0][1].decode()))) is not None:
            self._change(call, arguments, result, file, texts[-1][1])

    def _name(self, call, arguments, result, path, target=None):
        file = self._numbers.get(path)
        if call.startswith("mkdir") or (call.startswith("open") and file is None):
            file = self._numbers[path] = len(self.operations) + 1
            self.operations.append(Folder(file) if call.startswith("mkdir") else Truncate(file, 0))
            self.operations.append(Name(file, None, self._entry(path)))
        elif call.startswith("open") and "O_TRUNC" in arguments:
            self.operations.append(Truncate(file, 0))
        elif call.startswith(("unlink", "rmdir")):
            self.operations.append(Name(self._numbers.pop(path), self._entry(path), None))
        elif target:
            lost = self._entry(path) if call.startswith("rename") else None
            self.operations.append(Name(file, lost, self._entry(target)))
            self._numbers[target] = self._numbers.pop(path) if lost else file
        if call.startswith("open"):
            self._offsets[file, result] = 0

    def _change(self, call, arguments, result, file, data):
        if call.endswith("sync"):
            self.operations.append(Sync(file))
        elif call == "ftruncate":
            self.operations.append(Truncate(file, int(arguments.rpartition(" ")[2])))
        elif call == "pwrite64":
            self.operations.append(Write(file, int(arguments.rpartition(" ")[2]), data[:result]))
        else:
            opening = file, int(arguments.partition("<")[0])
            self.operations.append(Write(file, self._offsets[opening], data[:result]))
            self._offsets[opening] += result

    def _entry(self, path):
        return self._numbers[path.parent], path.name


def _paths(texts):
    """A name follows the folder that it is relative to, if the call takes one."""
    folder, paths = Path(), []
    for mark, text in texts:
        if mark == "<":
            folder = Path(text.decode())
        else:
            paths.append(folder / text.decode())
    return paths
