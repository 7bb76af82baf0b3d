import { join, sep } from "node:path";
import { InfrastructureError, InputError, TallyproofError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";

const PATH_PROBLEMS = new Map([
  ["ENOENT", "it does not exist"],
  ["EISDIR", "it is a folder, and a file is needed"],
  ["ENOTDIR", "a part of the path is not a folder"],
  ["EEXIST", "a file stands where a folder is needed"],
  ["EACCES", "permission is denied"],
  ["EPERM", "permission is denied"],
  ["EROFS", "its file system is read-only"],
  ["ENAMETOOLONG", "the name is too long"],
  ["ELOOP", "its links form a loop"],
]);

/** A bad path is the user's to mend; a full or failing disk is our fault. */
export function fileError(action: "read" | "write", path: string, cause: unknown): TallyproofError {
  if (cause instanceof TallyproofError) return cause;
  const { code = "", path: failed } = cause as NodeJS.ErrnoException;
  const problem = PATH_PROBLEMS.get(code);
  // Reading a folder fails at one of its files. A failed write names only a temporary one.
  const isInside = action === "read" && failed?.startsWith(join(path, sep)) === true;
  const failure = `Cannot ${action} ${isInside ? failed : path}`;
  return problem === undefined
    ? new InfrastructureError("DISK_FAILED", `${failure}: ${messageOf(cause)}.`, { cause })
    : new InputError("BAD_PATH", `${failure}: ${problem}.`, { cause });
}
