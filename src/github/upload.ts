import { group } from "@actions/core";
import { messageOf } from "../errors.ts";
import { clip } from "../printable.ts";
import { GitHubFault } from "./api.ts";

export interface Upload {
  name: string;
  folder: string;
  files: string[];
  /** Whether an earlier attempt's artifact may be deleted to free the name. */
  mayReplace: boolean;
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (message.includes("storage quota")) {
    return "the artifact storage quota is full. Delete old artifacts, shorten their retention or raise the spending limit";
  }
  return clip(message.replace(/\.?\s*(\n.*)?$/s, ""), 300);
}

async function send({ name, folder, files, mayReplace }: Upload): Promise<void> {
  const { default: client } = await import("@actions/artifact");
  try {
    await client.uploadArtifact(name, files, folder);
  } catch (error) {
    // The toolkit gives the status only in its message.
    if (!mayReplace || !messageOf(error).includes("(409)")) throw error;
    await client.deleteArtifact(name);
    await client.uploadArtifact(name, files, folder);
  }
}

/** Throws GitHubFault. The toolkit's account of the upload is folded in the log. */
export async function uploadArtifact(upload: Upload): Promise<void> {
  try {
    await group(`Upload ${upload.name}`, () => send(upload));
  } catch (error) {
    throw new GitHubFault(`Cannot upload the artifact ${upload.name}: ${causeOf(error)}.`);
  }
}
