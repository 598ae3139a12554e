"""Calls the shared library from another language, as Dart's or C#'s foreign interface would.

usage: python from_python.py LIBRARY
"""

import ctypes as c
import json
import math
import sys
import threading

PROGRESS = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p)


class Options(c.Structure):
    _fields_ = (
        ("depth", c.c_uint32),
        ("lines", c.c_uint32),
        ("nodes", c.c_uint64),
        ("seconds", c.c_double),
        ("stop", c.c_void_p),
        ("on_progress", PROGRESS),
        ("on_review_progress", c.c_void_p),
        ("context", c.c_void_p),
    )


class Analysis(c.Structure):
    _fields_ = (("best_move", c.c_int32), ("exact", c.c_bool), ("score", c.c_double))


library = c.CDLL(sys.argv[1])
library.outflank_last_error.restype = c.c_char_p


def make(name, *arguments):
    result = c.c_void_p()
    status = getattr(library, f"outflank_{name}")(*arguments, c.byref(result))
    assert status == 0, library.outflank_last_error()
    return result


engine = make("engine_new", c.c_size_t(1), c.c_size_t(8))
hint = json.loads(
    c.string_at(make("hint", engine, make("game_new", b"d3c3b3d2e1d6d7e3")))
)
assert (hint["move"], hint["score"], hint["notes"][0]) == (
    "f4",
    64,
    "It ends the game.",
), hint

# One thread searches with no end, and another stops it.
stop, begun, found = make("stop_new"), threading.Event(), []
options = Options(
    seconds=math.inf, stop=stop, on_progress=PROGRESS(lambda *_: begun.set())
)
arguments = engine, make("game_new", b"f5"), c.byref(options)
searcher = threading.Thread(target=lambda: found.append(make("analyze", *arguments)))
searcher.start()
assert begun.wait(60)
library.outflank_stop_raise(stop)
searcher.join()
analysis = Analysis.from_address(found[0].value)
assert (
    analysis.best_move in (29, 43, 45)
    and not analysis.exact
    and abs(analysis.score) < 10
)
print("outflank passes from Python")
