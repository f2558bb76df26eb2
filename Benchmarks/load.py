"""Runs wrk against the server, and pgbench against its database."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from server import Server

LUA = """
local made, turn = {}, 0
function init()
  for index, call in ipairs(calls) do made[index] = wrk.format(call[1], call[2], call[3], call[4]) end
end
function request()
  turn = turn % #made + 1
  return made[turn]
end
"""


@dataclass
class Call:
    path: str
    headers: dict[str, str] = field(default_factory=dict)
    body: str | None = None

    @property
    def lua(self) -> str:
        headers = ", ".join(f"[{json.dumps(name)}] = {json.dumps(value)}" for name, value in self.headers.items())
        method, body = ("POST", json.dumps(self.body)) if self.body else ("GET", "nil")
        return f'{{"{method}", {json.dumps(self.path)}, {{{headers}}}, {body}}}'


def start_wrk(server: Server, folder: Path, calls: list[Call], clients: int, seconds: int) -> subprocess.Popen[str]:
    """The calls are made in turn."""
    script = folder / "calls.lua"
    script.write_text("calls = {" + ",\n".join(call.lua for call in calls) + "}" + LUA)
    options = f"--threads 1 --connections {clients} --duration {seconds}s --timeout 30s --script {script}"
    return subprocess.Popen(["wrk", *options.split(), server.status["url"]], stdout=subprocess.PIPE, text=True)


def rate(wrk: subprocess.Popen[str]) -> float:
    """Waits for it, and gives its requests a second. All must have succeeded."""
    report = wrk.communicate()[0]
    assert "Non-2xx" not in report and "Socket errors" not in report, report
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])


def pgbench(server: Server, folder: Path, scripts: list[str], values: dict[str, str], seconds: int) -> float:
    """Transactions a second, pipelined and prepared, with as many connections as suit it best."""
    files = []
    for index, script in enumerate(scripts):
        files.append(folder / f"script-{index}.sql")
        files[-1].write_text(f"\\startpipeline\n{script}\n\\endpipeline\n")
    command = ["pgbench", "--no-vacuum", "--protocol=prepared", f"--time={seconds}"]
    command += [f"--file={file}" for file in files] + [f"--define={name}={value}" for name, value in values.items()]
    reports = [
        subprocess.check_output([*command, f"--client={clients}", server.status["database_url"]], text=True)
        for clients in (4, 16)
    ]
    return max(float(re.findall(r"tps = ([\d.]+)", report)[0]) for report in reports)
