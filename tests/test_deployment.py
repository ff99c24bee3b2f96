import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


def test_no_pillow_without_avif_in_its_wheels_is_allowed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    (pillow,) = [each for each in map(Requirement, listed) if each.name == "pillow"]
    assert list(pillow.specifier.filter(["11.0.0", "11.2.1", "11.3.0"])) == ["11.3.0"]


def test_systemd_asks_only_the_bot_to_stop_and_not_its_drawing_process():
    assert "KillMode=mixed" in (ROOT / "deploy" / "veilpost.service").read_text(encoding="utf-8").splitlines()
