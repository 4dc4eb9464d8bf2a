"""The OCI image under bubblewrap and the arm64 package under qemu, each with a game by mail."""

import json
import os
import re
import shlex
import shutil
import signal
import ssl
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest
import yaml

from club import Club
from letters import matches, reply_to
from mailservers import IS_ROOT, PASSWORD, MailServers, run, wait_until
from web import fetch

pytestmark = pytest.mark.package

SOURCE = Path(__file__).resolve().parents[2]
[VERSION] = re.findall(r"AC_INIT\(\[turnpost\], \[(.*)\]\)", (SOURCE / "configure.ac").read_text())
BUILT = SOURCE / "build" / f"turnpost_{VERSION}"
ARCHIVE = f"{BUILT}_amd64.oci.tar"
TAG = "localhost/turnpost:latest"
BUNDLE = "/etc/ssl/certs/ca-certificates.crt"


def write_script(path, line):
    path.write_text(f"#!/bin/bash\n{line}\n")
    path.chmod(0o755)
    return path


class Image:
    """Unpacked as a container engine would."""

    def __init__(self, place):
        self.place, self.root = place, place / "bundle" / "rootfs"
        run("tar", "-xf", ARCHIVE, f"--one-top-level={place}/layout")
        rootless = [] if IS_ROOT else ["--rootless"]
        run("umoci", "unpack", *rootless, "--image", f"{place}/layout:{TAG}", self.root.parent)
        self.root.parent.chmod(0o755)
        [self.docker] = self.read("manifest.json")
        self.config = self.read(self.docker["Config"])["config"]
        [self.volume] = self.config["Volumes"]

    def read(self, name):
        return json.loads((self.place / "layout" / name).read_text())

    def line(self, volume, *mounts):
        """Runs the entry point as the image's user, who can write only to the volume and /tmp."""
        user, group = self.config["User"].split(":")
        line = ["setpriv", "--reuid", user, "--regid", group, "--clear-groups"] if IS_ROOT else []
        line += ["bwrap", "--unshare-all", "--share-net", "--die-with-parent", "--as-pid-1"]
        line += ["--uid", user, "--gid", group, "--ro-bind", self.root, "/", "--clearenv"]
        line += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        line += ["--bind", volume, self.volume, *mounts]
        for variable in self.config["Env"]:
            line += ["--setenv", *variable.split("=")]
        line += ["--chdir", self.config["WorkingDir"], *self.config["Entrypoint"]]
        return [str(word) for word in line]


class ContainedClub(Club):
    """Its commands run in the image, without --data."""

    def __init__(self, image, name, *mounts):
        volume = image.place / name
        run("cp", "-a", f"{image.root}{image.volume}", volume)
        script = f"""for word; do
            case $word in --data | {shlex.quote(str(volume))}) ;; *) words+=("$word") ;; esac
        done
        exec {shlex.join(image.line(volume, *mounts))} "${{words[@]}}" """
        super().__init__(write_script(image.place / f"{name}.sh", script), volume)

    def stop(self):
        """bwrap passes on no signal, so it goes straight to the container's first process."""
        daemon, self.daemon = self.daemon, None
        first = Path(f"/proc/{daemon.pid}/task/{daemon.pid}/children").read_text()
        os.kill(int(first), signal.SIGTERM)
        daemon.communicate(timeout=60)
        assert daemon.returncode == 0, self.log()


class EmulatedClub(Club):
    """Runs the arm64 package's program, on a kernel that need not know about qemu."""

    def __init__(self, place):
        run("dpkg-deb", "--extract", f"{BUILT}_arm64.deb", place / "package")
        self.program = place / "package" / "usr" / "bin" / "turnpost"
        super().__init__(self.emulate(self.program, place / "turnpost"), place / "club")

    @staticmethod
    def emulate(program, script):
        libraries = SOURCE / "build" / "package" / "arm64" / "sysroot"
        line = [shutil.which("qemu-aarch64"), "-L", str(libraries), str(program)]
        return write_script(script, f'exec {shlex.join(line)} "$@"')

    def start(self):
        """The daemon runs its own file to read each mail, so a script takes that file's place."""
        super().start()
        moved = self.program.rename(self.program.with_name("moved"))
        self.binary = self.emulate(moved, self.program)


