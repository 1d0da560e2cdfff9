"""Finding a program's `@hydra.main`, and the keys of all its configs."""

import random

import pytest

from truedoc.settings.hydra.apps import app_at, config_folder, has_old_hydra
from truedoc.settings.hydra.keys import composed_keys

from support.projects import check_json, open_project, write_files

CONFIGS = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "shop/__init__.py": "",
    "shop/conf/main.yaml": "defaults: [{till: cash}, _self_]\nbrand: ???\ncopy: ${till}\ntill:\n  drawer: 50\n",
    "shop/conf/till/cash.yaml": "drawer: 100\nrate: 1e-3\n",
    "shop/conf/till/card.yaml": "rate: 2\nis_online: true\n",
}


def program(decorator, before="import hydra"):
    return f"{before}\n\n@{decorator}\ndef main(config): ...\n\nif __name__ == '__main__':\n    main()\n"


@pytest.mark.parametrize(
    "source",
    [
        program("hydra.main('conf', 'main')"),
        program("hydra.main(config_path='pkg://shop.conf', config_name='main')"),
        program("hydra.main(config_path=os.path.join(os.path.dirname(__file__), 'conf'), config_name='main')"),
        program("hydra.main(config_path=str(Path(__file__).resolve().parents[1] / 'shop/conf'), config_name='main')"),
        program("hydra.main(**WHERE)", "import hydra\nWHERE = {'config_path': 'conf', 'config_name': 'main'}"),
        program("hydra_main(config_path='conf', config_name='main')", "from hydra import main as hydra_main"),
    ],
)
def test_the_folder_is_worked_out(tmp_path, source):
    files = {"shop/train.py": source, "run.py": "from shop.train import main\nmain()\n"}
    project = open_project(tmp_path, CONFIGS | files)
    for path in files:
        app = app_at(project, path, "")
        assert (config_folder(project, app, app.config_path), app.config_name, app.doubt) == ("shop/conf", "main", None)


def test_what_is_computed_or_wrapped_is_marked(tmp_path):
    files = {
        "computed.py": program("hydra.main(config_path=os.getcwd(), config_name='main')"),
        "wrapped.py": program("hydra_runner(config_path='conf', config_name='main')", "from lab import hydra_runner"),
        "unused.py": "import hydra\n@hydra.main()\ndef main(config): ...\n",
    }
    project = open_project(tmp_path, files)
    assert app_at(project, "computed.py", "").computed == ("config_path",)
    assert "hydra_runner" in app_at(project, "wrapped.py", "").doubt
    assert app_at(project, "unused.py", "") is None


@pytest.mark.parametrize(
    ("specifier", "is_old"), [("==1.0.6", True), (">=1.0.7,<1.1", True), (">=1.0", False), ("<1.4", False)]
)
def test_an_old_hydra_is_told_by_its_requirement(tmp_path, specifier, is_old):
    assert has_old_hydra(open_project(tmp_path, {"requirements.txt": f"hydra-core{specifier}\n"})) == is_old


def test_the_keys_of_every_option_are_offered_with_their_composed_defaults(tmp_path):
    project = open_project(tmp_path, CONFIGS | {"shop/train.py": program("hydra.main('conf', 'main')")})
    defaults = {name: set(key.defaults) for name, key in composed_keys(project, ("till",)).items()}
    assert defaults == {"drawer": {"50"}, "rate": {"0.001", "2"}, "is_online": {"True"}}
    assert composed_keys(project, ())["brand"].defaults == ()
    assert composed_keys(project, ("copy",)) is None


def test_any_line_is_judged_without_a_crash(tmp_path):
    parts = [
        *("till", "till.drawer", "copy.x", "hydra", "hydra/", "hydra.searchpath", "--config-name", "--config-path"),
        *("-cd", "-m", "main", "conf", "card", "../", "/", ".", "@", "_global_", "0", "???", "$X", "<x>", "''", "é"),
        *("=", "=", "=", " ", " ", " ", " +", " ++", " ~", ",", "[", "]", "{", "}", "pkg://", "null", "\\ "),
    ]
    rng = random.Random(0)
    lines = [f"python shop/train.py {''.join(rng.choices(parts, k=rng.randint(2, 9)))} brand=tea" for _ in range(400)]
    page = "".join(f"```shell\n{line}\n```\n\n" for line in lines)
    write_files(tmp_path, CONFIGS | {"shop/train.py": program("hydra.main('conf', 'main')"), "README.md": page})
    report = check_json(tmp_path, "--select", "rejected-override")
    assert report["summary"]["verified"]["cli"] > len(lines) // 2
