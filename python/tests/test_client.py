"""These run against the real app. tests/e2e/python.test.ts starts the sites and sets the variables that they read."""

import asyncio
import json
import os
import signal
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ai_cli_bridge import BridgeError, connect, connect_async, errors, text_of

COMMAND = json.loads(os.environ["BRIDGE_TEST_COMMAND"])


def has_text(update):
    return update["type"] == "text" and "Half" in update["text"]


class SyncClient(unittest.TestCase):
    def setUp(self):
        self.bridge = self.enterContext(connect(command=COMMAND))

    def test_ask_keeps_text_and_reports_progress(self):
        prompt, updates = "Grüße, 世界 😀", []
        [reply] = self.bridge.ask(targets=["echo"], prompt=prompt, on_progress=updates.append)
        self.assertEqual(text_of(reply), f"You said: {prompt}")
        self.assertIn("sent", [update["type"] for update in updates])
        [hit] = self.bridge.history_search(query="Grüße")
        self.assertEqual(hit["id"], reply["conversation_id"])

    def test_each_code_is_an_exception(self):
        for code, about in self.bridge.rpc_discover()["x-error-codes"].items():
            error = errors.error_for(code, "")
            self.assertEqual((error.code, error.retry), (code, about["retry"]))
        with self.assertRaisesRegex(errors.InputError, "nonesuch"):
            self.bridge.jobs_wait(id="nonesuch")
        with self.assertRaisesRegex(errors.NotAllowedError, "dry run"):
            self.bridge.call("ask", {"targets": ["echo"], "prompt": "No", "_meta": {"dry_run": True}})
        [reply] = self.bridge.ask(targets=["refusing"], prompt="Go")
        self.assertRaisesRegex(errors.SiteRefusedError, "Not today", text_of, reply)

    def test_a_message_that_the_app_could_not_read_is_refused(self):
        deep = []
        for _ in range(300):
            deep = [deep]
        for value in (deep, float("nan"), b"bytes", "x" * (65 << 20)):
            self.assertRaises(errors.InputError, self.bridge.call, "health", {"value": value})
        self.assertTrue(self.bridge.health()["ok"])

    def test_one_string_is_not_taken_for_a_list_of_its_letters(self):
        for options in ({"allow_read": "./"}, {"command": "ai-cli-bridge"}):
            self.assertRaisesRegex(errors.InputError, "list", connect, **options)

    def test_cancel_returns_the_part_that_had_come(self):
        cancel = threading.Event()
        [reply] = self.bridge.ask(
            targets=["endless"],
            prompt="Go",
            stream=True,
            cancel=cancel,
            on_progress=lambda update: has_text(update) and cancel.set(),
        )
        self.assertEqual((reply["status"], reply["text"].strip()), ("partial", "Half"))
        self.assertRaises(errors.IncompleteError, text_of, reply)

    def test_threads_share_a_connection(self):
        names = [f"job{number}" for number in range(40)]
        with ThreadPoolExecutor(8) as pool:
            calls = [pool.submit(self.bridge.jobs_wait, id=name) for name in names]
        for name, call in zip(names, calls, strict=True):
            self.assertIn(f"no job {name}.", call.exception().message)

    def test_a_subscription_begins_with_the_open_panes_and_ends_when_closed(self):
        self.bridge.load(target="echo")
        with self.bridge.subscribe(topics=["panes"], target="echo") as events:
            self.assertEqual(next(events)["pane"]["name"], "echo")
        self.assertLessEqual({event["type"] for event in events}, {"pane"})

    def test_a_path_is_sent_whole(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.bridge.export(all=True, out=Path(os.path.relpath(folder)) / "out")
        self.assertTrue((Path(folder) / "out").is_dir())

    def test_the_variable_tightens_the_mode(self):
        with connect(mode="trusted", env={**os.environ, "AI_CLI_BRIDGE_MODE": "safe"}) as bridge:
            self.assertEqual(bridge.hello()["mode"], "safe")

    def test_without_an_app_it_says_so(self):
        env = {"AI_CLI_BRIDGE_HOME": self.enterContext(tempfile.TemporaryDirectory()), "PATH": os.environ["PATH"]}
        self.assertRaisesRegex(errors.NotReadyError, "not running", connect, start=False, env=env)
        self.assertRaisesRegex(errors.NotReadyError, "could not be run", connect, command=["/nonesuch"], env=env)
        self.assertRaises(errors.NoDisplayError, connect, command=COMMAND, env=env)


class AsyncClient(unittest.IsolatedAsyncioTestCase):
    async def test_calls_run_side_by_side_and_cancelling_a_task_stops_its_reply(self):
        async with connect_async(command=COMMAND) as bridge, await bridge.subscribe(topics=["jobs"]) as events:
            begun = asyncio.Event()
            endless = asyncio.create_task(
                bridge.ask(
                    targets=["endless"],
                    prompt="Go",
                    stream=True,
                    on_progress=lambda update: has_text(update) and begun.set(),
                )
            )
            await begun.wait()
            [reply] = await bridge.ask(targets=["echo"], prompt="Meanwhile")
            self.assertEqual(text_of(reply), "You said: Meanwhile")
            endless.cancel()
            async for event in events:
                if event["job"]["targets"] == ["endless"] and event["job"]["state"] != "running":
                    break
            self.assertEqual(event["job"]["state"], "cancelled")

    async def test_a_failure_is_raised(self):
        bridge = await connect_async(command=COMMAND)
        with self.assertRaises(errors.InputError):
            await bridge.call("nonesuch")
        bridge.close()
        with self.assertRaises(BridgeError):
            await bridge.health()


class WhenTheAppDies(unittest.TestCase):
    def test_a_prompt_that_may_have_gone_is_not_to_be_retried(self):
        with connect(command=COMMAND) as bridge:
            pid = bridge.health()["pid"]
            with self.assertRaises(errors.IncompleteError) as raised:
                bridge.ask(
                    targets=["endless"],
                    prompt="Go",
                    on_progress=lambda update: update["type"] == "sent" and os.kill(pid, signal.SIGKILL),
                )
            self.assertIn(raised.exception.details["job_id"], raised.exception.message)
            self.assertRaisesRegex(errors.NotReadyError, "Nothing was done", bridge.health)
