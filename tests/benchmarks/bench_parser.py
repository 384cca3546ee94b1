"""How long `parse` takes beside markdown-it-py, and how its time grows with the message.

    python tests/benchmarks/bench_parser.py [MESSAGES.jsonl]

Each line of the file is a JSON object with a "message". The default is the fixtures.
"""

import contextlib
import json
import statistics
import sys
import time
from pathlib import Path

from markdown_it import MarkdownIt

from askcard import InvalidRequest, fixtures
from askcard.model.limits import MAX_MESSAGE_BYTES
from askcard.parsing import parse

ROUNDS = 9
ASK = "Which do you want?\n"
# A start, a piece that is repeated, and an end.
HOSTILE = {
    "run of [": (f"{ASK}A. ", "[", "\nB. y"),
    "run of *": (f"{ASK}A. ", "*", "\nB. y"),
    "deep lists": ("", "".join(f"{'  ' * depth}- a?\n" for depth in range(60)), ""),
    "deep quotations": ("", "> " * 30 + "a\nb\n", ""),
    "endless bullets": (ASK, "- x\n", ""),
    "endless questions": ("", "1. Why?\n", ""),
    "endless or": ("Should I ", "a or ", "b?"),
    "endless choices": ("", "Should I keep it or drop it? ", ""),
    "lists and asks": ("", "Options:\n- a\n- b\n\nIs it any of these?\n\n", ""),
    "endless table": ("|a|b|\n|-|-|\n", "|x|y|\n", f"\n{ASK}"),
}


def seconds(function, text):
    start = time.process_time()
    with contextlib.suppress(InvalidRequest):
        function(text)
    return time.process_time() - start


def spread(ratios):
    return f"{statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"


def beside_markdown_it(messages):
    full_parse = MarkdownIt().parse
    ratios = []
    for _ in range(ROUNDS + 1):
        # Message by message, so that a busy machine slows both alike.
        pairs = [(seconds(parse, text), seconds(full_parse, text)) for text in messages]
        ours, theirs = map(sum, zip(*pairs, strict=True))
        ratios.append(ours / theirs)
    each = f"{1000 * ours / len(messages):.2f} ms a message"
    print(f"parse / markdown-it-py, {len(messages)} messages: {spread(ratios[1:])}, {each}")


def ten_times_as_long(messages):
    # Repeated, a long round may pass the limit on questions, and fail before its card is built.
    pairs = [(text, "\n\n".join([text] * 10)) for text in messages]
    pairs = [(text, long) for text, long in pairs if is_within_limits(long)]
    ratios = []
    for _ in range(3):
        times = [(seconds(parse, long), seconds(parse, text)) for text, long in pairs]
        longer, original = map(sum, zip(*times, strict=True))
        ratios.append(longer / original)
    print(f"repeated 10 times / original, {len(pairs)} messages: {spread(ratios)}")


def is_within_limits(text):
    try:
        parse(text)
    except InvalidRequest:
        return False
    return True


def growth():
    print("Time at 256 KiB / time at 64 KiB (linear is 4x):")
    for name, (start, piece, end) in HOSTILE.items():
        count = (MAX_MESSAGE_BYTES - len(start + end)) // len(piece)
        small, large = (start + piece * times + end for times in (count // 4, count))
        pairs = [(seconds(parse, large), seconds(parse, small)) for _ in range(3)]
        print(f"  {name:18} {spread([a / b for a, b in pairs])}, {pairs[-1][0]:.2f} s")


def read_messages(arguments):
    if arguments:
        with Path(arguments[0]).open(encoding="utf-8-sig") as lines:
            return [json.loads(line)["message"] for line in lines if line.strip()]
    folder = Path(__file__).parents[2] / "fixtures"
    return [fixtures.load(path).message for path in fixtures.find(folder)]


if __name__ == "__main__":
    messages = read_messages(sys.argv[1:])
    beside_markdown_it(messages)
    ten_times_as_long(messages)
    growth()
