"""A server that starts quickly, for a trial that needs a thousand. It is forked from a process that has its imports."""

import multiprocessing
import os
from urllib.parse import urlsplit

from support import serving

from benchmarks.strain.rig import check
from tenfoot.web.server import serve

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload([__name__, "support.players"])


class ForkedServer(serving.Server):
    def __init__(self, data, crawl):
        self._crawl = crawl
        super().__init__(data)

    def start(self):
        listening, telling = _FORKING.Pipe(duplex=False)
        with listening:
            with telling:
                self.process = _FORKING.Process(target=_serve, args=(self._crawl, self.data, self.port, telling))
                self.process.start()
            self.referee, self.players = listening.recv()
        self.port = urlsplit(self.referee).port

    def kill(self):
        self.process.kill()
        self.process.join()

    def __exit__(self, *error):
        super().__exit__(*error)
        check("the server's terminal stays quiet", not self.errors, self.errors[-1500:])


def _serve(crawl, data, port, telling):
    with (data.parent / f"{data.name}.errors").open("a") as errors:
        os.dup2(errors.fileno(), 2)
    serve(crawl, port=port, lan=False, data=data, ready=lambda *links: telling.send(links), running=None)
