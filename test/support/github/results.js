// The artifact service: Twirp calls under the runtime token, and the blob storage behind them.
const TWIRP = "POST /twirp/github.actions.results.api.v1.ArtifactService";

/** The toolkit reads the run and the job from this token's scope. */
export function runtimeToken(run) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return `${part({ alg: "none" })}.${part({ scp: `Actions.Results:${run.id}:job` })}.x`;
}

export function resultsRoutes(repo) {
  const uploads = new Map();
  const named = (run, name) => repo.artifacts.filter((each) => each.run === run && each.name === name);

  const methods = {
    CreateArtifact(run, { name }, origin) {
      const isTaken = named(run, name).some(({ attempt }) => repo.onRerun !== "duplicate" || attempt === run.attempt);
      if (isTaken) {
        const msg = "an artifact with this name already exists on the workflow run";
        return { status: 409, body: { code: "already_exists", msg } };
      }
      uploads.set(`${run.id}-${name}`, { blocks: new Map() });
      return { body: { ok: true, signed_upload_url: `${origin}/blob/uploads/${run.id}-${name}?sig=c2lnbmF0dXJl` } };
    },
    FinalizeArtifact(run, { name, hash }) {
      const { id } = repo.addArtifact(run, name, uploads.get(`${run.id}-${name}`).zip, { digest: hash });
      return { body: { ok: true, artifact_id: String(id) } };
    },
    ListArtifacts(run, { name_filter: name, ...backend }) {
      return { body: { artifacts: named(run, name).map(({ id }) => ({ ...backend, name, database_id: String(id) })) } };
    },
    DeleteArtifact(run, { name }) {
      const deleted = named(run, name).at(-1);
      repo.artifacts = repo.artifacts.filter((artifact) => artifact !== deleted);
      return { body: { ok: true, artifact_id: String(deleted.id) } };
    },
  };

  function twirp({ params: [method], json, headers, url }) {
    const run = repo.runs.find((each) => headers.authorization === `Bearer ${runtimeToken(each)}`);
    if (!run) return { status: 401, body: { code: "unauthenticated", msg: "bad runtime token" } };
    return methods[method](run, json(), url.origin);
  }

  function putBlob({ params: [id], url, bytes }) {
    const upload = uploads.get(id);
    if (url.searchParams.get("comp") === "block") upload.blocks.set(url.searchParams.get("blockid"), bytes);
    else {
      const order = [...bytes.toString().matchAll(/<Latest>(.*?)</g)];
      upload.zip = Buffer.concat(order.map(([, block]) => upload.blocks.get(block)));
    }
    return { status: 201, body: Buffer.alloc(0) };
  }

  function getBlob({ params: [id], headers }) {
    // Real storage takes a token for a rival to the address's signature.
    if (headers.authorization) return { status: 400 };
    const { zip } = repo.artifacts.find((artifact) => artifact.id === Number(id));
    return { headers: { "content-type": "application/zip" }, body: zip };
  }

  return { [`${TWIRP}/(\\w+)`]: twirp, "PUT /blob/uploads/(.+)": putBlob, "GET /blob/results/(\\d+)": getBlob };
}
