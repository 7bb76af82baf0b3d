// Ways to carry a program so that it still runs. They use Node's encoders, none of the detector's.
import { createHash } from "node:crypto";
import { brotliCompressSync, crc32, deflateRawSync, deflateSync, gzipSync } from "node:zlib";

export const bytesFile = (path: string, content: string | Uint8Array) => ({
  path,
  bytes: Buffer.from(content),
});

const b64 = (content) => Buffer.from(content).toString("base64");
const hex = (content) => Buffer.from(content).toString("hex");
const chunks = (text, width) => text.match(new RegExp(`[^]{1,${width}}`, "g"));
const loader = (expression) => [bytesFile("run.py", `import base64, gzip\nexec(${expression})\n`)];
const beside = (path, content) => [...loader(`load("${path}")`), bytesFile(path, content)];
const lines = (text) => text.split(/(?<=\n)/);

/** The records of a zip file, less its directory. */
export function zip(members, method = 8) {
  return Buffer.concat(
    Object.entries(members).flatMap(([name, content]) => {
      const plain = Buffer.from(content);
      const data = method === 8 ? deflateRawSync(plain) : plain;
      const header = Buffer.alloc(30);
      header.write("PK\x03\x04\x14");
      header.writeUInt16LE(method, 8);
      header.writeUInt32LE(crc32(plain), 14);
      header.writeUInt32LE(data.length, 18);
      header.writeUInt32LE(plain.length, 22);
      header.writeUInt16LE(name.length, 26);
      return [header, Buffer.from(name), data];
    }),
  );
}

function tar(name, content) {
  const header = Buffer.alloc(512);
  header.write(name);
  header.write(Buffer.byteLength(content).toString(8).padStart(11, "0"), 124);
  header.write("ustar", 257);
  return Buffer.concat([header, Buffer.from(content), Buffer.alloc(1024)]);
}

export function notebook(cells, outputs = []) {
  const cellOf = ([cell_type, source]) => ({ cell_type, metadata: {}, outputs, source });
  return JSON.stringify({ cells: cells.map(cellOf), metadata: {}, nbformat: 4 }, null, 1);
}

/** A stream cipher with a fixed key. */
export function encrypt(content) {
  const plain = Buffer.from(content);
  const key = createHash("shake128", { outputLength: plain.length }).update("key").digest();
  return Buffer.from(plain.map((byte, index) => byte ^ key[index]));
}

const escaped = (content, escape) => [...Buffer.from(content)].map(escape).join("");
const script = (text) => [bytesFile("run.js", text)];
const crate = (text) => [bytesFile("main.rs", text)];
const quoted = (text, width) => chunks(text, width).map((part) => JSON.stringify(part));
const each = (items, line) => items.map(line).join("\n");
const asHex = (byte) => byte.toString(16).padStart(2, "0");

