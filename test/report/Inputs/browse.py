#!/usr/bin/env python3
"""Opens a page in headless Chromium, and uses it as a person would.

Each argument after the page is one step:

  click:SELECTOR   a mouse click in the middle of that element
  type:TEXT        text, into what has the focus
  key:NAME         a key, such as Enter or ArrowLeft
  text:SELECTOR    prints the text of each such element
  eval:EXPRESSION  prints its value as JSON
  shot:FILE        saves a screenshot

An error in the page's scripts, or a request for another file, fails the run.
"""

import base64
import fcntl
import json
import os
import pathlib
import select
import subprocess
import sys
import tempfile
from typing import Any

KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
PATIENCE_SECONDS = 300
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Browser:
    """Speaks the DevTools protocol, which Chromium offers on descriptors 3 and 4."""

    def __init__(self, profile: str) -> None:
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()
        ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (its_input, its_output)]

        def connect() -> None:
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # Chromium refuses to start its sandbox as root.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["chromium", *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"],
            preexec_fn=connect,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for end in (its_input, its_output, *ends):
            os.close(end)
        self.unread = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            ready = select.select([self.replies], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self.replies, 1 << 20) if ready else b""
            if not more:
                sys.exit("Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            self.events.append(message)
        if "error" in message or "exceptionDetails" in message["result"]:
            sys.exit(f"{method} {params} failed: {message}")
        return message["result"]

    def open(self, url: str) -> None:
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=1440,
            height=800,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.call("Page.navigate", url=url)
        while not self.evaluate('location.protocol == "file:" && document.readyState == "complete"'):
            self.settle()

    def evaluate(self, expression: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        return reply["result"].get("value")

    def settle(self) -> None:
        self.evaluate("new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))")

    def click(self, selector: str) -> None:
        x, y = self.evaluate(
            f"{{ const b = document.querySelector({json.dumps(selector)}).getBoundingClientRect();"
            "[b.x + b.width / 2, b.y + b.height / 2] }"
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, key: str) -> None:
        code = KEY_CODES[key]
        for kind in ("rawKeyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def step(self, verb: str, argument: str) -> None:
        if verb == "click":
            self.click(argument)
        elif verb == "type":
            self.call("Input.insertText", text=argument)
        elif verb == "key":
            self.press(argument)
        elif verb == "text":
            nodes = f"[...document.querySelectorAll({json.dumps(argument)})]"
            for text in self.evaluate(nodes + ".map(node => node.innerText ?? node.textContent)"):
                print(" ", *text.split())
        elif verb == "eval":
            print(" ", json.dumps(self.evaluate(argument)))
        elif verb == "shot":
            image = self.call("Page.captureScreenshot")["data"]
            pathlib.Path(argument).write_bytes(base64.b64decode(image))
        else:
            sys.exit(f"unknown step '{verb}'")
        self.settle()

    def faults(self, url: str) -> list[dict[str, Any]]:
        return [
            event
            for event in self.events
            if event["method"] in ("Runtime.exceptionThrown", "Log.entryAdded")
            or (
                event["method"] == "Network.requestWillBeSent"
                and event["params"]["request"]["url"] != url
            )
        ]

    def close(self) -> None:
        os.close(self.commands)
        self.process.terminate()
        self.process.wait()


def main() -> None:
    url = pathlib.Path(sys.argv[1]).resolve().as_uri()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.open(url)
            for step in sys.argv[2:]:
                print(step)
                browser.step(*step.split(":", 1))
            if faults := browser.faults(url):
                sys.exit(json.dumps(faults, indent=2))
        finally:
            browser.close()


if __name__ == "__main__":
    main()
