# pip install ./python
# python3 examples/compare.py [PROMPT [TARGET...]]
import sys

from ai_cli_bridge import BridgeError, connect, text_of

prompt, *targets = sys.argv[1:] or ["hello"]
failed = False
with connect(name="example", mode="safe") as bridge:
    for reply in bridge.ask(targets=targets or ["demo"], prompt=prompt):
        try:
            print(f"## {reply['target']}\n\n{text_of(reply)}\n")
        except BridgeError as error:
            print(error, file=sys.stderr)
            failed = True
sys.exit(failed)
