from asyncio import run as sync
