# python3 examples/client.py [PROMPT], with the app running
import json
import os
import socket
import sys

home = os.path.expanduser(os.environ.get("AI_CLI_BRIDGE_HOME") or "~/.ai_cli_bridge")
link = socket.socket(socket.AF_UNIX)
link.connect(os.environ.get("AI_CLI_BRIDGE_SOCKET") or f"{home}/cache/bridge.sock")
lines = link.makefile(encoding="utf-8")


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    link.sendall(json.dumps(request).encode() + b"\n")
    answer = json.loads(lines.readline())
    if "error" in answer:
        sys.exit(f"{answer['error']['data']['code']} {answer['error']['message']}")
    return answer["result"]


call("hello", client="example", mode="safe")
[reply] = call("ask", targets=["demo"], prompt=sys.argv[1] if sys.argv[1:] else "hello")
if "error" in reply:
    sys.exit(f"{reply['error']['code']} {reply['error']['message']}")
print(reply["text"])
