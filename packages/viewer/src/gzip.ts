export { isGzipped, tooLarge, unzipped } from "@tallyproof/ledger/internal";

export async function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  const zipped = new Blob([bytes.slice()]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(zipped).arrayBuffer());
}
