"""A Chainlit chat on the scripted backend, with a history sidebar and chat profiles as its model picker."""

import json
import os
import sqlite3
from pathlib import Path

import chainlit as cl
import httpx
from chainlit.data.sql_alchemy import SQLAlchemyDataLayer

TABLES = {
    "users": "identifier createdAt metadata",
    "threads": "createdAt name userId userIdentifier tags metadata",
    "steps": "name type threadId parentId streaming waitForAnswer isError metadata tags input output createdAt "
    "command modes start end generation showInput language indent defaultOpen autoCollapse",
    "elements": "threadId type url chainlitKey name display objectKey size page language forId mime props",
    "feedbacks": "forId threadId value comment",
}
sqlite3.register_adapter(list, json.dumps)
with sqlite3.connect("chat.db") as db:
    for table, columns in TABLES.items():
        quoted = ", ".join(f'"{column}"' for column in columns.split())
        db.execute(f"create table if not exists {table} (id primary key, {quoted})")


@cl.data_layer
def data_layer():
    return SQLAlchemyDataLayer("sqlite+aiosqlite:///chat.db")


# The sidebar shows only for a user who is signed in.
@cl.header_auth_callback
def sign_in(headers):
    return cl.User(identifier="tester")


@cl.set_chat_profiles
async def profiles():
    return [cl.ChatProfile(name=name, markdown_description="A scripted model") for name in os.environ["MODELS"].split()]


# Without a handler, an earlier conversation is read-only.
@cl.on_chat_resume
async def resume(thread):
    pass


@cl.on_message
async def on_message(message):
    messages = cl.chat_context.to_openai()
    messages[-1]["content"] += "".join("\n" + Path(file.path).read_text() for file in message.elements)
    body = {"model": cl.user_session.get("chat_profile"), "messages": messages, "stream": True}
    reply = cl.Message("")
    try:
        async with httpx.AsyncClient(timeout=None) as client:
            async with client.stream("POST", os.environ["API"] + "/chat/completions", json=body) as response:
                if response.is_error:
                    raise RuntimeError(json.loads(await response.aread())["error"]["message"])
                async for line in response.aiter_lines():
                    if line.startswith("data: {"):
                        await reply.stream_token(json.loads(line[6:])["choices"][0]["delta"].get("content", ""))
        await reply.send()
    except (RuntimeError, httpx.HTTPError) as error:
        await cl.ErrorMessage(str(error)).send()
