"""Builds the manual's example in a package outside the checkout, which depends on this one by a git URL."""

import re
import shutil
import subprocess

from api.seeding import ENTRIES, answer_everything
from harness import PASSWORD, ROOT, environment


def build(folder):
    library, app = folder / "wellpath", folder / "app"
    for part in ("Sources", "Plugins", "Assets", "Catalog", "Database", "Tests/UnitTests", "Tests/ClientTests"):
        shutil.copytree(ROOT / part, library / part)
    shutil.copy(ROOT / "Package.swift", library)
    for words in ("init -q -b main", "add .", "-c user.name=Test -c user.email=test@example.com commit -q -m Copy"):
        subprocess.run(["git", *words.split()], cwd=library, check=True)

    manifest, *examples = re.findall(r"```swift\n(.*?)```", (ROOT / "docs/swift.md").read_text(), re.DOTALL)
    (app / "Sources/LogProtein").mkdir(parents=True)
    (app / "Package.swift").write_text(manifest.replace("file:///path/to/wellpath", library.as_uri()))
    (app / "Sources/LogProtein/main.swift").write_text("\n".join(examples))
    options = "--manifest-cache local --cache-path .cache --disable-index-store -debug-info-format none"
    built = subprocess.run(["swift", "build", *options.split()], cwd=app, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    return app / ".build/debug/LogProtein"


def test_the_example_signs_in_logs_protein_and_prints_the_score(server, patient, tmp_path):
    program = build(tmp_path)
    assert not re.search("libpq|microhttpd|sodium", subprocess.getoutput(f"ldd {program}"))
    answer_everything(patient)
    settings = {"URL": server.url, "KEY": server.anon_key, "EMAIL": patient.email, "PASSWORD": PASSWORD}
    done = subprocess.run(
        [program], cwd=tmp_path, env=environment(no_proxy="127.0.0.1", **settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert sorted(row["field_value"] for row in patient.rows(ENTRIES)) == [20, 30]
    score = round(patient.rows("patient_scores", scope="overall")[0]["points"] / 10)
    assert done.stdout == f"Your score is {score}.\nEntries: 2. Unsent: 0.\n"
