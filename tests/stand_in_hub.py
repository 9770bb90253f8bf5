"""As much of the Hugging Face Hub's HTTP interface as its client needs to upload and download."""

import base64
import hashlib
import json
import re
from urllib.parse import unquote, urlsplit

from tests.servers import Handler

_REPOSITORY = r"([\w.-]+/[\w.-]+)"


class StandInHub:
    def __init__(self):
        self.commits = {}  # (repository, commit or "main") -> (commit, {file name: content})
        self.large_files = {}
        self.private = set()
        self.requests = []

    def commit(self, repository, files):
        files = self.commits.get((repository, "main"), (None, {}))[1] | files
        commit = hashlib.sha1(repr(sorted(files.items())).encode()).hexdigest()
        self.commits[repository, "main"] = self.commits[repository, commit] = commit, files
        return commit

    def handler(hub):
        class Routes(Handler):
            def do_GET(self):
                hub.requests.append(self.path)
                self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                self.origin = f"http://{self.headers['Host']}"
                for pattern, route in ROUTES.items():
                    if match := re.fullmatch(pattern, unquote(urlsplit(self.path).path)):
                        try:
                            answer = route(hub, self, *match.groups())
                        except KeyError:
                            break
                        return answer is None or self.reply(json.dumps(answer).encode())
                return self.reply(b"{}", 404, {"X-Error-Code": "RepoNotFound"})

            do_HEAD = do_POST = do_PUT = do_GET

        return Routes


def _create(hub, request):
    body = json.loads(request.body)
    repository = f"{body['organization']}/{body['name']}"
    is_private = body.get("private") or body.get("visibility") == "private"
    if is_private and (repository, "main") not in hub.commits:
        hub.private.add(repository)
    hub.commit(repository, {})
    return {"url": f"{request.origin}/{repository}"}


def _before_upload(hub, request, repository):
    paths = [file["path"] for file in json.loads(request.body)["files"]]
    modes = {path: "lfs" if path.endswith(".safetensors") else "regular" for path in paths}
    return {
        "files": [{"path": p, "uploadMode": m, "shouldIgnore": False} for p, m in modes.items()]
    }


def _large_file_batch(hub, request, repository):
    objects = json.loads(request.body)["objects"]
    for each in objects:
        each["actions"] = {"upload": {"href": f"{request.origin}/large/{each['oid']}"}}
    return {"transfer": "basic", "objects": objects}


def _large_file(hub, request, oid):
    hub.large_files[oid] = request.body
    return {}


def _commit(hub, request, repository):
    files = {}
    for line in map(json.loads, request.body.splitlines()):
        if line["key"] == "file":
            files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        elif line["key"] == "lfsFile":
            files[line["value"]["path"]] = hub.large_files[line["value"]["oid"]]
    commit = hub.commit(repository, files)
    return {"commitOid": commit, "commitUrl": f"{request.origin}/{repository}/commit/{commit}"}


def _info(hub, request, repository, revision):
    commit, files = hub.commits[repository, revision or "main"]
    about = {"id": repository, "sha": commit, "private": repository in hub.private}
    return about | {"siblings": [{"rfilename": name} for name in files]}


def _tree(hub, request, repository, revision):
    return [
        {
            "type": "file",
            "path": name,
            "size": len(content),
            "oid": hashlib.sha1(content).hexdigest(),
        }
        for name, content in hub.commits[repository, revision][1].items()
    ]


def _download(hub, request, repository, revision, name):
    commit, files = hub.commits[repository, revision]
    etag = hashlib.sha1(files[name]).hexdigest()
    request.reply(files[name], headers={"X-Repo-Commit": commit, "ETag": f'"{etag}"'})


ROUTES = {
    "/api/repos/create": _create,
    "/api/validate-yaml": lambda hub, request: {},
    f"/api/models/{_REPOSITORY}/preupload/main": _before_upload,
    f"/{_REPOSITORY}.git/info/lfs/objects/batch": _large_file_batch,
    r"/large/(\w+)": _large_file,
    f"/api/models/{_REPOSITORY}/commit/main": _commit,
    rf"/api/models/{_REPOSITORY}(?:/revision/(\w+))?": _info,
    rf"/api/models/{_REPOSITORY}/tree/(\w+)": _tree,
    rf"/{_REPOSITORY}/resolve/(\w+)/(.+)": _download,
}
