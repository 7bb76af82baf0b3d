import { decodeText } from "@tallyproof/core";

const HEAD_BYTES = 1024;
/** The longest in common use, the GPL, has 35 KB. */
const LONGEST_LICENCE = 40_000;

const OPENINGS = [
  /Permission is hereby granted, free of charge/, // MIT, Boost
  /Permission to use, copy, modify, and(?:\/or)? distribute/, // ISC
  /Redistribution and use in source and binary forms/, // BSD
  /Apache License\s+Version 2\.0/,
  /GNU (?:AFFERO |LESSER )?GENERAL PUBLIC LICENSE/,
  /Mozilla Public License,? [Vv]ersion/,
  /This is free and unencumbered software/, // Unlicense
];

/**
 * Whether a file opens as a common licence does. Strangers share these word for word, and one can
 * outweigh a small program. Only its words are passed over: code and payloads in it still count.
 */
export function isLicence(bytes: Uint8Array): boolean {
  if (bytes.length > LONGEST_LICENCE) return false;
  const head = decodeText(bytes.subarray(0, HEAD_BYTES), { lossy: true });
  return OPENINGS.some((opening) => opening.test(head));
}
