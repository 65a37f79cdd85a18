import subprocess

from scripts import message_types
from tests.support.environment import PROJECT
from tests.support.programs import find_program


def test_the_scripts_message_types_are_fresh():
    assert message_types.TARGET.read_text() == message_types.declarations(), "Run: make generated"


def test_the_bundles_are_fresh(tmp_path):
    subprocess.run([find_program("node", package="nodejs"), "scripts/bundle.js", tmp_path], cwd=PROJECT, check=True)
    fresh = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    committed = {path.name: path.read_bytes() for path in (PROJECT / "frontend/static/bundles").iterdir()}
    assert [name for name in fresh | committed if fresh.get(name) != committed.get(name)] == [], "Run: make generated"
