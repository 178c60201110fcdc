"""A tab on another computer, as the server sees it: a real tab's messages, played again with no browser."""

import time
from collections.abc import Callable
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Origin

Action = list[bytes]  # What a tab sent for one click, its polls left out.


class Recorder:
    def __init__(self, page: Any) -> None:
        self._sent: list[bytes] = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self._sent.append(frame)))

    def record(self, act: Callable[[], object]) -> Action:
        first = len(self._sent)
        act()
        messages = map(BackMsg.FromString, self._sent[first:])
        runs = (each for each in messages if each.HasField("rerun_script"))
        return [each.SerializeToString() for each in runs if not each.rerun_script.is_auto_rerun]


class RemoteTab:
    def __init__(self, url: str) -> None:
        address = url.replace("http", "ws") + "/_stcore/stream"
        self.socket = connect(address, origin=Origin(url), max_size=None, proxy=None, compression=None)
        self.errors = 0

    def play(self, action: Action) -> float:
        """Seconds until the server has sent the whole result, that of a background job included."""
        start = time.perf_counter()
        for frame in action:
            message = BackMsg.FromString(frame)
            poll = self._run(message, None)
            while poll:
                time.sleep(poll.interval)
                message.rerun_script.fragment_id, message.rerun_script.is_auto_rerun = poll.fragment_id, True
                message.rerun_script.ClearField("widget_states")
                poll = self._run(message, poll)
        return time.perf_counter() - start

    def _run(self, message: Any, poll: Any) -> Any:
        """Returns the server's standing request to be asked again, if it has one."""
        self.socket.send(message.SerializeToString())
        asked = None
        while True:
            answer = ForwardMsg.FromString(bytes(self.socket.recv(decode=False)))
            self.errors += answer.delta.new_element.HasField("exception")
            if answer.HasField("auto_rerun"):
                asked = answer.auto_rerun
            elif answer.HasField("script_finished"):
                if answer.script_finished == answer.FINISHED_FRAGMENT_RUN_SUCCESSFULLY:
                    return asked or poll
                if answer.script_finished != answer.FINISHED_EARLY_FOR_RERUN:
                    return asked
