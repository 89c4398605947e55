from benchmarks.frames import Frame, frame_rate, frames_in


def event(name, ms, lasts=0, thread=1, **data):
    return {"name": name, "ts": 1000 * ms, "dur": 1000 * lasts, "pid": 1, "tid": thread, "args": {"data": data}}


def mark(ms, message):
    return [event("FunctionCall", ms - 1, 2, functionName="markFrame"), event("TimeStamp", ms, message=message)]


def test_each_played_frame_gets_its_own_script_once():
    trace = [
        *mark(10, "idle"),
        event("FunctionCall", 12, 5),
        *mark(20, "playing"),
        event("RunMicrotasks", 22, 3),
        event("FunctionCall", 22, 2),  # within the one before
        event("FunctionCall", 30, 1),
        event("FunctionCall", 32, 4, thread=2),
        event("Paint", 33, 4),
        *mark(40, "playing"),
        *mark(70, "idle"),
    ]

    frames = frames_in(reversed(trace))

    assert frames == [Frame(0.02, 0.004), Frame(0.03, 0)]
    assert frame_rate(frames) == 40
