"""Jobs and replies reach the other side of the container's line unchanged."""

from hypothesis import given, strategies as st
from msgspec import convert

from autograder.execution.container import wire
from autograder.execution.job import Cause, Failure, Job, Reply, Step, Wanted

# A surrogate pair is left out, because JSON joins it into one character on every back end.
TEXT = st.text(st.sampled_from('a"\\\n\r\x00\x1aé評😀\u2028\ud800'), max_size=5) | st.just("pairs")
PLAIN = st.recursive(
    st.none() | st.booleans() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@given(TEXT, PLAIN, st.binary(max_size=5))
def test_a_job_arrives_as_it_was_sent(text, plain, content):
    wanted = Wanted(text, [[plain, 3]])
    job = Job([text], text, {text: [wanted]}, skip=[Step("cell", 2)], files={text: content})
    line = wire.encode(5, "run", job)
    assert line.isascii() and line.splitlines() == [line[:-1]]
    number, kind, content = wire.decode(line)
    assert (number, kind, repr(convert(content, Job))) == (5, "run", repr(job))


@given(TEXT, PLAIN)
def test_a_reply_arrives_as_it_was_sent(text, plain):
    steps = [Step("cell", 9), Step("reading", text), Step("reading", "9"), Step("cell", 1)]
    failures = dict.fromkeys(steps, Failure(Cause.TIME, text, line=4))
    reply = Reply(answers={text: plain}, failures=failures, reached={steps[1]}, done=True)
    content = wire.decode(wire.encode(5, "result", reply)).content
    assert repr(convert(content, Reply)) == repr(reply)
