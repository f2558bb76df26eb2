"""Runs the built binary, with its private PostgreSQL, as an operator would."""

import atexit
import ctypes
import functools
import json
import math
import os
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families
from supabase import ClientOptions, create_client

import connections

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("TEST_BINARY", str(ROOT / ".build/release/wellpath"))
PASSWORD = "correct horse battery"
# The seed of the tests that make random histories and requests. The report ends with it.
SEED = int(os.environ.get("TEST_SEED", 1))


def environment(**extra):
    """Ours without any WELLPATH_ setting, which could point a test at real data, and with no outside service."""
    offline = {"WELLPATH_USDA_URL": "off", "WELLPATH_OPEN_FOOD_FACTS_URL": "off"}
    # glibc then overwrites what is freed, so that any use of it shows at once.
    strict = {"MALLOC_PERTURB_": "165"}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("WELLPATH_")}
    return inherited | offline | strict | extra


def wellpath(data_dir, *words, stdin="", env=None):
    command = [BINARY, *words, "--data-dir", str(data_dir)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=300, env=environment(**env or {})
    )


def eventually(probe, seconds=60):
    """Waits for background work. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def new_email():
    return f"{uuid.uuid4().hex[:12]}@example.com"


@functools.cache
def quick_hash():
    """PASSWORD as Argon2id at its lowest cost. A hash names its own cost, so the server checks it like any other."""
    text, sodium = ctypes.create_string_buffer(128), ctypes.CDLL("libsodium.so")
    sizes = ctypes.c_ulonglong(len(PASSWORD)), ctypes.c_ulonglong(1), ctypes.c_size_t(8192)
    assert sodium.sodium_init() >= 0 and sodium.crypto_pwhash_argon2id_str(text, PASSWORD.encode(), *sizes) == 0
    return text.value.decode()


@functools.cache
def empty_cluster():
    """PostgreSQL's folder as a first start leaves it. Copying that takes a tenth of the time of making it again."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    with Server(folder, is_first_start=True) as server:
        return server.data_dir / "postgres"