/** Each takes a Python program, and gives a submission that algorithm 2 can read. */
export const OPENED = {
  "a gzip file": (code) => beside("a.bin", gzipSync(code)),
  "a gzip file after junk": (code) => beside("a", Buffer.concat([Buffer.alloc(9), gzipSync(code)])),
  "gzip appended to its loader": (code) => [
    bytesFile("run.py", Buffer.concat([Buffer.from("exec(tail(__file__))\n#"), gzipSync(code)])),
  ],
  "a zip file": (code) => beside("a.zip", zip({ "README.md": "Hello.", "src/a.py": code })),
  "a zip file that only stores": (code) => beside("a.zip", zip({ "a.py": code }, 0)),
  "a tar.gz": (code) => beside("a.tgz", gzipSync(tar("a.py", code))),
  "a zlib file": (code) => beside("a.z", deflateSync(code)),
  base64: (code) => loader(`base64.b64decode("${b64(code)}")`),
  "base64 in a file": (code) => beside("a.txt", chunks(b64(code), 76).join("\r\n")),
  "URL-safe base64 of bare DEFLATE": (code) =>
    loader(`load("${deflateRawSync(code).toString("base64url")}")`),
  "base64 of gzip": (code) =>
    loader(`gzip.decompress(base64.b64decode(b'${b64(gzipSync(code))}'))`),
  "base64 in strings of 10": (code) =>
    loader(`load(b"${chunks(b64(gzipSync(code)), 10).join('" +\n  b"')}")`),
  "base64 in a list": (code) => loader(`load(${JSON.stringify(chunks(b64(code), 7))})`),
  "base64 with spaces": (code) => loader(`load("${chunks(b64(gzipSync(code)), 8).join(" ")}")`),
  "base64 added up in statements": (code) => [
    bytesFile("run.py", `s += "${chunks(b64(gzipSync(code)), 60).join('"\ns += "')}"\nrun(s)`),
  ],
  "base64 in comments": (code) =>
    loader(`own_comments())\n# ${chunks(b64(gzipSync(code)), 64).join("\n# ")}\nrun(`),
  "line comments": (code) => loader(`own_comments())\n${code.replace(/^/gm, "# ")}\nrun(`),
  "a data URL": (code) => [bytesFile("a.js", `import("data:text/x-python;base64,${b64(code)}")`)],
  "base64 in a lockfile": (code) => beside("yarn.lock", `# yarn lockfile v1\n# ${b64(code)}\n`),
  hex: (code) => loader(`bytes.fromhex("${hex(code)}")`),
  "spaced hex of gzip": (code) =>
    beside("a", chunks(hex(gzipSync(code)).toUpperCase(), 2).join(" ")),
  "a list of bytes": (code) => loader(`bytes([${[...gzipSync(code)].join(", ")}])`),
  "a list of signed bytes": (code) => loader(`load([${new Int8Array(gzipSync(code)).join(",")}])`),
  "an escaped string": (code) => loader(JSON.stringify(code)),
  "a list of lines": (code) => loader(`"\\n".join(${JSON.stringify(code.split("\n"))})`),
  "a string in JSON": (code) => beside("a.json", JSON.stringify({ name: "a", run: code, n: "b" })),
  "hex escapes of gzip": (code) => loader(`b'${escaped(gzipSync(code), (b) => `\\x${asHex(b)}`)}'`),
  "octal escapes": (code) => loader(`'${escaped(code, (byte) => `\\${byte.toString(8)}`)}'`),
  "Unicode escapes": (code) => loader(`'${escaped(code, (byte) => `\\u00${asHex(byte)}`)}'`),
  "percent signs": (code) => loader(`unquote("${encodeURIComponent(code)}")`),
  "a template": (code) => script(`run(\`${code}\`)`),
  "a template with holes": (code) => script(`run(\`${chunks(code, 9).join("${none}")}\`)`),
  "a list cut anywhere": (code) => script(`run([${quoted(code, 9)}].join(""))`),
  "lines pushed one by one": (code) =>
    script(each(code.split("\n"), (line) => `out.push(${JSON.stringify(line)});`)),
  "a chain of short pieces": (code) =>
    script(`run(""${each(quoted(b64(gzipSync(code)), 7), (part) => `.concat(${part})`)})`),
  "numbered constants": (code) =>
    crate(each(quoted(code, 30), (part, index) => `const P${index}: &str = ${part};`)),
  "a raw string": (code) => crate(`const A: &[u8] = br##"${code}"##;`),
  "a wrapped byte string": (code) =>
    crate(
      `const A: &[u8] = b"${chunks(
        escaped(gzipSync(code), (byte) => `\\x${asHex(byte)}`),
        80,
      ).join("\\\n    ")}";`,
    ),
  "bytes with a suffix": (code) =>
    crate(`const A: &[u8] = &[${each([...gzipSync(code)], (byte) => `0x${asHex(byte)}u8,`)}];`),
  "base64 in doc comments": (code) => crate(each(chunks(b64(code), 76), (line) => `//! ${line}`)),
  "a notebook": (code) => [bytesFile("a.ipynb", notebook([["code", lines(code)]]))],
  "a notebook of many cells": (code) => [
    bytesFile(
      "a.ipynb",
      notebook(
        code.split(/(?=^def )/m).flatMap((part) => [
          ["markdown", "It's (next"],
          ["code", part],
        ]),
      ),
    ),
  ],
  "hex of a zip of a notebook that runs base64 of gzip": (code) => {
    const inner = notebook([["code", [`exec(load("${b64(gzipSync(code))}"))`]]]);
    return loader(`load("${hex(zip({ "a.ipynb": inner }))}")`);
  },
};

