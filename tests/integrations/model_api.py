"""A model API on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ModelApi(ThreadingHTTPServer):
    """Answers each POST with the next of `replies`.

    A dict is sent as JSON and a list as server-sent events. A number is an HTTP error. A function
    makes any of these from the body.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = []
        self.received = []

    def client(self, kind):
        return kind(api_key="none", base_url=self.url, max_retries=0)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append(body)
        reply = self.server.replies.pop(0)
        reply = reply(body) if callable(reply) else reply
        is_stream = isinstance(reply, list)
        status, reply = (reply, {"error": {}}) if isinstance(reply, int) else (200, reply)
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        self.end_headers()
        self.wfile.write(("".join(map(event, reply)) if is_stream else json.dumps(reply)).encode())

    def log_message(self, *arguments):
        pass


def event(data):
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


@contextmanager
def serving():
    with ModelApi() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def completion(text="", *calls, finish_reason="stop", id=None):
    """A Chat Completions reply, streamed in pieces if asked. A call is a name and its arguments."""

    def reply(body):
        turn = len(body["messages"])
        head = {"id": f"r{turn}", "created": 1, "model": "scripted"}
        ending = {"index": 0, "finish_reason": finish_reason}
        functions = [
            {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)}
            for name, given in calls
        ]
        whole = [
            {"id": id or f"c{turn}-{at}", "type": "function", "function": function}
            for at, function in enumerate(functions)
        ]
        if not body.get("stream"):
            message = {"role": "assistant", "content": text, "tool_calls": whole or None}
            head["usage"] = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            return {**head, "object": "chat.completion", "choices": [ending | {"message": message}]}
        deltas = [{"role": "assistant", "content": part} for part in (text[:3], text[3:])]
        for at, (call, function) in enumerate(zip(whole, functions, strict=True)):
            start, rest = function["arguments"][:5], function["arguments"][5:]
            first = {**call, "index": at, "function": {**function, "arguments": start}}
            second = {"index": at, "function": {"arguments": rest}}
            deltas += [{"tool_calls": [first]}, {"tool_calls": [second]}]
        choices = [*({"index": 0, "delta": delta} for delta in deltas), {**ending, "delta": {}}]
        return [{**head, "object": "chat.completion.chunk", "choices": [each]} for each in choices]

    return reply