class Server:
    def __init__(self, folder, *options, backs_up=False, is_first_start=False):
        """Nightly backups are off unless asked for, or one would start whenever a test moved the clock past a night.

        A new installation starts from a copy of an empty database, unless its first start is what is being tested.
        """
        self.variables = {} if backs_up else {"WELLPATH_SKIP_NIGHTLY_BACKUP": "true"}
        self.data_dir = Path(folder) / "data"
        self.log_path = Path(folder) / "server.log"
        self.options = options
        if not (is_first_start or self.data_dir.exists() or "--database-url" in options):
            self.data_dir.mkdir(mode=0o700, parents=True)
            subprocess.run(["cp", "--archive", empty_cluster(), self.data_dir], check=True)
        self.start()

    def start(self):
        with self.log_path.open("w") as log:
            command = [BINARY, "serve", "--data-dir", str(self.data_dir), "--port", "0", *self.options]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=environment(**self.variables))
        eventually(lambda: "is running" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.status = status = json.loads(self.command("status", "--json").stdout)
        self.url, self.database_url = status["url"], status["database_url"]
        self.anon_key, self.service_key = status["anon_key"], status["service_key"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self.log_path.read_text()

    def stop(self):
        """Presses Ctrl-C, and returns the exit status."""
        connections.close_all(self.database_url)
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(timeout=60)

    def command(self, *words, **options):
        return wellpath(self.data_dir, *words, **options)

    def sql(self, statement, parameters=None):
        """As the database's owner."""
        with connections.borrowed(self.database_url) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description is not None else None

    def plain_database(self):
        """The URL of a new database in this server's cluster, whose owner is no superuser."""
        name = f"plain_{uuid.uuid4().hex}"
        self.sql(f"create role {name} login createrole")
        self.sql(f"create database {name} owner {name}")
        return self.database_url.replace("/postgres?", f"/{name}?").replace("user=wellpath", f"user={name}")

    def client(self, key=None):
        """The official client, signed out."""
        return create_client(self.url, key or self.anon_key, ClientOptions(auto_refresh_token=False))

    def http(self, token=None):
        """For what the official client cannot send or does not show."""
        headers = {"apikey": self.anon_key, "authorization": f"Bearer {token or self.anon_key}"}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60)

    def metrics(self):
        """Each value of /metrics, by a tuple of its name and its labels."""
        text = self.http(self.status["metrics_token"]).get("/metrics").raise_for_status().text
        samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
        return {(sample.name, *sample.labels.values()): sample.value for sample in samples}

    def now(self):
        """The time by the server's clock."""
        return self.sql("select private.now()")[0][0].astimezone(UTC)

    def set_clock(self, instant):
        """Makes the server's clock run on from a datetime that has a zone, or from the real time after None.

        The clock belongs to the database, so it moves for every person, server and command that uses it, and stays
        moved over a restart. Never move the clock of a server that other test files share.
        """
        self._set_clock_offset(math.ceil((instant - datetime.now(UTC)).total_seconds()) if instant else 0)

    def move_clock(self, **span):
        """Moves the clock on by the arguments of a timedelta, as in move_clock(days=31). See set_clock."""
        [(offset,)] = self.sql("select private.clock_offset()")
        self._set_clock_offset(round((offset + timedelta(**span)).total_seconds()))

    def _set_clock_offset(self, seconds):
        self.sql("select private.set_clock_offset(%s)", [seconds])
        eventually(lambda: self.metrics()["wellpath_clock_offset_seconds",] == seconds)

    def run_job(self, kind):
        """Makes a recurring job, such as the sweep, run now, and waits until it has ended."""
        due = "update private.jobs set run_at = private.now(), attempts = 0 where kind = %s returning id"
        eventually(lambda: self.sql(due, [kind]))
        self.wait_for_jobs(kind)

    def wait_for_jobs(self, kind):
        """Waits until no job of a kind is due or running."""
        due = "select id from private.jobs where kind = %s and run_at <= private.now() and expires_at > private.now()"
        eventually(lambda: not self.sql(due, [kind]))

    def wait_for_catch_up(self):
        behind = """select 1 from derived.marks union all select 1 from derived.changes
            union all select 1 from derived.progress where due_at <= private.now()"""
        with connections.borrowed(self.database_url) as connection:
            eventually(lambda: connection.execute(f"select not exists ({behind})").fetchone()[0])


class Patient:
    """Someone who is signed in through the official client."""

    def __init__(self, server, **profile):
        self.email = new_email()
        self.client = server.client()
        credentials = {"email": self.email, "password": PASSWORD}
        if server.options:
            self.session = self.client.auth.sign_up(credentials).session
        else:
            # Where no option bears on signing up, this spares a tenth of a second of hashing for each sign-in.
            server.sql("insert into auth.users (email, encrypted_password) values (%s, %s)", [self.email, quick_hash()])
            self.session = self.client.auth.sign_in_with_password(credentials).session
        self.id = self.session.user.id
        self.http = server.http(self.session.access_token)
        self.table = self.client.table
        self.update(**{"birth_date": "1980-03-15", "gender": "male"} | profile)

    def update(self, **profile):
        return self.table("users").update(profile).eq("id", self.id).execute().data[0]

    def record(self, name, value, unit, **more):
        row = {"patient_id": self.id, "marker_name": name, "marker_value": value, "marker_unit": unit} | more
        return self.table("patient_marker_values_history").insert(row).execute().data[0]

    def answer(self, number, value, **more):
        row = {"patient_id": self.id, "question_number": number, "response_value": value} | more
        return self.table("patient_behavioral_values_history").insert(row).execute().data[0]

    def rows(self, relation, **equal):
        return self.table(relation).select("*").match({"patient_id": self.id} | equal).execute().data
