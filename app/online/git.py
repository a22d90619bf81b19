"""Free hosting: a branch that holds one commit with no parent, since a history would keep erased names."""

import stat
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from posixpath import basename, dirname
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import urllib3
from dulwich import client as clients
from dulwich.errors import GitProtocolError, NotGitRepository
from dulwich.index import commit_tree
from dulwich.object_store import iter_tree_contents
from dulwich.objects import Blob, Commit, ObjectID
from dulwich.pack import pack_objects_to_data
from dulwich.refs import Ref
from dulwich.repo import MemoryRepo

from app.domain.errors import Refusal
from app.domain.remedies import Field
from app.online import hosts
from app.online.hosts import Host, Login, in_plain_words
from app.reports.site.manifest import MANIFEST
from app.reports.site.mirror import folders_of

BRANCH = "gh-pages"
_REF = Ref(f"refs/heads/{BRANCH}".encode())
_PLAIN_FILE = stat.S_IFREG | 0o644
_WITHOUT_JEKYLL = ".nojekyll"


class Branch(Host):
    """The branch is changed in memory, and then pushed whole."""

    def __init__(self, login: Login, client: clients.GitClient, path: str) -> None:
        super().__init__(login)
        self._client, self._path, repository = client, path, MemoryRepo()
        self._store = repository.object_store
        # Anybody may read a public repository, so only an empty push tests the token.
        client.send_pack(path.encode(), lambda refs: refs, lambda *_, **__: pack_objects_to_data([]))
        fetched = client.fetch(path, repository, lambda refs, depth=None: [refs[_REF]] if _REF in refs else [], depth=1)
        self._head = fetched.refs.get(_REF)
        self._fetched = set(self._store)
        head = self._store[self._head] if self._head else None
        self._tree = head.tree if isinstance(head, Commit) else None
        self._files = {
            entry.path.decode(errors="surrogateescape"): (entry.sha, entry.mode)
            for entry in iter_tree_contents(self._store, self._tree)
        }
        if self._head and MANIFEST not in self._files:
            raise Refusal(
                "The branch {branch} of {place} holds a site that clubledger did not write, and was not touched. "
                "Make a new repository for the ratings.",
                Field.TO,
                code="foreign-branch",
                branch=BRANCH,
                place=self.title,
            )
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        for each in (*self._files, *folders_of(self._files)):
            self._names[dirname(each)].add(basename(each))

    def names(self, folder: str) -> Collection[str] | None:
        return self._names.get(folder)

    def read(self, address: str) -> bytes | None:
        if address not in self._files or not stat.S_ISREG(self._files[address][1]):
            return None
        return self._store[self._files[address][0]].as_raw_string()

    def write(self, address: str, content: bytes) -> None:
        blob = Blob.from_string(content)
        self._store.add_object(blob)
        self._files[address] = blob.id, _PLAIN_FILE

    def remove(self, address: str) -> None:
        del self._files[address]

    def make_folder(self, address: str) -> None:
        """Git has no folders apart from their files."""

    remove_folder_if_empty = make_folder

    def push(self) -> None:
        if _WITHOUT_JEKYLL not in self._files:
            self.write(_WITHOUT_JEKYLL, b"")
        files = [(path.encode(errors="surrogateescape"), sha, mode) for path, (sha, mode) in self._files.items()]
        commit = Commit()
        commit.tree = commit_tree(self._store, files)
        if commit.tree == self._tree:
            return
        commit.author = commit.committer = b"clubledger <clubledger@invalid>"
        commit.author_time = commit.commit_time = int(time.time())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = b"Publish the site\n"
        used = {commit.tree, *(each.sha for each in iter_tree_contents(self._store, commit.tree, include_trees=True))}
        new = [commit, *(self._store[sha] for sha in set(self._store) & used - self._fetched)]

        def moved(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            if refs.get(_REF) != self._head:
                raise Refusal(
                    "Somebody changed {place} meanwhile. Publish again.", code="branch-moved", place=self.title
                )
            return {_REF: commit.id}

        self.login.progress("Sending the site", 0, 0)
        result = self._client.send_pack(self._path.encode(), moved, lambda *_, **__: pack_objects_to_data(new))
        if fault := (result.ref_status or {}).get(_REF):
            raise hosts.host_refused(self.login, fault)


class _OverSsh(clients.SSHVendor):
    """Git's commands run on our own connection, so the host's key is checked as for SFTP."""

    def __init__(self, login: Login, stack: ExitStack) -> None:
        from app.online import ssh

        self._client = stack.enter_context(ssh.connected(login))
        self._within_the_limit = ssh.within_the_limit

    def run_command(self, host: str, command: bytes, *_: Any, **__: Any) -> Any:
        with self._within_the_limit(self._client):
            sent, answer, faults = self._client.exec_command(command.decode(), timeout=hosts.SECONDS_TO_WAIT)
        channel = answer.channel
        return SimpleNamespace(
            read=answer.read, write=sent.write, can_read=channel.recv_ready, close=channel.close, stderr=faults
        )


def _client_for(login: Login, stack: ExitStack) -> tuple[clients.GitClient, str]:
    address = login.address
    if address.scheme == "file":
        return clients.LocalGitClient(), url2pathname(urlsplit(address.text).path)
    if address.scheme == "ssh":
        return clients.SSHGitClient(address.host, vendor=_OverSsh(login, stack)), address.path
    origin = f"https://{urlsplit(address.text).netloc.rpartition('@')[2]}/"
    pool: Any = clients.default_urllib3_manager(None, base_url=origin, timeout=hosts.SECONDS_TO_WAIT)
    pool.connection_pool_kw["retries"] = urllib3.Retry(connect=0, read=0, other=0, redirect=3)
    # The token would follow a redirection to plain HTTP.
    del pool.key_fn_by_scheme["http"]
    stack.callback(pool.clear)
    # GitHub and GitLab take any user name with a token.
    user = None if login.password is None else address.user or "clubledger"
    return clients.Urllib3HttpGitClient(origin, pool_manager=pool, username=user, password=login.password), address.path


@contextmanager
def opened(login: Login) -> Iterator[Branch]:
    with in_plain_words(login, GitProtocolError, urllib3.exceptions.HTTPError), ExitStack() as stack:
        try:
            yield Branch(login, *_client_for(login, stack))
        except clients.HTTPUnauthorized:
            raise hosts.password_refusal(login) from None
        except NotGitRepository:
            raise Refusal(
                "There is no repository at {place}, or the token is not for it. Create it there first.",
                Field.TO,
                code="no-such-repository",
                place=login.address.text,
            ) from None
        except GitProtocolError as error:
            if "http resp 403" not in str(error):
                raise
            raise hosts.PasswordNeeded(
                "That token may not write to {place}. Make one that may read and write the repository's contents.",
                "password",
                code="token-cannot-write",
                place=login.address.text,
            ) from None