@pytest.fixture(scope="module")
def image():
    with tempfile.TemporaryDirectory(prefix="turnpost-image-", dir="/tmp") as place:
        os.chmod(place, 0o755)  # for the image's user
        yield Image(Path(place))


@pytest.fixture
def servers():
    with MailServers() as running:
        yield running


def play_by_mail(club, servers):
    club.add("ann", "--organiser")
    club.add("bob", "--language", "nl")
    club.settings["club.timezone"] = "Europe/Amsterdam"
    club.settings |= {"mail.from": "games@club.test", "mail.reply": "games@club.test"}
    club.settings["mail.imap_every"] = "1s"
    for way in "smtp", "imap":
        club.settings[f"mail.{way}"] = servers.url(f"{way}s")
        club.settings |= {f"mail.{way}_user": "games", f"mail.{way}_password": PASSWORD}
    club.start()

    def mail_for(name, **wanted):
        def arrived():
            return [mail for mail in servers.mails(name) if matches(mail, **wanted)]

        return wait_until(arrived, f"{wanted} for {name}")[0]

    game = club.new_game(game="kwantum", variant="domino")
    for turn in range(1, 13):
        name = game["players"][(turn - 1) % 2]
        mail = mail_for(name, kind="turn", turn=turn)
        assert "image/png" in [part.get_content_type() for part in mail.walk()]
        reply = reply_to(mail, club.legal(club.game(game))[0])
        servers.send(f"{name}@club.test", mail["Reply-To"], bytes(reply))
    for name in game["players"]:
        mail_for(name, kind="result")
    assert club.game(game)["ending"] == "played"
    club.run("check")


def test_the_image_plays_a_game_by_mail_as_a_plain_user_and_keeps_it(image, servers):
    authorities = Path(f"{image.root}{BUNDLE}").read_text()
    assert len(ssl.create_default_context(cafile=f"{image.root}{BUNDLE}").get_ca_certs()) > 100
    with_ours = image.place / "authorities.crt"
    with_ours.write_text(authorities + Path(servers.ca_file).read_text())
    with_ours.chmod(0o644)
    with ContainedClub(image, "game", "--ro-bind", with_ours, BUNDLE) as club:
        play_by_mail(club, servers)
        club.stop()
        club.start()
        assert club.api("ann", "games/1")["ending"] == "played"
    assert image.config["User"] == "1000:1000"
    assert club.path.stat().st_mode & 0o777 == 0o700


def test_the_archive_is_also_what_docker_loads_and_names_no_mirror(image):
    assert image.docker["RepoTags"] == [TAG]
    with tarfile.open(ARCHIVE) as archive:
        assert {image.docker["Config"], *image.docker["Layers"]} <= {*archive.getnames()}
    assert not (image.root / "etc" / "apt").exists()


def test_the_compose_files_command_gives_the_set_up_link_at_the_site(image):
    text = (SOURCE / "contrib" / "examples" / "compose.yaml").read_text()
    services = yaml.safe_load(re.sub(r"\$\{SITE.*?\}", "games.example.org", text))["services"]
    ours = services["turnpost"]
    assert (ours["image"], ours["volumes"]) == (TAG, [f"club:{image.volume}"])
    with ContainedClub(image, "new") as club:
        line = [club.binary, *ours["command"], "--listen", club.url.removeprefix("http://")]
        club.daemon = subprocess.Popen(line, stdout=subprocess.PIPE, text=True)
        assert club.daemon.stdout.readline() == f"listening on {club.url}\n"
        assert "set up" in club.daemon.stdout.readline()
        for printed in club.daemon.stdout.readline(), club.run("setup").stdout:
            [path] = re.findall(r"^https://games.example.org(/setup/\S+)$", printed, re.MULTILINE)
            assert fetch("GET", club.url + path).status == 200


def test_the_arm64_package_plays_a_game_by_mail(servers, tmp_path):
    with EmulatedClub(tmp_path) as club:
        club.settings["mail.ca_file"] = servers.ca_file
        play_by_mail(club, servers)


def test_both_packages_depend_on_the_same_packages():
    def needed(architecture):
        line = ["dpkg-deb", "--field", f"{BUILT}_{architecture}.deb", "Depends"]
        return {entry.split()[0] for entry in subprocess.check_output(line, text=True).split(",")}

    assert needed("arm64") == needed("amd64") > {"libc6", "libsqlite3-0", "tzdata"}