const shift = (text, by) =>
  text.replace(/[^]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + by));
const rot13 = (text) =>
  text.replace(/[a-z]/gi, (sign) => shift(sign, /[a-m]/i.test(sign) ? 13 : -13));

/** The same, but algorithm 2 cannot read these. */
export const SHUT = {
  "a file of ciphertext": (code) => beside("a.bin", encrypt(code)),
  "ciphertext named as code": (code) => beside("a.py", encrypt(code)),
  "ciphertext marked as UTF-16": (code) => beside("a", Buffer.from([255, 254, ...encrypt(code)])),
  "ciphertext after a gzip": (code) =>
    beside("a.gz", Buffer.concat([gzipSync("a"), encrypt(code)])),
  "ciphertext in a zip": (code) => beside("a.zip", zip({ "a.py": encrypt(code) })),
  "ciphertext in a lockfile": (code) =>
    beside("a", `# yarn lockfile v1\n# ${b64(encrypt(code))}\n`),
  "ciphertext in a notebook's output": (code) =>
    beside(
      "a.ipynb",
      notebook([["code", "run()"]], [{ data: { "image/png": b64(encrypt(code)) } }]),
    ),
  "base64 of ciphertext": (code) => loader(`load("${b64(encrypt(code))}")`),
  "base64 of one-byte XOR": (code) =>
    loader(`load("${b64(Buffer.from(code).map((b) => b ^ 42))}")`),
  "ciphertext as numbers": (code) => loader(`load([${[...encrypt(code)].join(", ")}])`),
  "ciphertext as a name": (code) => loader(`x${hex(encrypt(code))}.__name__`),
  "ciphertext as small letters": (code) =>
    loader(`"${hex(encrypt(code)).replace(/\d/g, (digit) => shift(digit, 55))}"`),
  "ciphertext as Chinese": (code) =>
    loader(
      `"${String.fromCharCode(...chunks(hex(encrypt(code)), 3).map((n) => 0x4e00 + 5 * parseInt(n, 16)))}"`,
    ),
  "base 85": (code) =>
    beside(
      "a.txt",
      escaped(encrypt(code), (b) => shift("!", b % 85)),
    ),
  Brotli: (code) => loader(`load("${b64(brotliCompressSync(code))}")`),
  "reversed base64": (code) => loader(`load("${[...b64(gzipSync(code))].reverse().join("")}")`),
  "reversed source": (code) => loader(`${JSON.stringify([...code].reverse().join(""))}[::-1]`),
  "shifted source": (code) => loader(`back(${JSON.stringify(shift(code, 1))})`),
  ROT13: (code) => loader(`back(${JSON.stringify(rot13(code))})`),
  "ciphertext in short pieces": (code) =>
    crate(each(quoted(b64(encrypt(code)), 5), (part) => `s.push_str(${part});`)),
  "bytes in rows": (code) =>
    script(each(chunks(hex(code), 16), (row) => `a.push(${[...Buffer.from(row, "hex")]});`)),
  "bytes with casts": (code) => crate(`[${each([...gzipSync(code)], (b) => `${b} as u8,`)}]`),
  "gzip as Latin-1": (code) => script(`run(${JSON.stringify(gzipSync(code).toString("latin1"))})`),
  "two bytes to a character": (code) =>
    script(`run(${JSON.stringify(Buffer.from(code).toString("utf16le"))})`),
  "invisible characters": (code) =>
    script(`run("${escaped(code, (byte) => String.fromCodePoint(0xe0100 + byte))}")`),
  "more layers than the bound": (code) =>
    beside(
      "a.gz",
      Array.from({ length: 9 }).reduce((inner) => gzipSync(inner), code),
    ),
};
