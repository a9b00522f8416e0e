"""Runs the functions of one file for peer.ts: a JSON request a line in, a JSON reply a line out."""

import json
import sys
import time
from pathlib import Path

import numpy

scope = {}
exec(compile(Path(sys.argv[1]).read_text(), sys.argv[1], "exec"), scope)


def reply(value):
    text = json.dumps(value, default=lambda array: array.tolist(), allow_nan=False)
    print(f"\n@reply {text}", flush=True)


def load_variable(request):
    scope[request["load"]] = numpy.fromfile(request["path"]).reshape(request["shape"], order="F")
    return {"ready": True}


def time_call(request):
    run = scope[request["call"]]
    describe = scope.get(request["call"] + "_result", lambda value: value)
    usage, start = time.process_time(), time.perf_counter()
    value = run(**request["args"])
    wall, cpu = time.perf_counter() - start, time.process_time() - usage
    return {"wall": wall, "cpu": cpu, "result": describe(value)}


reply({"ready": True})
for line in sys.stdin:
    request = json.loads(line)
    try:
        reply(load_variable(request) if "load" in request else time_call(request))
    except Exception as error:
        reply({"error": repr(error)})
