import subprocess
import sys
from importlib import import_module

from mallbots_cli import topology
from mallbots_cli.misspelt_settings import misspelt


def test_a_misspelt_setting_is_named_with_the_nearest_one():
    assert list(misspelt(["MALLBOTS_TIMEZONE", "MALLBOTS_PORT", "PATH"])) == [
        "MALLBOTS_TIMEZONE is not a setting, and is ignored. Did you mean MALLBOTS_TIME_ZONE?"
    ]


def test_every_services_settings_are_known_to_a_process_that_imports_none_of_them():
    modules = [import_module(f"mallbots_{name}.app") for name in (*topology.SERVICES, "cards")]
    kinds = [v for m in modules for name, v in vars(m).items() if name.endswith("Settings")]
    names = {f"MALLBOTS_{field.upper()}" for kind in kinds for field in kind.model_fields}
    script = "import sys, mallbots_cli.misspelt_settings as s; print(*s.misspelt(sys.argv), end='')"

    said = subprocess.check_output([sys.executable, "-c", script, *names], text=True)

    assert {"MALLBOTS_LOW_STOCK", "MALLBOTS_SAGA_DEADLINE", "MALLBOTS_IMAGE_HOSTS"} <= names
    assert said == ""
