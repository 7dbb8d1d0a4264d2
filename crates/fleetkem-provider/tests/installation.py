"""scripts/install-provider, run on configurations and module folders that the tests make."""

import os
import shutil

from peers import OpenSsl
from setting import BUILD, PREFIXES, ROOT, run


def unpack_archive(folder):
    """Lays out the script and the module as a release does, and gives the script."""
    shutil.copy(BUILD / "fleetkem.so", folder)
    return shutil.copy(ROOT / "scripts/install-provider", folder)


class Site:
    """One OpenSSL release, with a configuration of this text in a folder of its own."""

    def __init__(self, release, text, installer, root, certificates):
        self.release, self.installer, self.root = release, installer, root
        self.config, self.modules = root / "openssl.cnf", root / "the $modules #1"
        self.config.write_bytes(text.encode())
        self.openssl = OpenSsl(release, self.config, certificates)
        # The configuration alone has to lead to the module.
        del self.openssl.env["OPENSSL_MODULES"]

    def run(self, *options, **env):
        path = f"{PREFIXES[self.release] / 'bin'}:{os.environ['PATH']}"
        places = ["--config", self.config, "--modules", self.modules]
        return run(self.installer, *places, *options, env={**self.openssl.env, "PATH": path, **env})

    def install(self, *options):
        result = self.run(*options)
        assert result.returncode == 0, result.stderr
        return self.openssl

    def refusal(self, *options, **env):
        """The message of a run that must fail, and change no file."""
        before = self.files()
        result = self.run(*options, **env)
        assert result.returncode == 1 and self.files() == before, result.stderr
        return result.stderr

    def files(self):
        """Each file's content, and its inode, which changes when it is replaced."""
        paths = (it for it in self.root.rglob("*") if it.is_file())
        return {it: (it.read_bytes(), it.stat().st_ino) for it in paths}
