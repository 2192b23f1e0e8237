"""scripts/setup.sh, with stand-ins for the package tools."""

import shutil

import pytest

from support import ROOT, execute

LOGGER = '#!/bin/sh\necho "${0##*/} $*" >> log\necho chatter\n'


def set_up(desk, missing, user, tools):
    query = f'#!/bin/sh\nfor last; do :; done\n[ "$last" != "{missing}" ] && echo installed\n'
    desk.write({"log": "", "bin/dpkg-query": query, "bin/id": f"#!/bin/sh\necho {user}\n"})
    desk.write({f"bin/{name}": script for name, script in tools.items()})
    for name in ("env", "true"):
        (desk / "bin" / name).symlink_to(shutil.which(name))
    done = execute("/bin/bash", ROOT / "scripts/setup.sh", "build", cwd=desk.folder, env={"PATH": str(desk / "bin")})
    return done, (desk / "log").read_text()


def test_nothing_missing_does_nothing(desk):
    done, log = set_up(desk, "", 1000, {"apt-get": LOGGER, "sudo": LOGGER})
    assert (done.returncode, done.stdout, log) == (0, "", "")


@pytest.mark.parametrize("user", [0, 1000])
def test_only_what_is_missing_is_installed_and_sudo_only_if_needed(desk, user):
    done, log = set_up(desk, "libfmt-dev", user, {"apt-get": LOGGER, "sudo": LOGGER})
    assert done.stdout.startswith("setup: installing libfmt-dev")
    assert user != 0 or (done.stdout + done.stderr).count("\n") == 1
    assert log.endswith("--no-install-recommends libfmt-dev\n")
    assert ("sudo" in log) == (user != 0)


@pytest.mark.parametrize("tools", [{}, {"apt-get": LOGGER}, {"apt-get": LOGGER, "sudo": "#!/bin/sh\nexit 1"}])
def test_without_apt_or_rights_it_names_the_packages_and_stops(desk, tools):
    done, log = set_up(desk, "libfmt-dev", 1000, tools)
    assert (done.returncode, "libfmt-dev" in done.stderr, log) == (2, True, "")
